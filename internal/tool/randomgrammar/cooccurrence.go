package randomgrammar

import (
	"slices"

	"morphshim/internal/hcxml"
)

// morph is a morpheme with one of its allomorphs, by their ids.
type morph struct{ morpheme, allomorph string }

// addCoOccurrence takes its morphs from one likely word. A rule about morphs that never meet would test nothing.
func (m *maker) addCoOccurrence() {
	for range 1 + m.IntN(3) {
		word := m.likelyWord()
		if !m.uses[CoOccurrence] || len(word) < 2 {
			continue
		}
		at := m.IntN(len(word))
		left, right := word[:at], word[at+1:]
		count := pick(m, 1, 1, 2)
		rule := &hcxml.CoOccurrence{IsRequired: m.chance(0.45)}
		var others []morph
		switch side := m.IntN(5); {
		case side == 0:
			rule.Adjacency, others = "anywhere", some(m, slices.Concat(right, left), count)
		case len(right) == 0 || len(left) > 0 && side <= 2:
			rule.Adjacency, others = pick(m, "somewhereToLeft", "adjacentToLeft"), pick(m, some(m, left, count), left[max(0, at-count):])
		default:
			rule.Adjacency, others = pick(m, "somewhereToRight", "adjacentToRight"), pick(m, some(m, right, count), right[:min(len(right), count)])
		}
		if m.chance(0.15) { // the wrong order, or the wrong side
			others = slices.Clone(others)
			slices.Reverse(others)
			rule.Adjacency = pick(m, "somewhereToLeft", "somewhereToRight", "adjacentToLeft", "adjacentToRight")
		}
		rules, idOf := &m.language.MorphemeCoOccurrence, func(named morph) string { return named.morpheme }
		if m.chance(0.45) {
			rules, idOf = &m.language.AllomorphCoOccurrence, func(named morph) string { return named.allomorph }
		}
		rule.Primary = idOf(word[at])
		for _, other := range others {
			rule.Others = append(rule.Others, idOf(other))
		}
		*rules = append(*rules, rule)
	}
}

// likelyWord lists a root and up to three affixes from left to right, in an order in which they can apply.
func (m *maker) likelyWord() []morph {
	root := pick(m, m.language.Strata[0].Entries...)
	word := []morph{{root.ID, pick(m, root.Allomorphs...).ID}}
	var rules []*hcxml.Rule
	for _, s := range m.language.Strata {
		linked := hcxml.Link(s, func(rule *hcxml.Rule) *hcxml.Rule { return rule })
		rules = append(rules, linked.Listed...)
		if len(linked.Templates) > 0 {
			for _, slot := range pick(m, linked.Templates...).Slots {
				rules = append(rules, pick(m, slot.Rules...))
			}
		}
	}
	rules = slices.DeleteFunc(rules, func(rule *hcxml.Rule) bool { return rule.Tag == hcxml.CompoundingRule })
	for _, rule := range some(m, rules, 3) {
		s := pick(m, rule.Subrules...)
		if isPrefix := s.Output.Actions[0].Part == ""; isPrefix {
			word = slices.Insert(word, 0, morph{rule.ID, s.ID})
		} else {
			word = append(word, morph{rule.ID, s.ID})
		}
	}
	return word
}
