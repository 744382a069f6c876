package randomgrammar

import (
	"slices"

	"morphshim/internal/hcxml"
)

// addPhonology adds a rule of each kind that the grammar uses, and sometimes a second, which may feed or bleed the first.
func (m *maker) addPhonology() {
	var kinds []Construct
	for _, kind := range (list{FeatureChanges, Deletion, Epenthesis, Coalescence, Splitting, Metathesis}) {
		if m.uses[kind] {
			kinds = append(kinds, kind)
		}
		if m.use(kind, 0.3) && (kind == FeatureChanges || kind == Metathesis) {
			kinds = append(kinds, kind)
		}
	}
	for _, at := range m.Perm(len(kinds)) {
		var r *hcxml.PhonologicalRule
		if kinds[at] == Metathesis {
			r = m.metathesis()
		} else {
			r = m.rewrite(kinds[at])
		}
		r.ID = m.newID("sound").ID
		r.Name = r.ID
		m.language.PhonologicalRules = append(m.language.PhonologicalRules, r)
		s := pick(m, m.language.Strata...)
		s.PhonologicalRules = append(s.PhonologicalRules, r.ID)
	}
}

// targets are items for a rule's input, in which hc takes no shape.
func (m *maker) targets(pattern string) []*hcxml.Item {
	for {
		if items := m.items(pattern); !slices.ContainsFunc(items, func(item *hcxml.Item) bool { return item.Tag == hcxml.Segments }) {
			return items
		}
	}
}

func (m *maker) rewrite(kind Construct) *hcxml.PhonologicalRule {
	r := &hcxml.PhonologicalRule{Input: &hcxml.Sequence{}}
	if m.use(RuleDirections, 0.9) {
		r.Order = pick(m, hcxml.RightToLeft, hcxml.Simultaneous)
	}
	// A rule that removes segments is undone at every place where it might have, so it takes only narrow ones.
	var in, out string
	switch kind {
	case FeatureChanges:
		in = pick(m, "C", "V", "C", "V", "c", "v", "CV", "Vc")
		out = in
	case Deletion:
		in = pick(m, "c", "v", "v", "V", "cv")
	case Epenthesis:
		out = pick(m, "v", "v", "c", "cv")
	case Coalescence:
		in = pick(m, "vV", "Cc", "vc")
		out = in[:1]
	case Splitting:
		in = pick(m, "v", "c")
		out = in + pick(m, "v", "c")
	}
	r.Input.Items = m.targets(in)
	for range pick(m, 1, 1, 1, 2) {
		r.Subrules = append(r.Subrules, m.rewriteSubrule(r, kind, out))
	}
	return r
}

func (m *maker) rewriteSubrule(r *hcxml.PhonologicalRule, kind Construct, outputs string) *hcxml.RewriteSubrule {
	s := &hcxml.RewriteSubrule{Output: &hcxml.Sequence{}}
	var kindOfOutput byte
	for _, sign := range []byte(outputs) {
		kindOfOutput = sign &^ ('a' - 'A')
		item := m.segment(m.letterOf(kindOfOutput))
		if kind == FeatureChanges && m.chance(0.7) {
			item = m.changeOf(kindOfOutput)
		}
		s.Output.Items = append(s.Output.Items, item)
	}
	switch {
	case kind == Epenthesis: // between two of the other kind, or it would feed itself
		other := "C"
		if outputs == "c" {
			other = "V"
		}
		s.Environment = &hcxml.Environment{Left: m.side(true, pick(m, other, other, other, "")), Right: m.side(false, pick(m, other, other, other, ""))}
	case kind == Deletion && m.chance(0.6):
		s.Environment = m.environment(true, true)
	case kind == Deletion || m.chance(0.85):
		s.Environment = m.anyEnvironment()
	}
	if len(outputs) == 1 && r.Variables == nil && m.use(AlphaVariables, 0.8) {
		m.assimilate(r, s, kindOfOutput)
	}
	if m.uses[RuleConditions] {
		s.PartsOfSpeech, s.RequiredRuleFeatures, s.ExcludedRuleFeatures = m.categories(0.6), m.ruleFeatures(0.5), m.ruleFeatures(0.4)
	}
	return s
}

// assimilate makes the output take features from the nearest C or V on one side.
func (m *maker) assimilate(r *hcxml.PhonologicalRule, s *hcxml.RewriteSubrule, kind byte) {
	pattern := map[byte]string{'V': "C*V", 'C': pick(m, "C", "V*C")}[kind]
	if len(r.Input.Items) == 0 {
		pattern = map[byte]string{'V': "CV", 'C': "VC"}[kind]
	}
	isLeft := m.chance(0.6)
	side := m.side(isLeft, pattern)
	source := side.Sequence.Items[len(side.Sequence.Items)-1]
	if s.Environment == nil || len(r.Input.Items) > 0 {
		s.Environment = &hcxml.Environment{}
	}
	if isLeft {
		s.Environment.Left, source = side, side.Sequence.Items[0]
	} else {
		s.Environment.Right = side
	}
	s.Output.Items[0] = m.item(kind)
	r.Variables = m.agreeAll(source, s.Output.Items[0])
}

func (m *maker) metathesis() *hcxml.PhonologicalRule {
	r := &hcxml.PhonologicalRule{Element: hcxml.Element{Tag: hcxml.MetathesisRule}}
	if m.use(RuleDirections, 0.9) {
		r.Order = hcxml.RightToLeft
	}
	items := m.targets(pick(m, "cC", "Cc", "vC", "Cv", "cV", "vV", "CV"))
	items[0].ID, items[1].ID = m.newID("switch").ID, m.newID("switch").ID
	r.LeftSwitch, r.RightSwitch = items[1].ID, items[0].ID
	if m.chance(0.1) && !m.isForFieldWorks {
		r.LeftSwitch, r.RightSwitch = r.RightSwitch, r.LeftSwitch
	}
	if m.use(Boundaries, 0.3) {
		items = slices.Insert(items, 1, m.boundary(plusBoundary))
	} else if m.chance(0.15) {
		items = slices.Insert(items, 1, m.targets("x")...)
	}
	items = slices.Concat(m.targets(pick(m, "", "", "x")), items, m.targets(pick(m, "", "", "x")))
	r.Pattern = &hcxml.Pattern{AtStart: m.chance(0.1), AtEnd: m.chance(0.15), Sequence: hcxml.Sequence{Items: items}}
	return r
}
