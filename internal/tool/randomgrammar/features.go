package randomgrammar

import (
	"slices"

	"morphshim/internal/hcxml"
)

// This file declares and picks what words carry along: parts of speech, head and foot features, and rule features.
// There are few of each, so that conditions often meet and often clash.

var (
	featureSymbols = map[string][]string{
		"number": {"singular", "plural"}, "person": {"first", "second", "third"}, "tense": {"past", "future"}, footFeature: {"asks", "tells"},
	}
	ruleFeatures = []string{"classA", "classB", "exception"}
)

const (
	footFeature    = "mood"
	complexFeature = "agreement" // holds number and person
)

func (m *maker) symbolic(id string, symbols ...string) *hcxml.Feature {
	f := &hcxml.Feature{Element: hcxml.Element{ID: id}, Name: id}
	for _, symbol := range symbols {
		f.Symbols = append(f.Symbols, &hcxml.Symbol{Element: hcxml.Element{ID: symbol}, Name: symbol})
	}
	if m.use(DefaultSymbols, 0.5) {
		f.Default = pick(m, symbols...)
	}
	return f
}

func (m *maker) declareFeatures() {
	l := m.language
	for _, id := range []string{"noun", "verb"} {
		l.PartsOfSpeech = append(l.PartsOfSpeech, &hcxml.PartOfSpeech{Element: hcxml.Element{ID: id}, Name: id})
	}
	if m.uses[Features] || m.uses[Realizational] {
		for _, id := range []string{"number", "person", "tense"} {
			l.HeadFeatures = append(l.HeadFeatures, m.symbolic(id, featureSymbols[id]...))
		}
		l.HeadFeatures = append(l.HeadFeatures, &hcxml.Feature{Element: hcxml.Element{Tag: hcxml.ComplexFeature, ID: complexFeature}, Name: complexFeature})
		m.features = some(m, []string{"number", "person", "tense", complexFeature}, 1+m.IntN(2))
	}
	if m.use(Features, 0.25) && !m.isForFieldWorks {
		l.FootFeatures = []*hcxml.Feature{m.symbolic(footFeature, featureSymbols[footFeature]...)}
	}
	if m.uses[RuleFeatures] {
		m.declareRuleFeatures()
	}
	for m.uses[StemNames] && len(l.StemNames) < 2 {
		name := &hcxml.StemName{Element: m.newID("stem"), PartsOfSpeech: pick(m, []string{"noun"}, []string{"noun", "verb"})}
		name.Name = name.ID
		for range pick(m, 1, 1, 2) {
			name.Regions = append(name.Regions, &hcxml.Region{Head: m.values(), Foot: m.footValues(0.3)})
		}
		l.StemNames = append(l.StemNames, name)
	}
	if m.uses[Families] {
		l.Families = []*hcxml.Family{{Element: hcxml.Element{ID: "family"}, Name: "family"}}
	}
}

func (m *maker) declareRuleFeatures() {
	system := &hcxml.RuleFeatureSystem{}
	for _, id := range ruleFeatures {
		system.Features = append(system.Features, &hcxml.RuleFeature{Element: hcxml.Element{ID: id}, Name: id})
	}
	switch {
	case m.isForFieldWorks:
		system.Groups = []*hcxml.RuleFeatureGroup{
			{Name: "inflClasses", Features: ruleFeatures[:2]}, {Name: "exceptionFeatures", Features: ruleFeatures[2:], NeedsAll: true},
		}
	case m.chance(0.6):
		system.Groups = []*hcxml.RuleFeatureGroup{{Name: "classes", Features: ruleFeatures[:2], NeedsAll: m.chance(0.4), Appends: m.chance(0.4)}}
	}
	m.language.RuleFeatures = system
}

func (m *maker) value(feature string) *hcxml.FeatureValue {
	if feature == complexFeature {
		v := &hcxml.FeatureValue{Feature: feature}
		for _, inner := range some(m, []string{"number", "person"}, pick(m, 1, 1, 2)) {
			v.Values = append(v.Values, m.value(inner))
		}
		return v
	}
	symbols := featureSymbols[feature]
	return &hcxml.FeatureValue{Feature: feature, Symbols: some(m, symbols, pick(m, 1, 1, len(symbols)-1))}
}

func (m *maker) values() (values []*hcxml.FeatureValue) {
	for _, feature := range some(m, m.features, pick(m, 1, 1, 1, 2)) {
		values = append(values, m.value(feature))
	}
	return values
}

func (m *maker) headValues(p float64) []*hcxml.FeatureValue {
	if !m.use(Features, p) {
		return nil
	}
	return m.values()
}

func (m *maker) footValues(p float64) []*hcxml.FeatureValue {
	if m.language.FootFeatures == nil || !m.chance(p) {
		return nil
	}
	return []*hcxml.FeatureValue{m.value(footFeature)}
}

func (m *maker) obligatory(p float64) []string {
	if !m.use(ObligatoryFeatures, p) {
		return nil
	}
	return []string{pick(m, append(slices.Clip(m.features), "number")...)}
}

func (m *maker) ruleFeatures(p float64) []string {
	if !m.use(RuleFeatures, p) {
		return nil
	}
	return some(m, ruleFeatures, pick(m, 1, 1, 2))
}

func (m *maker) category() string {
	if m.use(Categories, 0.3) {
		return "verb"
	}
	return "noun"
}

// categories are those that something requires.
func (m *maker) categories(p float64) []string {
	if !m.use(Categories, p) {
		return nil
	}
	return pick(m, []string{"noun"}, []string{"noun"}, []string{"verb"}, []string{"noun", "verb"})
}

func (m *maker) stemName(p float64) string {
	if !m.use(StemNames, p) {
		return ""
	}
	return pick(m, m.language.StemNames...).ID
}
