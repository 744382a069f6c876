package randomgrammar

import (
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

func (m *maker) addStrata() {
	count := 1
	if m.uses[Strata] {
		count = pick(m, 2, 2, 3)
	}
	surface := m.table
	for depth := range count {
		if m.table = surface; depth == 0 && m.uses[Tables] {
			m.table = m.declareLowerTable()
		}
		s := &hcxml.Stratum{Name: fmt.Sprint("stratum", depth+1), Table: m.table.id, IsUnordered: m.chance(0.5)}
		m.addRules(s, count)
		m.addEntries(s, depth)
		m.language.Strata = append(m.language.Strata, s)
	}
	m.table = surface
	m.addPhonology()
}

// addRules gives each stratum fewer where there are several, as the search grows steeply with their number.
func (m *maker) addRules(s *hcxml.Stratum, strata int) {
	newRule := func(inSlot bool) string {
		rule := m.affix(inSlot)
		s.Rules = append(s.Rules, rule)
		return rule.ID
	}
	listed := 2 + m.IntN(2)
	if strata > 1 || m.uses[Templates] || m.uses[Compounds] {
		listed = 1 + m.IntN(2)
	}
	for range listed {
		s.Listed = append(s.Listed, newRule(false))
	}
	for p := 1 / float64(strata); m.use(Compounds, p) && m.counts["compound"] < 2; p = 0.25 {
		rule := m.compound()
		s.Rules, s.Listed = append(s.Rules, rule), slices.Insert(s.Listed, m.IntN(len(s.Listed)+1), rule.ID)
	}
	for p := 1.2 / float64(strata); m.use(Templates, p) && len(s.Templates) < 2; p = 0.3 {
		t := &hcxml.Template{Name: m.newID("template").ID, PartsOfSpeech: m.categories(0.6), IsNonFinal: m.chance(0.3)}
		for range pick(m, 1, 2, 2, 3) - len(s.Templates) {
			slot := &hcxml.Slot{Name: m.newID("slot").ID, IsOptional: m.chance(0.7), Rules: []string{newRule(true)}}
			if m.chance(0.25) {
				slot.Rules = append(slot.Rules, newRule(true))
			}
			t.Slots = append(t.Slots, slot)
		}
		if len(s.Templates) > 0 && (t.Slots == nil || m.chance(0.3)) { // two templates share a slot
			t.Slots = append(t.Slots, pick(m, s.Templates[0].Slots...))
		}
		s.Templates = append(s.Templates, t)
	}
}

func (m *maker) addEntries(s *hcxml.Stratum, depth int) {
	count := 2 + m.IntN(2)
	if depth > 0 {
		count = m.IntN(2)
	}
	for range count {
		s.Entries = append(s.Entries, m.entry(m.rootShape))
	}
	for p := 1.0; depth == 0 && m.use(Guessing, p) && len(s.Entries) < count+3; p = 0.5 {
		s.Entries = append(s.Entries, m.entry(m.guessingShape))
	}
}

func (m *maker) entry(shape func() string) *hcxml.Entry {
	e := &hcxml.Entry{
		Element: m.newID("root"), PartOfSpeech: m.category(), RuleFeatures: m.ruleFeatures(0.7),
		Head: m.headValues(0.4), Foot: m.footValues(0.3), IsPartial: m.use(Partials, 0.3),
	}
	e.MorphemeID = m.morphemeID(e.ID)
	if m.use(Categories, 0.1) {
		e.PartOfSpeech = ""
	}
	if m.use(Families, 0.8) {
		e.Family = m.language.Families[0].ID
	}
	for count := m.allomorphCount(); len(e.Allomorphs) < count; {
		a := &hcxml.Allomorph{Element: m.newID("form"), Shape: shape(), IsBound: m.use(BoundRoots, 0.4), StemName: m.stemName(0.5)}
		a.Required, a.Excluded = m.environments(0.4)
		if len(e.Allomorphs) > 0 && m.chance(0.2) { // so that the two may fluctuate freely
			a.Required, a.Excluded = e.Allomorphs[len(e.Allomorphs)-1].Required, e.Allomorphs[len(e.Allomorphs)-1].Excluded
		}
		e.Allomorphs = append(e.Allomorphs, a)
	}
	return e
}

func (m *maker) allomorphCount() int {
	if m.use(Allomorphs, 0.6) {
		return pick(m, 2, 2, 3)
	}
	return 1
}

func (m *maker) rootShape() string {
	if m.use(RootPatterns, 0.3) {
		return m.spell("C", "CC") + "[" + vowelClass + "]" + m.spell("C", "")
	}
	return m.spell("CV", "CVC", "CVC", "CVC", "VC", "CVCV", "VCV", "CCV", "CVV")
}

func (m *maker) guessingShape() string {
	classes := strings.NewReplacer("C", "["+consonantClass+"]", "V", "["+vowelClass+"]", "X", "["+anyClass+"]")
	return classes.Replace(pick(m, "X*", "X*", "XX*", "CV(C)", "CX*", "X*V", "(C)VC", "CVC*")) + m.spell("", "", "", "C")
}

// morphemeID is such as ROOT1.
func (m *maker) morphemeID(id string) string {
	id = strings.ToUpper(id)
	if m.use(OddIDs, 0.6) {
		return pick(m, "*"+id, "A/"+id, "3 "+id, id+strings.Repeat("o", 75), "a%<"+id, "é"+id, `"\`+id, id+".PL", "same")
	}
	return id
}
