package check

import "morphshim/xample/projector/grammar"

// coOccurrence refuses a rule that would need to know every root, or where a zero affix is listed.
func (c checker) coOccurrence(rule *grammar.CoOccurrence, user *grammar.Allomorph) {
	named := func(a *grammar.Allomorph) bool { return rule.Names(user, a) }
	for _, m := range c.Used {
		if m.Has(func(a *grammar.Allomorph) bool { return a.IsZero() && rule.TestsPlaceOf(user, a) }) {
			c.refused.Add(&rule.Element, "it depends on the place of %s, an affix with no segment or boundary; give that a null boundary such as ^0", m.ID)
		}
		if m.Kind == grammar.Compounding && rule.IsAdjacent() && (c.canStandBetween(m, named) || rule.NamesRoot && c.MostRoots() > 2) {
			c.refused.Add(&rule.Element, "adjacency across a root of the compounding rule %s, which HermitCrab overlooks if the word has that root twice", m.ID)
		}
	}
}

// canStandBetween reports whether a compound's second root can stand between two named affixes.
func (c checker) canStandBetween(compound *grammar.Morpheme, named func(*grammar.Allomorph) bool) bool {
	type test = func(*grammar.Allomorph) bool
	onLeft := func(a *grammar.Allomorph) bool { return a.Left != nil || a.IsChange }
	onRight := func(a *grammar.Allomorph) bool { return a.Right != nil || a.IsChange }
	earlier := func(a *grammar.Allomorph) bool {
		return c.Before(a.Owner, compound) || a.IsChange
	}
	later := func(a *grammar.Allomorph) bool { return c.Before(compound, a.Owner) }
	exists := func(onSide, inOrder test) bool {
		return c.Any(func(a *grammar.Allomorph) bool { return named(a) && onSide(a) && inOrder(a) })
	}
	betweenSuffixes := exists(onRight, earlier) && exists(onRight, later)
	betweenPrefixes := exists(onLeft, earlier) && exists(onLeft, later) && c.MostRoots() > 2
	aroundHead := exists(onLeft, earlier) && (exists(onRight, earlier) || exists(onRight, later))
	return compound.Has(onRight) && betweenSuffixes || compound.Has(onLeft) && (betweenPrefixes || aroundHead)
}
