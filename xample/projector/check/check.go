// Package check is the third pass. It refuses constructs that can each be expressed, but not together or
// not in the order that this grammar gives them.
package check

import (
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/order"
	"morphshim/xample/projector/refusal"
)

type checker struct {
	*grammar.Grammar
	*order.Order
	refused refusal.List
}

// Grammar is the pass.
func Grammar(g *grammar.Grammar, o *order.Order) error {
	c := checker{Grammar: g, Order: o, refused: refusal.List{}}
	c.families()
	c.realizationalRules()
	for _, rule := range g.Rules {
		if rule.Kind == grammar.Compounding && len(rule.Templates) > 0 {
			c.refused.Add(rule.Element, "a compounding rule cannot fill a slot")
		}
	}
	for _, rule := range o.Used {
		c.rule(rule)
	}
	for _, m := range slices.Concat(g.Roots, o.Used) {
		for _, a := range m.Allomorphs {
			c.allomorph(a)
		}
	}
	return c.refused.Err()
}

func (c checker) rule(rule *grammar.Morpheme) {
	if !rule.Stratum.Unordered && len(rule.Templates) > 0 && slices.Contains(rule.Stratum.Rules, rule) {
		c.refused.Add(rule.Element, "it is both in a slot and among the rules of a linear stratum, which takes it before the template can")
	}
	for _, a := range rule.Allomorphs {
		c.repeats(a.Element, a.Stem.Items)
		c.repeats(a.Element, a.NonHead.Items)
		c.parts(a.Element, a.Parts)
		c.parts(a.Element, a.NonHeadParts)
		c.emptyFirstPart(a)
		c.besideCompounds(a)
		c.tables(a)
		if a.IsZero() {
			c.zero(a)
		}
		if a.IsChange {
			c.change(a)
		}
	}
}

func (c checker) allomorph(a *grammar.Allomorph) {
	if len(a.Owner.Allomorphs) > 1 && !a.Segments().IsSpellable() {
		c.refused.Add(a.Owner.Element, "one of its allomorphs has a segment that the last stratum's table lacks, which HermitCrab then leaves unspelled")
	}
	for _, e := range a.Environments {
		c.environment(e.Element, e.Left.Items)
		c.environment(e.Element, e.Right.Items)
	}
	for _, rule := range a.Owner.CoOccurrence {
		c.coOccurrence(rule, a)
	}
	// Beside its own rules, those of each earlier allomorph count: it loses to one whose rules would be met in its place.
	for _, earlier := range a.WithEarlier() {
		for _, rule := range earlier.CoOccurrence {
			c.coOccurrence(rule, a)
		}
	}
}

func (c checker) repeats(at *hcxml.Element, items []grammar.Item) {
	for i := 1; i < len(items); i++ {
		a, b := items[i-1], items[i]
		if a.Most == grammar.Unbounded && b.Most == grammar.Unbounded && a.Least+b.Least > 0 && !c.MatchesAnySegment(a) && !c.MatchesAnySegment(b) {
			c.refused.Add(at, "two unlimited repeats in a row, which HermitCrab lets interleave")
		}
	}
}

// environment needs each class to be decided by the word's letters, as XAmple sees nothing else.
func (c checker) environment(at *hcxml.Element, items []grammar.Item) {
	c.repeats(at, items)
	for _, i := range items {
		for _, class := range i.Classes {
			for _, n := range c.Nodes {
				if slices.ContainsFunc(n.Surfaces, func(surface *hcxml.Character) bool { return class.Subsumes(surface) != class.Subsumes(n.Character) }) {
					c.refused.Add(at, "it tells apart segments that look the same in a word, as a root pattern or an underspecified segment does")
				}
			}
		}
	}
}

// tables needs one shape for what a subrule adds. HermitCrab writes it with the table of the root's stratum.
func (c checker) tables(a *grammar.Allomorph) {
	var homes []*hcxml.Table
	for _, s := range c.Strata[:a.Owner.Stratum.Depth+1] {
		if len(s.Roots) > 0 && !slices.Contains(homes, s.Table) {
			homes = append(homes, s.Table)
		}
	}
	if len(homes) < 2 {
		return
	}
	added := a.Material()
	if a.Owner.Kind == grammar.Compounding || a.IsChange {
		added = c.Nodes
	}
	for _, n := range added {
		if slices.ContainsFunc(homes, func(t *hcxml.Table) bool { return t.ShapeOf(n.Character) != homes[0].ShapeOf(n.Character) }) {
			c.refused.Add(a.Element, "the character tables of different roots' strata write it differently")
		}
	}
}

func hasEnvironments(a *grammar.Allomorph) bool { return len(a.Environments) > 0 }

func (c checker) zero(a *grammar.Allomorph) {
	if slices.ContainsFunc(a.WithEarlier(), hasEnvironments) {
		c.refused.Add(a.Element, "an affix with no segment or boundary has no place at which to check environments; give it a null boundary such as ^0")
	}
	for _, next := range c.Used {
		if !c.JustBefore(a.Owner, next) {
			continue
		}
		// HermitCrab's generator builds no such word, so nothing says what the grammar means by it. The
		// conformance suite has two truncations in a row, so those are taken to mean what they say.
		isFollowed := slices.ContainsFunc(c.Used, func(later *grammar.Morpheme) bool { return c.Before(next, later) })
		if isFollowed && next.Has(func(b *grammar.Allomorph) bool { return b.IsZero() && !(a.IsChange && b.IsChange) }) {
			c.refused.Add(a.Element, "it and %s have no segment or boundary, and a further rule can follow the two; give one a null boundary such as ^0", next.ID)
		}
	}
}
