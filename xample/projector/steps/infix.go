package steps

import (
	"slices"

	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/matcher"
)

// Infix is an infix's variant. Its segments are written into the entry of the morph that it splits,
// and an empty entry marks when it is applied.
type Infix struct {
	Allomorph *grammar.Allomorph
	variant   Variant
	Number    int
	place     *Pattern
}

// IsMarker reports whether the step applies an infix.
func (s *Step) IsMarker() bool { return s.Infix != nil && s.Infix.Allomorph == s.Allomorph }

// infixPlace is a pattern for stems that have the mark where the infix belongs.
func (l lister) infixPlace(a *grammar.Allomorph) *Pattern {
	if known := slices.IndexFunc(l.Patterns, func(p *Pattern) bool { return p.Infix == a }); known >= 0 {
		return l.Patterns[known]
	}
	items := slices.Concat(grammar.Join(a.Parts[:a.InfixAt]...).Items, []grammar.Item{matcher.Mark}, grammar.Join(a.Parts[a.InfixAt:]...).Items)
	p := &Pattern{l.newMatcher(a.Element, items), a.Element, a}
	if p.HasTwoPlaces() {
		l.refused.Add(a.Element, "its input parts can split one stem in two ways; tie the infix to one place")
	}
	l.Patterns = append(l.Patterns, p)
	return p
}

// infixSteps are the marker and, for a stem that has nothing after the place, a plain suffix.
func (l lister) infixSteps(infix *Infix) []*Step {
	a := infix.Allomorph
	steps := []*Step{{Allomorph: a, Variant: infix.variant, Infix: infix, Right: []Piece{{}}}}
	if grammar.IsOptional(grammar.Join(a.Parts[a.InfixAt:]...).Items) {
		wholeStem := &grammar.Allomorph{Element: a.Element, Subrule: grammar.Subrule{Stem: grammar.Join(a.Parts[:a.InfixAt]...)}}
		steps = append(steps, &Step{
			Allomorph: a, Variant: infix.variant.guarded(l.fits(wholeStem, true)),
			Right: []Piece{{Allomorph: a, Form: a.Infix, Rivals: infix.variant.Rivals}},
		})
	}
	return steps
}

// hostSteps repeats each step with each infix at each place where some stem could take it. An infix
// stands after any boundaries, so its host is the morph that has the next segment.
func (l lister) hostSteps(steps []*Step, infixes []*Infix) (hosts []*Step) {
	for _, infix := range infixes {
		if !infix.Allomorph.Infix.IsSpellable() {
			continue
		}
		for _, s := range steps {
			if s.Infix != nil || !s.IsRoot() && !l.Before(s.Rule(), infix.Allomorph.Owner) {
				continue
			}
			for _, pieces := range infix.splits(s.Left) {
				host := *s
				host.Left, host.Infix = pieces, infix
				hosts = append(hosts, &host)
			}
			for _, pieces := range infix.splits(s.Right) {
				host := *s
				host.Right, host.Infix = pieces, infix
				hosts = append(hosts, &host)
			}
		}
	}
	return hosts
}

func (infix *Infix) splits(pieces []Piece) (splits [][]Piece) {
	own := Piece{Allomorph: infix.Allomorph, Form: infix.Allomorph.Infix, Rivals: infix.variant.Rivals, IsInfix: true}
	for i, host := range pieces {
		for at, n := range host.Form {
			marked := slices.Concat(FormOf(pieces[:i]), host.Form[:at], grammar.Form{nil}, host.Form[at:], FormOf(pieces[i+1:]))
			if n.IsBoundary || !infix.place.CanMark(infix.place.Effect(marked)) {
				continue
			}
			before, after := host, host
			before.Form, after.Form = host.Form[:at], host.Form[at:]
			split := []Piece{before, own, after}
			if at == 0 {
				split = split[1:]
			}
			splits = append(splits, slices.Concat(pieces[:i], split, pieces[i+1:]))
		}
	}
	return splits
}
