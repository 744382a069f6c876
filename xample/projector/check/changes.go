package check

import (
	"maps"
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
		if !grammar.Form(slices.Collect(maps.Values(o.Modified))).IsSpellable() && c.hasUnevenAllomorphs() {
			c.refused.Add(a.Element, "it can make a segment that the last stratum's table lacks, which HermitCrab then leaves unspelled")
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

// hasUnevenAllomorphs reports whether one row of morphemes can make words of different lengths. Only then can
// HermitCrab take a word apart, and build it again with one segment more, which it does not spell.
func (c checker) hasUnevenAllomorphs() bool {
	return slices.ContainsFunc(slices.Concat(c.Roots, c.Used), func(m *grammar.Morpheme) bool {
		first := m.Allomorphs[0]
		return m.Has(func(a *grammar.Allomorph) bool {
			return a != first && (len(a.Segments()) != len(first.Segments()) || a.DropsPart() || first.DropsPart())
		})
	})
}

// parts refuses input parts that HermitCrab may fill in an order of its own, or with one segment twice.
func (c checker) parts(at *hcxml.Element, parts []grammar.Pattern) {
	if matcher.ChoiceOf(c.Grammar, parts) == matcher.Unknown {
		c.refused.Add(at, "its input parts can split one stem in two ways, and HermitCrab's choice follows no rule; tie each part to one place")
	}
}

// besideCompounds refuses what HermitCrab gets wrong because it marks a compound's morphs in a way of its own.
func (c checker) besideCompounds(a *grammar.Allomorph) {
	isCompounding := func(b *grammar.Allomorph) bool { return b.Owner.Kind == grammar.Compounding }
	follows := func(b *grammar.Allomorph) bool { return isCompounding(b) && c.Before(a.Owner, b.Owner) }
	if a.IsZero() && a.IsChange && c.Any(follows) {
		c.refused.Add(a.Element, "it adds nothing to the stem, and HermitCrab then loses its morph in a compound; give it a null boundary such as ^0")
	}
	// What a compounding rule inserts is in no morph. An empty last part then gets all from there to the stem's end.
	insertsBefore := func(b *grammar.Allomorph) bool {
		return isCompounding(b) && len(b.Material()) > 0 && c.Before(b.Owner, a.Owner)
	}
	last := len(a.Parts) - 1
	if last > 0 && grammar.IsOptional(a.Parts[last].Items) && c.Any(insertsBefore) && c.canHoldCompound(grammar.Join(a.Parts[:last]...)) {
		c.refused.Add(a.Element, "its last input part can be empty, and HermitCrab then fills it wrongly in a compound that has a boundary or a link")
	}
}

// canHoldCompound is false for a pattern that matches fewer segments than any two roots have.
func (c checker) canHoldCompound(p grammar.Pattern) bool {
	longest := 0
	for _, i := range p.Items {
		if i.Most == grammar.Unbounded {
			return true
		}
		longest += i.Most * len(i.Classes)
	}
	isShort := func(a *grammar.Allomorph) bool { return 2*len(a.Segments()) <= longest }
	return c.Any((*grammar.Allomorph).DropsPart) || slices.ContainsFunc(c.Roots, func(root *grammar.Morpheme) bool { return root.Has(isShort) })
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
