package steps

import (
	"math"
	"slices"

	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/matcher"
	"morphshim/xample/projector/order"
)

// A rule that changes its stem is listed, as a lexicographer would list sang beside sing. Each entry that the
// change can touch is repeated in its changed form, as a host. A marker step then applies the rule, and the word
// grammar checks there that the hosts are those that HermitCrab's match gives. What the rule copies to an edge
// of the stem is spelled by further steps, one for each entry that it comes from.

// Change is a variant of a subrule, as a word's first change, or its second, and so on.
type Change struct {
	*rewrite
	Level   int // how many changes the word has had before
	Number  int
	variant Variant
}

// Original is what a host was before a change.
type Original struct {
	Change *Change
	Forms  BySide[grammar.Form]
	Labels BySide[[]matcher.Label]
}

const maxSteps = 300_000

// Ending is the same for stems that end in these parts, if the same is left to insert after them.
func (c *Change) Ending(end int) int {
	if end == matcher.NoPart {
		return end
	}
	if c.isWhole { // the host spells all that is inserted
		return 0
	}
	insertsBeforeEnd := func(outputs []grammar.Output) bool { return inserted(outputs, end-1, end) != nil }
	for end > 0 && !slices.ContainsFunc(c.stretches(), insertsBeforeEnd) {
		end--
	}
	return end
}

// At is an entry's form when the word has had some changes, with its labels for the next, which may be nil.
func (s *Step) At(side Side, level int, next *Change) (grammar.Form, func(int) matcher.Label) {
	form, labelAt := FormOf(s.Pieces[side]), matcher.Unlabelled
	if next != nil {
		labelAt = func(int) matcher.Label { return next.Plain }
	}
	for _, t := range slices.Backward(s.Originals) {
		if t.Change.Level >= level {
			form = t.Forms[side]
		}
		if labels := t.Labels[side]; t.Change == next && labels != nil {
			labelAt = func(i int) matcher.Label { return labels[i] }
		}
	}
	return form, labelAt
}

// changesBefore lists the changes that a word with this step has had before c.
func (s *Step) changesBefore(c *Change) (rules []*grammar.Morpheme) {
	for _, t := range s.Originals {
		if t.Change.Level < c.Level {
			rules = append(rules, t.Change.Owner)
		}
	}
	if s.Allomorph.IsChange {
		rules = append(rules, s.Rule())
	}
	if s.Spells != nil {
		rules = append(rules, s.Spells.after...)
	}
	return rules
}

// CanBeIn reports whether the step can be a part of the stem that a change takes.
func (s *Step) CanBeIn(c *Change, o *order.Order) bool {
	isLaterMarker := s.Applies != nil && s.Applies.Level >= c.Level
	if isLaterMarker || !o.After(s.Rule())(c.Owner) {
		return false
	}
	isRival := func(t Original) bool { return t.Change.Level == c.Level && t.Change != c }
	comesLater := func(rule *grammar.Morpheme) bool { return !o.Before(rule, c.Owner) }
	if slices.ContainsFunc(s.Originals, isRival) || slices.ContainsFunc(s.changesBefore(c), comesLater) {
		return false
	}
	// Where the root is the whole stem, every earlier change has touched it.
	return !c.isWhole || !s.IsRoot() || len(s.Originals) >= c.Level
}

// addChanges adds each variant at each level that it can have.
func (l lister) addChanges(r *rewrite, variants []Variant) {
	for _, v := range variants {
		for level := range l.ChangesBefore[r.Owner] + 1 {
			l.Changes = append(l.Changes, &Change{rewrite: r, Level: level, variant: v})
		}
	}
}

// listChanges adds the hosts, markers and copies, for one level after another.
func (l lister) listChanges() {
	slices.SortStableFunc(l.Changes, func(a, b *Change) int { return a.Level - b.Level })
	for number, c := range l.Changes {
		c.Number = number
		stems := slices.DeleteFunc(slices.Clone(l.All), func(s *Step) bool { return !s.CanBeIn(c, l.Order) })
		matched := c.matchStems(stems)
		hosts := l.hosts(c, stems, matched)
		if len(l.refused) > 0 {
			return
		}
		l.All = append(l.All, hosts...)
		for _, side := range Sides {
			if c.Copies(side) {
				l.collectSources(c, slices.Concat(stems, hosts), side)
			}
		}
		markers := l.markers(c, matched.LastParts())
		l.All = append(l.All, markers...)
	}
	l.CopiedForms = len(l.formNumbers)
}

// markers apply the change. They spell what it inserts at the stem's edges, which may depend on where the stem ends.
func (l lister) markers(c *Change, lastParts []int) (markers []*Step) {
	for i, part := range lastParts {
		lastParts[i] = c.Ending(part)
	}
	for _, ending := range slices.Compact(slices.Sorted(slices.Values(lastParts))) {
		marker := Step{Allomorph: c.Allomorph, Variant: c.variant, Applies: c, Ending: ending}
		rest := func(outputs []grammar.Output) grammar.Form { return inserted(outputs, ending, math.MaxInt) }
		inner := BySide[grammar.Form]{Left: c.before[Left], Right: slices.Concat(rest(c.middle), c.before[Right])}
		outer := BySide[grammar.Form]{Left: c.before[Left], Right: rest(c.copies[Right])}
		if c.Copies(Left) {
			inner[Left] = rest(c.copies[Left])
		}
		for _, side := range Sides {
			if c.Copies(side) {
				marker.Pieces[side] = []Piece{{}}
				last := l.copyOf(c, side, outer[side], CopyFacts{})
				marker.CopySources = append(marker.CopySources, CopySource{Change: c, To: side, Entry: side, Copy: last})
			}
			if len(inner[side]) > 0 && !c.isWhole {
				marker.Pieces[side] = []Piece{{Allomorph: c.Allomorph, Form: inner[side], Rivals: c.variant.Rivals}}
			}
		}
		if marker.Pieces[Left] == nil && marker.Pieces[Right] == nil {
			marker.Pieces[Right] = []Piece{{}}
		}
		if c.IsZero() {
			markers = append(markers, l.zeroSteps(marker)...)
		} else {
			markers = append(markers, &marker)
		}
	}
	return markers
}
