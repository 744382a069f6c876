package projector

import (
	"maps"
	"slices"
)

// checkInteractions refuses constructs that can each be expressed, but not together.
func (p *projection) checkInteractions() {
	p.checkFamilies()
	for _, m := range slices.Concat(p.roots, p.control.used) {
		if len(m.allomorphs) > 1 && m.has(func(a *allomorph) bool { return !a.segments().isSpellable() }) {
			p.refuse(m.element, "one of its allomorphs has a segment that the last stratum's table lacks, which HermitCrab then leaves unspelled")
		}
	}
	for _, rule := range p.searchedRules() {
		if rule.kind == realizationalRule {
			p.checkRealizational(rule)
		}
	}
	for _, rule := range p.control.used {
		if !rule.stratum.unordered && len(rule.templates) > 0 && slices.Contains(rule.stratum.rules, rule) {
			p.refuse(rule.element, "it is both in a slot and among the rules of a linear stratum, which takes it before the template can")
		}
		for _, a := range rule.allomorphs {
			p.checkEmptyFirstPart(a)
			if a.isZero() {
				p.checkZero(a)
			}
		}
		for _, later := range p.control.used {
			if p.control.before(rule, later) && rule.has((*allomorph).isInfix) && later.has((*allomorph).isInfix) {
				p.refuse(later.element, "it can add a second infix to a word that has %s; put both in one slot", rule.id)
			}
		}
	}
}

// checkEmptyFirstPart refuses where HermitCrab would copy a stem's leading boundaries twice.
func (p *projection) checkEmptyFirstPart(a *allomorph) {
	startsWithBoundary := func(b *allomorph) bool {
		start := b.form
		if b.left != nil {
			start = b.left[0].form
		}
		return len(start) > 0 && start[0].IsBoundary && (b.left != nil || b.owner.kind == rootEntry)
	}
	if a.firstMayBeEmpty && slices.ContainsFunc(slices.Concat(p.roots, p.control.used), func(m *morpheme) bool {
		return (m.kind == rootEntry || p.control.before(m, a.owner)) && m.has(startsWithBoundary)
	}) {
		p.refuse(a.element, "its first input part can be empty, and a stem can start with a boundary")
	}
}

// checkRealizational allows a realizational rule only where it acts like an ordinary one. HermitCrab
// does not record that it found such a rule, but applies any whose features fit.
func (p *projection) checkRealizational(rule *morpheme) {
	everything := slices.Concat(p.roots, p.searchedRules())
	shares := func(features featureSet) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(features)), func(path string) bool { return rule.realizes[path] != "" })
	}
	if list := rule.stratum.rules; !rule.stratum.unordered && slices.Contains(list, rule) {
		rival := slices.ContainsFunc(everything, func(m *morpheme) bool { return m != rule && shares(m.realizes) })
		if len(rule.realizes) == 0 || slices.Index(list, rule) < len(list)-1 || rival {
			p.refuse(rule.element, "a linear stratum forces it on words, unless it comes last and has features of its own")
		}
	}
	for _, t := range rule.templates {
		required := slices.ContainsFunc(t.slots, func(s slot) bool { return !s.optional && slices.Contains(s.rules, rule) })
		if required && slices.ContainsFunc(p.control.used, func(m *morpheme) bool { return m.partial }) {
			p.refuse(rule.element, "it fills a required slot in a grammar with partial rules, which HermitCrab then cannot skip")
		}
	}
	if len(rule.realizes) == 0 {
		return
	}
	for _, m := range everything {
		if shares(m.output) || shares(m.required) {
			p.refuse(rule.element, "%s also sets or requires one of its realizational features", m.id)
			break
		} else if len(m.siblings) > 0 {
			p.refuse(rule.element, "it has features by which HermitCrab would choose a stem from the family of %s", m.id)
			break
		}
	}
	for _, m := range everything {
		if m.kind == realizationalRule && m.has(func(a *allomorph) bool { return !hasWitness(a, everything) }) {
			p.refuse(m.element, "no segment tells its form from other realizational affixes and allomorphs, so HermitCrab may count one analysis twice")
		}
	}
}

// hasWitness reports whether counting one segment in a word shows that a realizational affix is there.
func hasWitness(affix *allomorph, everything []*morpheme) bool {
	return slices.ContainsFunc(affix.segments(), func(witness *node) bool {
		return !slices.ContainsFunc(everything, func(m *morpheme) bool {
			usual := m.allomorphs[0].segments().surely(witness)
			if m.kind == realizationalRule {
				usual = 0
			}
			return m.has(func(a *allomorph) bool {
				segments := a.segments()
				return a != affix && (segments.surely(witness) != usual || segments.possibly(witness) != usual)
			})
		})
	})
}
