package steps

import (
	"fmt"
	"math"
	"slices"

	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/matcher"
)

// A rule that changes its stem is listed, as a lexicographer would list sang beside sing. Each entry that the
// change can touch is repeated in its changed form, as a host. A marker step then applies the rule, and the word
// grammar checks there that the hosts are those that HermitCrab's match gives. What the rule copies to an edge
// of the stem is spelled by further steps, one for each entry that it comes from.

// Change is a variant of a subrule, as a word's first change, or its second, and so on.
type Change struct {
	*rewrite
	Level     int // how many changes the word has had before
	Number    int
	NeedsHost bool
	variant   Variant
}

// Touch is what a host was before a change.
type Touch struct {
	Change *Change
	Forms  map[Side]grammar.Form
	Labels map[Side][]matcher.Label
}

// Copy is a stretch of a copy at the edge of a stem.
type Copy struct {
	Of     *grammar.Allomorph
	Form   grammar.Form
	Number int                 // the same for the same form
	needs  []*grammar.Morpheme // the changes that every word with it has had
}

// Gift is what one entry of a step gives to the copy that a change makes on one side. The marker's ends it.
type Gift struct {
	Change    *Change
	To, Entry Side
	Copy      *Copy // nil if the marker has nothing to give
}

const maxSteps = 500_000

// Copies reports whether the change makes a copy on one side of the stem.
func (c *Change) Copies(side Side) bool { return len(c.copies[side]) > 0 }

// CopiesPlainNodes reports whether that copy has every entry that is no host, just as it is.
func (c *Change) CopiesPlainNodes(side Side) bool {
	return slices.ContainsFunc(c.copies[side], func(o grammar.Output) bool { return o.Part >= 0 && o.Part == c.Plain.To && o.Class == nil })
}

// FollowsHost reports whether an entry that starts with this label must have a host on its left.
func (c *Change) FollowsHost(first matcher.Label) bool {
	return first.From != matcher.NoPart && c.canonical(matcher.Label{From: first.From, To: first.From}) != c.Plain
}

// StartsWithHost reports whether the stem's first entry must be a host.
func (c *Change) StartsWithHost() bool {
	return !grammar.IsOptional(c.Parts[0].Items) && c.FollowsHost(matcher.Label{})
}

// HasCopy is Copies for either side.
func (c *Change) HasCopy() bool { return c.Copies(Left) || c.Copies(Right) }

// MarkerIsPrefix reports whether each of the change's markers has an entry on the left of the stem.
func (c *Change) MarkerIsPrefix() bool { return c.Copies(Left) || c.before[Left] != nil }

// Ending is the same for stems that end in these parts, if the same is left to insert after them.
func (c *Change) Ending(end int) int {
	if end == matcher.NoPart {
		return end
	}
	for end > 0 && (c.isWhole || !slices.ContainsFunc(c.stretches(), func(outputs []grammar.Output) bool { return inserted(outputs, end-1, end) != nil })) {
		end--
	}
	return end
}

// At is an entry's form when the word has had some changes, with its labels for the next, which may be nil.
func (s *Step) At(side Side, level int, next *Change) (grammar.Form, func(int) matcher.Label) {
	form, labelAt := FormOf(s.Pieces(side)), matcher.Unlabelled
	if next != nil {
		labelAt = func(int) matcher.Label { return next.Plain }
	}
	for _, t := range slices.Backward(s.Touches) {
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
	for _, t := range s.Touches {
		if t.Change.Level < c.Level {
			rules = append(rules, t.Change.Owner)
		}
	}
	if s.Allomorph.IsChange {
		rules = append(rules, s.Rule())
	}
	if s.Spells != nil {
		rules = append(rules, s.Spells.needs...)
	}
	return rules
}

// CanBeIn reports whether the step can be a part of the stem that a change takes.
func (s *Steps) CanBeIn(step *Step, c *Change) bool {
	isRival := func(t Touch) bool { return t.Change.Level == c.Level && t.Change != c }
	comesLater := func(rule *grammar.Morpheme) bool { return !s.Before(rule, c.Owner) }
	if slices.ContainsFunc(step.Touches, isRival) || slices.ContainsFunc(step.changesBefore(c), comesLater) {
		return false
	}
	// Where the root is the whole stem, every earlier change has touched it.
	if c.isWhole && step.IsRoot() && len(step.Touches) < c.Level {
		return false
	}
	return s.After(step.Rule())(c.Owner) && (step.Applies == nil || step.Applies.Level < c.Level)
}

// listChanges adds the hosts, markers and copies, for one level after another.
func (l lister) listChanges() {
	slices.SortStableFunc(l.Changes, func(a, b *Change) int { return a.Level - b.Level })
	for number, c := range l.Changes {
		c.Number = number
		stems := slices.DeleteFunc(slices.Clone(l.All), func(s *Step) bool { return !l.CanBeIn(s, c) })
		matched := c.matchStems(stems)
		hosts := l.hosts(c, stems, matched)
		if len(l.refused) > 0 {
			return
		}
		l.All = append(l.All, hosts...)
		for _, s := range slices.Concat(stems, hosts) {
			l.collectGifts(c, s)
		}
		markers := l.markers(c, matched.LastParts())
		l.All = append(l.All, markers...)
	}
	l.CopiedForms = len(l.formNumbers)
}

type copyKey struct {
	of   *grammar.Allomorph
	side Side
	form int
}

// copyOf adds a step for a stretch that is new. It is nil for an empty one.
func (l lister) copyOf(c *Change, side Side, f grammar.Form, needs []*grammar.Morpheme) *Copy {
	if f == nil {
		return nil
	}
	nodes := fmt.Sprint([]*grammar.Node(f))
	if _, known := l.formNumbers[nodes]; !known {
		l.formNumbers[nodes] = len(l.formNumbers)
	}
	key := copyKey{c.Allomorph, side, l.formNumbers[nodes]}
	if l.copies[key] == nil {
		l.copies[key] = &Copy{c.Allomorph, f, key.form, needs}
		s := &Step{Allomorph: c.Allomorph, Spells: l.copies[key]}
		s.setPieces(side, []Piece{{Allomorph: c.Allomorph, Form: f}})
		l.All = append(l.All, s)
	}
	copied := l.copies[key]
	copied.needs = slices.DeleteFunc(copied.needs, func(rule *grammar.Morpheme) bool { return !slices.Contains(needs, rule) })
	return copied
}

func (l lister) collectGifts(c *Change, s *Step) {
	for _, to := range Sides {
		for _, entry := range Sides {
			if !c.Copies(to) {
				continue
			}
			form, labelAt := s.At(entry, c.Level, c)
			labels := make([]matcher.Label, len(form))
			for i := range labels {
				labels[i] = labelAt(i)
			}
			var copied grammar.Form
			c.write(c.copies[to], form, labels, func(n *grammar.Node, _ int) { copied = append(copied, n) })
			if copied != nil {
				s.Gifts = append(slices.Clip(s.Gifts), Gift{c, to, entry, l.copyOf(c, to, copied, s.changesBefore(c))})
			}
		}
	}
}

// markers apply the change. They spell what it inserts at the stem's edges, which may depend on where the stem ends.
func (l lister) markers(c *Change, lastParts []int) (markers []*Step) {
	for i, part := range lastParts {
		lastParts[i] = c.Ending(part)
	}
	for _, ending := range slices.Compact(slices.Sorted(slices.Values(lastParts))) {
		marker := Step{Allomorph: c.Allomorph, Variant: c.variant, Applies: c, Ending: ending}
		rest := func(outputs []grammar.Output) grammar.Form { return inserted(outputs, ending, math.MaxInt) }
		inner := map[Side]grammar.Form{Left: c.before[Left], Right: slices.Concat(rest(c.middle), c.before[Right])}
		outer := map[Side]grammar.Form{Left: c.before[Left], Right: rest(c.copies[Right])}
		if c.Copies(Left) {
			inner[Left] = rest(c.copies[Left])
		}
		for _, side := range Sides {
			if c.Copies(side) {
				marker.setPieces(side, []Piece{{}})
				marker.Gifts = append(marker.Gifts, Gift{c, side, side, l.copyOf(c, side, outer[side], nil)})
			}
			if len(inner[side]) > 0 && !c.isWhole {
				marker.setPieces(side, []Piece{{Allomorph: c.Allomorph, Form: inner[side], Rivals: c.variant.Rivals}})
			}
		}
		if marker.Left == nil && marker.Right == nil {
			marker.Right = []Piece{{}}
		}
		if c.IsZero() {
			markers = append(markers, l.zeroSteps(marker)...)
		} else {
			markers = append(markers, &marker)
		}
	}
	return markers
}
