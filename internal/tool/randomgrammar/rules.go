package randomgrammar

import (
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// shapes has the subrules of each kind of affix, as parts and outputs. The parts are patterns for items. Among the
// outputs, a number copies a part, 2>V modifies it into another vowel, ~ inserts an affix, and - may insert one.
var shapes = map[Construct][]string{
	Circumfixes: {"X+ = ~ 1 ~"},
	ZeroAffixes: {"X+ = 1"},
	Infixes: {
		"C X+ = 1 ~ 2", "X+ C = 1 ~ 2", "CV X* = 1 ~ 2", "C* VX* = 1 ~ 2", "C X* C = 1 ~ 2 ~ 3", "X+ VX* = 1 ~ 2", "X VX* = 1 ~ 2", "X* V C* = 1 2 ~ 3",
	},
	Mutation: {
		"X* V X* = 1 2>V 3", "C* V X* = 1 2>V 3", "C X+ = 1>C 2", "X+ V = 1 2>V", "X+ C = 1 2>C ~", "X* V C* = 1 2>V 3 -",
		"C V X* = 1>C 2>V 3", "X+ VC = 1 2>C", "C V X* = 2 1 3 -",
	},
	Truncation: {
		"X+ V = 1", "X+ c = 1", "c X+ = 2", "X+ V = 1 ~", "X+ C = 1 ~", "C? X+ = ~ 2", "C v X+ = 1 3 -", "X+ V C = 1 3 ~", "CV X+ = ~ 2",
	},
	Reduplication: {
		"X+ = 1 - 1", "X* = 1 - 1", "C V X* = 1 2 - 1 2 3", "CV X* = 1 - 1 2", "C?V X* = 1 - 1 2", "C X+ = 1 ~ 1 2", "X* VC = 1 2 - 2",
		"X* CV = 1 2 - 2", "C V X* = 1 2>V - 1 2 3", "C X+ = 1 2 ~ 2", "X+ C X* = 1 2 2 3", "C V X+ = 1 2 1 3", "C X+ = 2 ~ 1 ~ 2",
	},
	InsertedClasses: {"X* V C* = 1 2 3 +V", "C* V X* = +V 1 2 3", "X+ C = 1 2 - +C", "C X+ = +C - 1 2"},
}

var kindsOfAffix = list{Circumfixes, ZeroAffixes, Infixes, Mutation, Truncation, Reduplication, InsertedClasses}

func (m *maker) affix(inSlot bool) *hcxml.Rule {
	r := &hcxml.Rule{
		Element: m.newID("rule"), Applications: 1, IsUnblockable: m.use(Families, 0.2),
		RequiredHead: m.headValues(0.3), RequiredFoot: m.footValues(0.3),
	}
	r.Name, r.MorphemeID = r.ID, m.morphemeID(r.ID)
	choices := m.shapesOfAffix()
	for range m.allomorphCount() {
		r.Subrules = append(r.Subrules, m.subrule(pick(m, choices...)))
	}
	if m.use(Realizational, 0.6) && (inSlot || m.chance(0.6)) {
		r.Tag = hcxml.RealizationalRule
		if m.chance(0.8) {
			r.Realizes = m.values()
		}
		return r
	}
	r.RequiredPOS, r.OutputHead, r.OutputFoot = m.categories(0.6), m.headValues(0.55), m.footValues(0.4)
	r.IsPartial, r.StemName, r.Obligatory = m.use(Partials, 0.4), m.stemName(0.2), m.obligatory(0.4)
	if m.use(Categories, 0.5) && (!inSlot || m.chance(0.2)) {
		r.OutputPOS = pick(m, "noun", "verb")
	}
	if m.use(Repeats, 0.5) && !m.isForFieldWorks {
		r.Applications = pick(m, 2, 2, 2, 2, 0)
	}
	return r
}

// shapesOfAffix gives the subrules of one rule mostly one kind. Only two rules change their stems, as each doubles the search.
func (m *maker) shapesOfAffix() []string {
	const prefix, suffix = "X+ = ~ 1", "X+ = 1 ~"
	for _, at := range m.Perm(len(kindsOfAffix)) {
		if kind := kindsOfAffix[at]; m.use(kind, 0.5) && m.counts[string(kind)] < 2 {
			m.counts[string(kind)]++
			return append(some(m, shapes[kind], 2), pick(m, append(some(m, shapes[kind], 3), suffix)...))
		}
	}
	return []string{pick(m, prefix, suffix, suffix)}
}

func (m *maker) subrule(shape string) *hcxml.Subrule {
	s := &hcxml.Subrule{Element: m.newID("affix"), Head: m.headValues(0.2), Foot: m.footValues(0.1)}
	patterns, outputs, _ := strings.Cut(shape, " = ")
	s.Input = hcxml.Input{Parts: m.parts(patterns), RequiredRuleFeatures: m.ruleFeatures(0.35), ExcludedRuleFeatures: m.ruleFeatures(0.25)}
	s.Output.RuleFeatures = m.ruleFeatures(0.35)
	if m.use(Circumfixes, 0.15) && patterns != "X+" {
		outputs = "~ " + outputs + " ~"
	}
	fields := strings.Fields(outputs)
	for i, output := range fields {
		if action := m.action(s, output, i > 0, i < len(fields)-1); action != nil {
			s.Output.Actions = append(s.Output.Actions, action)
		}
	}
	if isReduplication(s) {
		s.Output.Reduplication = pick(m, "implicit", "prefix", "suffix")
	}
	if !isZero(s) {
		s.Required, s.Excluded = m.environments(0.4)
	}
	return s
}

func (m *maker) parts(patterns string) (parts []*hcxml.Sequence) {
	if patterns == "X+" && m.use(StemPatterns, 0.5) {
		patterns = pick(m, "xX*", "X*x", "X*x", "X*xx", "X2X2", "X*vC*")
	}
	var items [][]*hcxml.Item
	for pattern := range strings.FieldsSeq(patterns) {
		items = append(items, m.items(pattern))
	}
	m.passingNulls(items)
	for _, part := range items {
		parts = append(parts, &hcxml.Sequence{Element: m.newID("part"), Items: part})
	}
	return parts
}

// action makes one output, which may have others before and after it. It is nil for an affix that is left out.
func (m *maker) action(s *hcxml.Subrule, output string, isAfter, isBefore bool) *hcxml.Action {
	kind := output[len(output)-1]
	switch {
	case output == "~" || output == "-":
		text := ""
		if output == "~" || m.chance(0.4) {
			text = m.affixShape()
		}
		if isAfter && m.use(Boundaries, 0.6) {
			text = "+" + text
		}
		if isBefore && m.use(Boundaries, 0.6) && text != "+" {
			text += "+"
		}
		return insertion(text)
	case output[0] == '+':
		class := m.agreeing(s, kind, pick(m, m.item(kind), inClass(m.letterOf(kind).name)))
		return &hcxml.Action{Element: hcxml.Element{Tag: hcxml.InsertSimpleContext}, Context: class}
	}
	action := &hcxml.Action{Element: hcxml.Element{Tag: hcxml.CopyFromInput}, Part: s.Input.Parts[output[0]-'1'].ID}
	if len(output) > 1 {
		action.Tag, action.Context = hcxml.ModifyFromInput, m.agreeing(s, kind, m.changeOf(kind))
	}
	return action
}

func (m *maker) affixShape() string {
	if m.use(NullAffixes, 0.35) && m.counts[nullBoundary] < 2 {
		m.counts[nullBoundary]++
		return nullSpelling
	}
	return m.spell("C", "V", "CV", "VC", "CV", "VC")
}

func insertion(text string) *hcxml.Action {
	if text == "" {
		return nil
	}
	return &hcxml.Action{Element: hcxml.Element{Tag: hcxml.InsertSegments}, Shape: text}
}

// agreeing may put, in place of an output's class, a C or V that takes features from such a segment of the input.
func (m *maker) agreeing(s *hcxml.Subrule, kind byte, plain *hcxml.Item) *hcxml.Item {
	target := m.item(kind)
	for _, part := range s.Input.Parts {
		at := slices.IndexFunc(part.Items, func(item *hcxml.Item) bool { return item.Class == target.Class })
		if at >= 0 && s.Variables == nil && m.use(AlphaVariables, 0.8) {
			s.Variables = m.agreeAll(part.Items[at], target)
			return target
		}
	}
	return plain
}

func (m *maker) compound() *hcxml.Rule {
	r := &hcxml.Rule{
		Element: m.newID("compound"), Applications: 1, IsUnblockable: m.use(Families, 0.2), Obligatory: m.obligatory(0.4),
		RequiredPOS: m.categories(0.5), RequiredHead: m.headValues(0.3), RequiredFoot: m.footValues(0.2), HeadRuleFeatures: m.ruleFeatures(0.4),
		NonHeadPOS: m.categories(0.5), NonHeadHead: m.headValues(0.3), NonHeadFoot: m.footValues(0.2), NonHeadRuleFeatures: m.ruleFeatures(0.4),
		OutputHead: m.headValues(0.4), OutputFoot: m.footValues(0.3), OutputRuleFeatures: m.ruleFeatures(0.5),
	}
	r.Tag, r.Name = hcxml.CompoundingRule, r.ID
	if m.use(Categories, 0.4) {
		r.OutputPOS = pick(m, "noun", "verb")
	}
	if m.use(Repeats, 0.9) {
		r.Applications = 2
	}
	for range pick(m, 1, 1, 1, 2) {
		r.Subrules = append(r.Subrules, m.compoundSubrule())
	}
	return r
}

func (m *maker) compoundSubrule() *hcxml.Subrule {
	s := &hcxml.Subrule{
		Input:   hcxml.Input{Parts: m.parts("X+"), RequiredRuleFeatures: m.ruleFeatures(0.2), ExcludedRuleFeatures: m.ruleFeatures(0.2)},
		NonHead: m.parts("X+"), Output: hcxml.Output{RuleFeatures: m.ruleFeatures(0.3)},
	}
	link := m.spell("", "", "", "V", "C")
	if m.use(Boundaries, 0.7) {
		link += "+"
	}
	actions := []*hcxml.Action{{Part: s.Input.Parts[0].ID}, insertion(link), {Part: s.NonHead[0].ID}}
	if m.chance(0.5) {
		slices.Reverse(actions)
	}
	s.Output.Actions = slices.DeleteFunc(actions, func(a *hcxml.Action) bool { return a == nil })
	return s
}
