package hcxml

import (
	"slices"
	"strings"
)

// This file has what HermitCrab makes of some parts of the model, where more than one package must know.

// RuleFeatureGroups gives each rule feature its group, or nil.
type RuleFeatureGroups map[string]*RuleFeatureGroup

func groupsOf(system *RuleFeatureSystem) RuleFeatureGroups {
	groups := RuleFeatureGroups{}
	if system == nil {
		return groups
	}
	for _, feature := range system.Features {
		groups[feature.ID] = nil
	}
	for _, group := range system.Groups {
		for _, id := range group.Features {
			if _, isDeclared := groups[id]; isDeclared {
				groups[id] = group
			}
		}
	}
	return groups
}

// Allow reports whether a word's rule features suit a subrule.
func (g RuleFeatureGroups) Allow(required, excluded []string, has func(id string) bool) bool {
	lacks := func(id string) bool { return !has(id) }
	return g.pass(required, has) && g.pass(excluded, lacks)
}

// pass needs every feature to pass the test, but of a matchType="any" group only one.
func (g RuleFeatureGroups) pass(ids []string, test func(string) bool) bool {
	for _, id := range ids {
		passesForIt := func(other string) bool {
			canStandIn := g[id] != nil && g[id] == g[other] && !g[id].NeedsAll
			return (other == id || canStandIn) && test(other)
		}
		if !slices.ContainsFunc(ids, passesForIt) {
			return false
		}
	}
	return true
}

// Give records in has what giving a word these features sets and, by overwriting groups, clears.
func (g RuleFeatureGroups) Give(ids []string, has map[string]bool) {
	for _, id := range ids {
		if g[id] != nil && !g[id].Appends {
			for _, member := range g[id].Features {
				has[member] = false
			}
		}
	}
	for _, id := range ids {
		has[id] = true
	}
}

// IsAnywhere reports whether the rule does not care where the others stand.
func (c *CoOccurrence) IsAnywhere() bool { return c.Adjacency == "anywhere" }

// IsAdjacent reports whether any other morph between those that it names breaks the rule.
func (c *CoOccurrence) IsAdjacent() bool { return strings.HasPrefix(c.Adjacency, "adjacent") }

// IsMet applies the rule to the ids of a word's morphs, for the morph whose id is key. As in HermitCrab, it looks
// for the others in their order, from the far side up to the first key.
func (c *CoOccurrence) IsMet(key string, word []string) bool {
	others, word := slices.Clone(c.Others), slices.Clone(word)
	if strings.HasSuffix(c.Adjacency, "Right") {
		slices.Reverse(others)
		slices.Reverse(word)
	}
	for i, id := range word {
		if c.IsAnywhere() {
			if at := slices.Index(others, id); at >= 0 {
				others = slices.Delete(others, at, at+1)
			}
			continue
		}
		if id == key || len(others) == 0 {
			break
		}
		if id != others[0] {
			continue
		}
		wantedNext := key
		if len(others) > 1 {
			wantedNext = others[1]
		}
		if c.IsAdjacent() && (i+1 == len(word) || word[i+1] != wantedNext) {
			break
		}
		others = others[1:]
	}
	return (len(others) == 0) == c.IsRequired
}

// SymbolIDs lists the feature's symbols.
func (f *Feature) SymbolIDs() (ids []string) {
	for _, symbol := range f.Symbols {
		ids = append(ids, symbol.ID)
	}
	return ids
}
