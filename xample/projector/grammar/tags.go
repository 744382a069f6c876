package grammar

import (
	"slices"

	"morphshim/internal/hcxml"
)

// TagGroups gives each tag its group, or nil. A tag is what HermitCrab calls a rule feature or MPR feature.
type TagGroups map[string]*hcxml.Element

func (r *reader) readTagGroups(system *hcxml.Element) {
	r.TagGroups = TagGroups{}
	for _, tag := range system.All("MorphologicalPhonologicalRuleFeature") {
		r.TagGroups[tag.Attr("id")] = nil
	}
	for _, group := range system.All("MorphologicalPhonologicalRuleFeatureGroup") {
		for _, id := range r.readTags(group, "features") {
			if r.TagGroups[id] != nil {
				r.refused.Add(group, "the rule feature %q is in two groups", id)
			}
			r.TagGroups[id] = group
		}
	}
}

func (r *reader) readTags(owner *hcxml.Element, attr string) []string {
	for _, id := range owner.IDs(attr) {
		resolve(r, r.TagGroups, owner, id)
	}
	return symbolsOf(owner.IDs(attr))
}

// Allow reports whether a word's tags suit a subrule.
func (g TagGroups) Allow(s *Subrule, has func(tag string) bool) bool {
	lacks := func(tag string) bool { return !has(tag) }
	return g.pass(s.RequiredTags, has) && g.pass(s.ExcludedTags, lacks)
}

// pass needs every tag to pass the test, but of a matchType="any" group only one.
func (g TagGroups) pass(tags []string, test func(string) bool) bool {
	for _, tag := range tags {
		passesForIt := func(other string) bool {
			sameGroup := g[tag] != nil && g[tag] == g[other] && g[tag].Attr("matchType") == "any"
			return (other == tag || sameGroup) && test(other)
		}
		if !slices.ContainsFunc(tags, passesForIt) {
			return false
		}
	}
	return true
}

// Give records in changes what giving a word these tags sets and, by overwriting groups, clears.
func (g TagGroups) Give(tags []string, changes map[string]bool) {
	for _, tag := range tags {
		if g[tag] != nil && g[tag].Attr("outputType") == "overwrite" {
			for _, member := range g[tag].IDs("features") {
				changes[member] = false
			}
		}
	}
	for _, tag := range tags {
		changes[tag] = true
	}
}
