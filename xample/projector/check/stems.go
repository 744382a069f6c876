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
			spelled := sibling.Allomorphs[0].Segments()
			for _, a := range root.Allomorphs {
				own := a.Segments()
				tellsApart := func(n *grammar.Node) bool { return surely(own, n) > possibly(spelled, n) && possibly(free, n) == 0 }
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
		if anyRealizes && rule.Has(func(a *grammar.Allomorph) bool { return !hasWitness(a, everything) }) {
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
	for _, m := range everything {
		if shares(m.Output) || shares(m.Required) {
			c.refused.Add(rule.Element, "%s also sets or requires one of its realizational features", m.ID)
			return
		}
		if len(rule.Realizes) > 0 && len(m.Siblings) > 0 {
			c.refused.Add(rule.Element, "it has features by which HermitCrab would choose a stem from the family of %s", m.ID)
			return
		}
	}
}

// hasWitness reports whether counting one segment in a word shows that a realizational affix is there.
func hasWitness(affix *grammar.Allomorph, everything []*grammar.Morpheme) bool {
	return slices.ContainsFunc(affix.Segments(), func(witness *grammar.Node) bool {
		return !slices.ContainsFunc(everything, func(m *grammar.Morpheme) bool {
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

// surely counts the places where a form has just this node.
func surely(f grammar.Form, n *grammar.Node) int {
	return len(slices.DeleteFunc(slices.Clone(f), func(other *grammar.Node) bool { return other != n }))
}

// possibly counts the places where a form can look like this node.
func possibly(f grammar.Form, n *grammar.Node) int {
	return len(slices.DeleteFunc(slices.Clone(f), func(other *grammar.Node) bool { return !slices.ContainsFunc(other.Surfaces, n.Unifies) }))
}
