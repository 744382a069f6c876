package projector

import (
	"slices"

	"morphshim/internal/hcxml"
)

// ruleFeatureSystem gives each rule feature (MPR feature) its group, or nil.
type ruleFeatureSystem map[string]*hcxml.Element

func (p *projection) readRuleFeatureSystem() {
	p.ruleTags = ruleFeatureSystem{}
	system := p.grammar.Language.First("MorphologicalPhonologicalRuleFeatures")
	for _, feature := range system.All("MorphologicalPhonologicalRuleFeature") {
		p.ruleTags[feature.Attr("id")] = nil
	}
	for _, group := range system.All("MorphologicalPhonologicalRuleFeatureGroup") {
		for _, id := range p.readRuleFeatures(group, "features") {
			if p.ruleTags[id] != nil {
				p.refuse(group, "the rule feature %q is in two groups", id)
			}
			p.ruleTags[id] = group
		}
	}
}

func (p *projection) readRuleFeatures(owner *hcxml.Element, attr string) []string {
	for _, id := range owner.IDs(attr) {
		resolve(p, p.ruleTags, owner, id)
	}
	return symbolSet(owner.IDs(attr)).ids()
}

// alternatives groups ids so that each group needs one member: the features of a matchType="any" group
// stand together, and every other feature alone.
func (s ruleFeatureSystem) alternatives(ids []string) [][]string {
	var groups [][]string
	for _, id := range ids {
		at := slices.IndexFunc(groups, func(group []string) bool {
			return s[id] != nil && s[id] == s[group[0]] && s[id].Attr("matchType") == "any"
		})
		if at < 0 {
			groups = append(groups, []string{id})
		} else {
			groups[at] = append(groups[at], id)
		}
	}
	return groups
}

func (s ruleFeatureSystem) allows(required, excluded []string, has func(string) bool) bool {
	for _, group := range s.alternatives(required) {
		if !slices.ContainsFunc(group, has) {
			return false
		}
	}
	for _, group := range s.alternatives(excluded) {
		if !slices.ContainsFunc(group, func(id string) bool { return !has(id) }) {
			return false
		}
	}
	return true
}

// write records in changes what giving a word these features sets and, by overwriting groups, clears.
func (s ruleFeatureSystem) write(ids []string, changes map[string]bool) {
	for _, id := range ids {
		if group := s[id]; group != nil && group.Attr("outputType") == "overwrite" {
			for _, member := range group.IDs("features") {
				changes[member] = false
			}
		}
	}
	for _, id := range ids {
		changes[id] = true
	}
}
