package check

import (
	"slices"

	"morphshim/xample/projector/grammar"
)

// Families and realizational rules let HermitCrab build another word than the one that it took apart.
// They are exact only where counting segments shows that the two words differ.

// families refuses a sibling that could spell the very word that it blocks: HermitCrab then answers
// with the sibling, even where that could not stand alone.
func (c checker) families() {
	var free grammar.Form // what rules may still add after the blocking
	for _, rule := range c.Used {
		for _, a := range rule.Allomorphs {
			if rule.Kind == grammar.Realizational {
				free = append(free, a.Segments()...)
			}
		}
	}
	for _, root := range c.Roots {
		for _, sibling := range root.Siblings {
			appliesUnasked := func(rule *grammar.Morpheme) bool {
				return rule.Kind == grammar.Realizational && len(rule.Realizes) == 0 && rule.Blockable && c.After(sibling)(rule)
			}
			if sibling.Output.Unifies(root.Output) && slices.ContainsFunc(c.Used, appliesUnasked) {
				c.refused.Add(sibling.Element, "it and %s can block each other in turn, as a realizational rule has no features; HermitCrab may then not stop", root.ID)
			}
			spelled := sibling.Allomorphs[0].Segments()
			for _, a := range root.Allomorphs {
				own := a.Segments()
				tellsApart := func(n *grammar.Node) bool {
					return surely(own, n) > possibly(spelled, n) && possibly(free, n) == 0 && !c.changesCount(n, c.After(root))
				}
				if !slices.ContainsFunc(own, tellsApart) {
					c.refused.Add(sibling.Element, "it blocks %s but has all its segments, so it may spell the blocked word itself", root.ID)
				}
			}
		}
	}
}

// realizationalRules are allowed only where they act like ordinary ones. HermitCrab does not record
// that it found such a rule, but applies any whose features fit.
func (c checker) realizationalRules() {
	// HermitCrab tries to strip these from a word, whether or not they can apply.
	searched := slices.DeleteFunc(slices.Clone(c.Rules), func(rule *grammar.Morpheme) bool {
		return rule.Applications == 0 || len(rule.Templates) == 0 && !slices.Contains(rule.Stratum.Rules, rule)
	})
	everything := slices.Concat(c.Roots, searched)
	realizational := slices.DeleteFunc(searched, func(rule *grammar.Morpheme) bool { return rule.Kind != grammar.Realizational })
	anyRealizes := slices.ContainsFunc(realizational, func(rule *grammar.Morpheme) bool { return len(rule.Realizes) > 0 })
	for _, rule := range realizational {
		c.realizationalRule(rule, everything)
		if anyRealizes && rule.Has(func(a *grammar.Allomorph) bool { return !c.hasWitness(a, everything) }) {
			c.refused.Add(rule.Element, "no segment tells its form from other realizational affixes and allomorphs, so HermitCrab may count one analysis twice")
		}
	}
}

func (c checker) realizationalRule(rule *grammar.Morpheme, everything []*grammar.Morpheme) {
	shares := func(features grammar.Features) bool {
		return slices.ContainsFunc(features.Paths(), func(path grammar.Path) bool { return rule.Realizes[path] != nil })
	}
	if list := rule.Stratum.Rules; !rule.Stratum.Unordered && slices.Contains(list, rule) {
		hasRival := slices.ContainsFunc(everything, func(m *grammar.Morpheme) bool { return m != rule && shares(m.Realizes) })
		if len(rule.Realizes) == 0 || slices.Index(list, rule) < len(list)-1 || hasRival {
			c.refused.Add(rule.Element, "a linear stratum forces it on words, unless it comes last and has features of its own")
		}
	}
	for _, t := range rule.Templates {
		required := slices.ContainsFunc(t.Slots, func(s grammar.Slot) bool { return !s.Optional && slices.Contains(s.Rules, rule) })
		if required && slices.ContainsFunc(c.Used, func(m *grammar.Morpheme) bool { return m.Partial }) {
			c.refused.Add(rule.Element, "it fills a required slot in a grammar with partial rules, which HermitCrab then cannot skip")
		}
	}
	// HermitCrab compares a word with the features to be realized before each template and after each stratum.
	// The projection compares only the finished word, so nothing may depend on an earlier comparison.
	for _, m := range everything {
		comparedLater := m.Stratum == rule.Stratum && len(m.Stratum.Templates) == 0
		isComparedEarly := !comparedLater && m.Kind != grammar.Root
		if touches := shares(m.Output) || shares(m.Required); touches && (len(rule.Realizes) > 1 || isComparedEarly) {
			c.refused.Add(rule.Element, "%s also sets or requires one of its realizational features", m.ID)
			return
		}
		// Where it then chooses a sibling, the last rule has blocked the word already, if it can be blocked.
		isChosen := func(sibling *grammar.Morpheme) bool {
			unblockable := func(later *grammar.Morpheme) bool { return c.After(m)(later) && !later.Blockable }
			return sibling.Output.Unifies(rule.Realizes) && (!comparedLater || shares(sibling.Output) && slices.ContainsFunc(c.Used, unblockable))
		}
		if len(rule.Realizes) > 0 && slices.ContainsFunc(m.Siblings, isChosen) {
			c.refused.Add(rule.Element, "it has features by which HermitCrab would choose a stem from the family of %s", m.ID)
			return
		}
	}
}

// hasWitness reports whether counting one segment in a word shows that a realizational affix is there.
func (c checker) hasWitness(affix *grammar.Allomorph, everything []*grammar.Morpheme) bool {
	return slices.ContainsFunc(affix.Segments(), func(witness *grammar.Node) bool {
		return !c.changesCount(witness, func(*grammar.Morpheme) bool { return true }) && !slices.ContainsFunc(everything, func(m *grammar.Morpheme) bool {
			usual := surely(m.Allomorphs[0].Segments(), witness)
			if m.Kind == grammar.Realizational {
				usual = 0
			}
			return m.Has(func(a *grammar.Allomorph) bool {
				return a != affix && (surely(a.Segments(), witness) != usual || possibly(a.Segments(), witness) != usual)
			})
		})
	})
}

// changesCount reports whether one of some rules can drop, copy or modify a segment, or make it of another.
func (c checker) changesCount(n *grammar.Node, among func(*grammar.Morpheme) bool) bool {
	return c.Any(func(a *grammar.Allomorph) bool {
		for part, pattern := range a.Parts {
			uses := slices.DeleteFunc(a.Outputs(), func(o grammar.Output) bool { return o.Part != part })
			for _, other := range c.Nodes {
				if !among(a.Owner) || !pattern.Admits(other) || len(uses) == 1 && uses[0].Class == nil {
					continue
				}
				forms := grammar.Form{other}
				for _, o := range uses {
					forms = append(forms, o.Apply(other))
				}
				if possibly(forms, n) > 0 {
					return true
				}
			}
		}
		return false
	})
}

// surely counts the places where a form has just this node.
func surely(f grammar.Form, n *grammar.Node) int {
	return len(slices.DeleteFunc(slices.Clone(f), func(other *grammar.Node) bool { return other != n }))
}

// possibly counts the places where a form can look like this node.
func possibly(f grammar.Form, n *grammar.Node) int {
	return len(slices.DeleteFunc(slices.Clone(f), func(other *grammar.Node) bool { return !slices.ContainsFunc(other.Surfaces, n.Unifies) }))
}
