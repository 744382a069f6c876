package hcxml

// Linked is a stratum with a rule in the place of each id. R is the caller's own type for a rule.
type Linked[R any] struct {
	Rules     []R // all that HermitCrab loads
	Listed    []R // those that apply outside templates, in order
	Templates []LinkedTemplate[R]
}

// LinkedTemplate is a template of a Linked stratum.
type LinkedTemplate[R any] struct {
	*Template
	Slots []LinkedSlot[R]
}

// LinkedSlot is one of its slots.
type LinkedSlot[R any] struct {
	Name       string
	Rules      []R
	IsOptional bool // as it is too if none of its rules is loaded
}

// Link follows a stratum's ids as HermitCrab's loader does. That passes over a rule without subrules, and any id
// that names no rule of this stratum. It calls own once for each rule that is loaded, in order.
func Link[R any](s *Stratum, own func(*Rule) R) (linked Linked[R]) {
	loaded, byID := map[string]*Rule{}, map[string]R{}
	for _, rule := range s.Rules {
		if len(rule.Subrules) > 0 {
			loaded[rule.ID] = rule
		}
	}
	for _, rule := range s.Rules {
		if loaded[rule.ID] == rule {
			byID[rule.ID] = own(rule)
			linked.Rules = append(linked.Rules, byID[rule.ID])
		}
	}
	rulesOf := func(ids []string) (rules []R) {
		for _, id := range ids {
			if rule, found := byID[id]; found {
				rules = append(rules, rule)
			}
		}
		return rules
	}
	linked.Listed = rulesOf(s.Listed)
	for _, template := range s.Templates {
		t := LinkedTemplate[R]{Template: template}
		for _, slot := range template.Slots {
			rules := rulesOf(slot.Rules)
			t.Slots = append(t.Slots, LinkedSlot[R]{slot.Name, rules, slot.IsOptional || len(rules) == 0})
		}
		linked.Templates = append(linked.Templates, t)
	}
	return linked
}
