package check

import (
	"regexp"
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/matcher"
)

func (c checker) change(a *grammar.Allomorph) {
	hasSegment, hasOwnNode := false, len(a.Parts) == 1 // a stem is never empty
	for _, o := range a.Outputs() {
		hasSegment = hasSegment || o.Part >= 0 && !a.CanBeEmpty(o) || len(o.Form.Segments()) > 0
		hasOwnNode = hasOwnNode || !o.KeepsMorph && !a.CanBeEmpty(o)
		if o.Class != nil && a.CanBeEmpty(o) {
			c.refused.Add(a.Element, "it modifies a part that can be empty, on which HermitCrab fails")
		}
	}
	if a.DropsPart() && !hasSegment {
		c.refused.Add(a.Element, "it can leave a stem without segments")
	}
	if !a.IsZero() && !hasOwnNode {
		c.refused.Add(a.Element, "all that it copies can be empty, and then it has no place in the word; give it a null boundary such as ^0")
	}
	if !a.OnlyInserts() && !c.TakesBareRoots(a.Owner) && slices.ContainsFunc(a.WithEarlier(), hasEnvironments) {
		c.refused.Add(a.Element, "what it copies or modifies can lie in several morphs, and XAmple checks environments on one at a time")
	}
}

// splitsGreedily matches the patterns in which HermitCrab gives each repeat all that it can, though a stem can be
// split otherwise. It has a letter for each item: Fixed, Optional, Any segments, or another Repeat.
var splitsGreedily = regexp.MustCompile(`^F*(AF+A|OA)F*$`)

// parts refuses input parts that HermitCrab may fill in an order of its own, or with one segment twice.
func (c checker) parts(at *hcxml.Element, parts []grammar.Pattern) {
	if len(parts) < 2 {
		return
	}
	var items [][]grammar.Item
	kinds := ""
	for _, part := range parts {
		items = append(items, part.Items)
		for _, i := range part.Items {
			switch {
			case i.Least == i.Most:
				kinds += "F"
			case i.Most == 1:
				kinds += "O"
			case i.Most == grammar.Unbounded && c.MatchesAnySegment(i):
				kinds += "A"
			default:
				kinds += "R"
			}
		}
	}
	if !splitsGreedily.MatchString(kinds) && matcher.IsAmbiguous(c.Nodes, items) {
		c.refused.Add(at, "its input parts can split one stem in two ways, and HermitCrab's choice follows no rule; tie each part to one place")
	}
}

// emptyFirstPart refuses where HermitCrab would copy a stem's leading boundaries twice.
func (c checker) emptyFirstPart(a *grammar.Allomorph) {
	if len(a.Parts) < 2 || !grammar.IsOptional(a.Parts[0].Items) {
		return
	}
	startsWithBoundary := func(b *grammar.Allomorph) bool {
		start := b.Form
		if i := slices.IndexFunc(b.Outputs(), func(o grammar.Output) bool { return !b.CanBeEmpty(o) }); i >= 0 {
			start = b.Outputs()[i].Form
		}
		return len(start) > 0 && start[0].IsBoundary && c.After(b.Owner)(a.Owner)
	}
	if c.Any(startsWithBoundary) || slices.ContainsFunc(c.Roots, func(m *grammar.Morpheme) bool { return m.Has(startsWithBoundary) }) {
		c.refused.Add(a.Element, "its first input part can be empty, and a stem can start with a boundary")
	}
}
