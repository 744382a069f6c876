package steps

import (
	"slices"

	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/matcher"
)

// position is that of the step's entry on one side.
func (s *Step) position(side Side) matcher.Position {
	switch {
	case side == Left:
		return matcher.Prefix
	case s.IsRoot():
		return matcher.Root
	}
	return matcher.Suffix
}

// matchStems runs the change's pattern over the steps that its stems can have.
func (c *Change) matchStems(stems []*Step) *matcher.Stems {
	forms := map[matcher.Position][]grammar.Form{}
	for _, s := range stems {
		for _, side := range Sides {
			forms[s.position(side)] = append(forms[s.position(side)], FormOf(s.Pieces[side]))
		}
	}
	return c.Pattern.Among(forms)
}

// hosts repeats each step of a stem in each form that the change can give it.
func (l lister) hosts(c *Change, stems []*Step, matched *matcher.Stems) (hosts []*Step) {
	for _, s := range stems {
		options := BySide[[][]matcher.Label]{}
		for _, side := range Sides {
			labellings := slices.DeleteFunc(matched.Labellings(FormOf(s.Pieces[side]), s.position(side)), func(labels []matcher.Label) bool {
				return !slices.ContainsFunc(labels, func(label matcher.Label) bool { return label != c.Plain })
			})
			options[side] = append(labellings, nil)
		}
		for _, left := range options[Left] {
			for _, right := range options[Right] {
				if left != nil || right != nil {
					hosts = append(hosts, l.host(s, c, BySide[[]matcher.Label]{Left: left, Right: right}))
				}
			}
		}
		if len(l.All)+len(hosts) > maxSteps {
			l.refused.Add(c.Element, "listing what it changes takes the dictionary past %d entries", maxSteps)
		}
		if len(l.refused) > 0 {
			return nil
		}
	}
	return hosts
}

func (l lister) host(s *Step, c *Change, labels BySide[[]matcher.Label]) *Step {
	host := *s
	forms := BySide[grammar.Form]{Left: FormOf(s.Pieces[Left]), Right: FormOf(s.Pieces[Right])}
	host.Originals = append(slices.Clip(s.Originals), Original{Change: c, Forms: forms, Labels: labels})
	for _, side := range Sides {
		if labels[side] == nil {
			continue
		}
		if !c.canCut(labels[side][0]) {
			l.refused.Add(c.Element, "what it moves or copies inside the stem can lie in two morphs; apply it before any affix")
		}
		replaced, changed := c.rewritten(s.Pieces[side], labels[side], Piece{Allomorph: c.Allomorph, Rivals: c.variant.Rivals})
		for i, piece := range replaced {
			if piece.Form != nil {
				l.checkReplaced(piece, c)
				replaced[i] = Piece{Allomorph: piece.Allomorph, ListedBefore: c.Allomorph}
			}
		}
		host.Pieces[side] = slices.Concat([]Piece{{}}, replaced, changed)
	}
	return &host
}

// checkReplaced is for a morph that a change replaces or drops altogether. HermitCrab lists it just before
// the change's own morph, and has no proper place for it if that is not one stretch or does not stay so.
func (l lister) checkReplaced(piece Piece, c *Change) {
	a := piece.Allomorph
	isDisturbed := l.Any(func(later *grammar.Allomorph) bool {
		return l.Before(c.Owner, later.Owner) && (later.IsChange || later.Owner.Kind == grammar.Compounding)
	})
	placeIsTested := len(a.Environments)+len(piece.Rivals) > 0 || slices.ContainsFunc(l.Facts, func(f *Fact) bool {
		return f.CoOccurrence != nil && f.CoOccurrence.TestsPlaceOf(f.User, a)
	})
	isFragment := a.IsChange && !l.TakesBareRoots(a.Owner) && !a.OnlyInserts()
	if c.Runs() != 1 || isDisturbed || placeIsTested || isFragment {
		l.refused.Add(c.Element, "it can replace or drop a whole morph of %s, for which HermitCrab then has no proper place", a.Owner.ID)
	}
}
