package grammar

import "morphshim/internal/hcxml"

// refuseForeign refuses what the model has no place for, and the kinds of element that XAmple has nothing for.
// What HermitCrab itself ignores, such as subcategorization, is ignored here too, which is exact.
func (r *reader) refuseForeign(source *hcxml.Grammar) {
	for _, fault := range source.Faults {
		r.refused.Add(fault.At, "%s", fault.Text)
	}
	for _, rule := range source.Language.PhonologicalRules {
		r.refused.Add(&rule.Element, "XAmple has no phonological rules")
	}
	if system := source.Language.RuleFeatures; system != nil {
		for _, group := range system.Groups {
			for _, id := range r.readTags(&group.Element, group.Features) {
				if r.TagGroups[id] != nil && r.TagGroups[id] != group {
					r.refused.Add(&group.Element, "the rule feature %q is in two groups", id)
				}
			}
		}
	}
}

func (r *reader) refuseVariables(at *hcxml.Element) {
	r.refused.Add(at, "alpha variables tie one segment's features to another's")
}

// resolve looks an id up, and refuses one that names nothing active.
func resolve[T any](r *reader, known map[string]T, at *hcxml.Element, id string) (T, bool) {
	found, ok := known[id]
	if !ok {
		r.refused.Add(at, "%q names nothing active of the right kind", id)
	}
	return found, ok
}
