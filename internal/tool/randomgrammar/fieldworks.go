package randomgrammar

import (
	"slices"

	"morphshim/internal/hcxml"
)

// notInFieldWorks are the constructs that FieldWorks never exports.
var notInFieldWorks = list{Families, Realizational, ObligatoryFeatures, DefaultSymbols, Tables}

// keepToFieldWorks takes out what FieldWorks does export, but not in that place.
func keepToFieldWorks(l *hcxml.Language) {
	for _, rule := range slices.Concat(l.MorphemeCoOccurrence, l.AllomorphCoOccurrence) {
		rule.IsRequired = false
	}
	for _, s := range l.Strata {
		s.IsUnordered = true
		for _, e := range s.Entries {
			e.RuleFeatures = withOneClass(e.RuleFeatures)
			if e.IsPartial {
				e.PartOfSpeech = ""
			}
			for _, a := range e.Allomorphs {
				a.Excluded = nil
			}
		}
		for _, r := range s.Rules {
			keepRuleToFieldWorks(r, !slices.Contains(s.Listed, r.ID))
		}
	}
	for _, r := range l.PhonologicalRules {
		for _, s := range r.Subrules {
			s.ExcludedRuleFeatures = nil
		}
	}
}

func keepRuleToFieldWorks(r *hcxml.Rule, inSlot bool) {
	switch {
	case inSlot:
		r.OutputPOS, r.OutputHead, r.StemName, r.IsPartial = "", nil, "", false
	case r.Tag == hcxml.CompoundingRule:
		r.RequiredHead, r.NonHeadHead, r.OutputHead, r.OutputRuleFeatures = nil, nil, nil, nil
		r.Subrules[0].Input.RequiredRuleFeatures = nil
	case r.IsPartial:
		r.OutputPOS = ""
	}
	for _, s := range r.Subrules {
		s.Excluded, s.Output.RuleFeatures = nil, withOneClass(s.Output.RuleFeatures)
		if inSlot {
			s.Output.RuleFeatures = nil
		} else {
			s.Input.RequiredRuleFeatures, s.Input.ExcludedRuleFeatures = r.Subrules[0].Input.RequiredRuleFeatures, nil
		}
		// What a lone affix needs of its stem, FieldWorks puts into the stem's pattern.
		s.Required = slices.DeleteFunc(slices.Clone(s.Required), func(e *hcxml.Environment) bool {
			switch outline(s) {
			case "ipi":
				return false
			case "pi":
				return e.Left != nil
			case "ip":
				return e.Right != nil
			}
			return true
		})
		if len(s.Required) == 0 {
			s.Required = nil
		}
	}
}

// withOneClass leaves out the second of two inflection classes.
func withOneClass(ids []string) []string {
	if slices.Equal(ids, ruleFeatures[:2]) {
		return ids[:1]
	}
	return ids
}
