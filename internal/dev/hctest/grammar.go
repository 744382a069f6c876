package hctest

import (
	"slices"
	"strings"
	"testing"

	"morphshim/internal/hcxml"
)

// Language is a grammar that a test may change.
type Language struct{ *hcxml.Language }

// Edit is such a change.
type Edit = func(Language)

// Grammar has a copy of the strata. Beside Consonant, Vowel and Any, it has a class such as Onlya for each letter.
func Grammar(strata ...*hcxml.Stratum) Language {
	letters, sound := strings.Fields("a i k t s h sh"), Feature("sound")
	class := func(id string, letters ...string) *hcxml.NaturalClass {
		c := &hcxml.NaturalClass{Element: ID(id, hcxml.SegmentClass), Name: id}
		for _, letter := range letters {
			c.Members = append(c.Members, &hcxml.Item{Element: ID("", hcxml.Segment), Character: "letter-" + letter})
		}
		return c
	}
	table := &hcxml.TableDefinition{Element: ID("table"), Boundaries: []*hcxml.CharacterDefinition{
		{Element: ID("plus"), Spellings: []string{"+"}}, {Element: ID("null"), Spellings: []string{"^0", "∅"}},
	}}
	g := Language{&hcxml.Language{
		PartsOfSpeech:  []*hcxml.PartOfSpeech{{Element: ID("N")}, {Element: ID("V")}, {Element: ID("A")}},
		FeatureSystems: []*hcxml.FeatureSystem{{Features: []*hcxml.Feature{sound}}},
		HeadFeatures:   []*hcxml.Feature{Feature("num", "sg", "pl"), Feature("tense", "past", "future")},
		Classes:        []*hcxml.NaturalClass{{Element: ID("Any", hcxml.FeatureClass), Name: "n"}, class("Vowel", letters[:2]...), class("Consonant", letters[2:]...)},
		Tables:         []*hcxml.TableDefinition{table}, Strata: strata,
	}}
	for _, letter := range letters {
		sound.Symbols = append(sound.Symbols, &hcxml.Symbol{Element: ID("sound-" + letter)})
		table.Segments = append(table.Segments, &hcxml.CharacterDefinition{Element: ID("letter-" + letter), Spellings: []string{letter}, Values: Values("sound", "sound-"+letter)})
		g.Classes = append(g.Classes, class("Only"+letter, letter))
	}
	return Language{g.document().Model().Languages[0]}
}

// With makes the edits, and returns the grammar.
func (g Language) With(edits ...Edit) Language {
	for _, edit := range edits {
		edit(g)
	}
	return g
}

// Rule finds one of the first stratum's by its id.
func (g Language) Rule(id string) *hcxml.Rule {
	return g.Strata[0].Rules[slices.IndexFunc(g.Strata[0].Rules, func(r *hcxml.Rule) bool { return r.ID == id })]
}

// Root finds one of the first stratum's by its id.
func (g Language) Root(id string) *hcxml.Entry {
	return g.Strata[0].Entries[slices.IndexFunc(g.Strata[0].Entries, func(e *hcxml.Entry) bool { return e.ID == id })]
}

// Template is the first stratum's.
func (g Language) Template() *hcxml.Template { return g.Strata[0].Templates[0] }

// Linear orders the first stratum's rules.
func Linear(g Language) { g.Strata[0].IsUnordered = false }

// RequiredSlot is for the first one.
func RequiredSlot(g Language) { g.Template().Slots[0].IsOptional = false }

// InFamily puts roots in one.
func InFamily(roots ...string) Edit {
	return func(g Language) {
		g.Families = []*hcxml.Family{{Element: ID("f"), Name: "f"}}
		for _, root := range roots {
			g.Root(root).Family = "f"
		}
	}
}

// RuleFeatures declares some, with their groups.
func RuleFeatures(ids []string, groups ...*hcxml.RuleFeatureGroup) Edit {
	return func(g Language) {
		g.RuleFeatures = &hcxml.RuleFeatureSystem{Groups: groups}
		for _, id := range ids {
			g.RuleFeatures.Features = append(g.RuleFeatures.Features, &hcxml.RuleFeature{Element: ID(id), Name: id})
		}
	}
}

// CoOccurs adds a rule on morphemes.
func CoOccurs(isRequired bool, primary, adjacency string, others ...string) Edit {
	return func(g Language) {
		g.MorphemeCoOccurrence = append(g.MorphemeCoOccurrence, &hcxml.CoOccurrence{IsRequired: isRequired, Primary: primary, Adjacency: adjacency, Others: others})
	}
}

func (g Language) document() *hcxml.Document {
	document, err := (&hcxml.Model{HasDoctype: true, Languages: []*hcxml.Language{g.Language}}).Document("grammar.xml")
	if err != nil {
		panic(err)
	}
	return document
}

// XML is the grammar's file.
func (g Language) XML() string { return g.document().Source }

// Load reads the grammar as a shim would.
func (g Language) Load(t testing.TB) *hcxml.Grammar {
	t.Helper()
	return Load(t, g.XML())
}

// Load reads a grammar's file.
func Load(t testing.TB, text string) *hcxml.Grammar {
	t.Helper()
	document, err := hcxml.Parse("grammar.xml", text)
	if err != nil {
		t.Fatal(err)
	}
	grammar, err := document.Grammar()
	if err != nil {
		t.Fatal(err)
	}
	return grammar
}
