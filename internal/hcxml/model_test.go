package hcxml_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
)

func everyElement(t *testing.T) (text string, document *hcxml.Document) {
	text = strings.ReplaceAll(testkit.Read(t, filepath.Join("testdata", "every-element.xml")), "\r", "")
	document, err := hcxml.Parse("grammar.xml", text)
	testkit.Must(t, err)
	return text, document
}

func written(t *testing.T, model *hcxml.Model) *hcxml.Document {
	t.Helper()
	document, err := model.Document("grammar.xml")
	testkit.Must(t, err)
	grammar, err := document.Grammar()
	testkit.Must(t, err)
	testkit.Equal(t, "faults", len(grammar.Faults), 0)
	return document
}

func TestEveryElementIsWrittenBack(t *testing.T) {
	text, document := everyElement(t)
	testkit.Equal(t, "the file", written(t, document.Model()).Source, text)
}

func TestGrammarHasOnlyWhatIsActive(t *testing.T) {
	_, document := everyElement(t)
	grammar, err := document.Grammar()
	testkit.Must(t, err)
	testkit.Equal(t, "active rules", len(grammar.Language.PhonologicalRules), 1)
	testkit.Equal(t, "all rules", len(document.Model().Languages[0].PhonologicalRules), 2)
	suffix, compound := grammar.Language.Strata[0].Rules[0], grammar.Language.Strata[0].Rules[2]
	testkit.Equal(t, "stated values", []any{suffix.Applications, suffix.IsUnblockable, compound.RequiredPOS}, []any{0, true, []string{"n"}})
	testkit.Equal(t, "defaults", []any{compound.IsUnblockable, compound.Subrules[0].Output.Reduplication}, []any{false, "implicit"})
}

func idsIn(model *hcxml.Model) (ids []string) {
	for _, part := range model.Parts() {
		if part.Field == "" && part.Element.ID != "" {
			ids = append(ids, part.Element.ID)
		}
	}
	return ids
}

func TestNoCutLeavesADanglingReference(t *testing.T) {
	text, document := everyElement(t)
	model := document.Model()
	for _, part := range model.Parts() {
		smaller := model.Without([]hcxml.Cut{part.Cut})
		if smaller == nil {
			continue
		}
		isLabel := part.Field == "Name" || part.Field == "#text" || part.Field == "name"
		if source := written(t, smaller).Source; source == text && !isLabel {
			t.Errorf("cutting %s %s of line %d changes nothing", part.Element.Tag, part.Field, part.Element.Line)
		}
		ids := idsIn(smaller)
		for _, left := range smaller.Parts() {
			if left.IsReference && !slices.Contains(ids, left.Value) {
				t.Errorf("without line %d, line %d still refers to %s", part.Element.Line, left.Element.Line, left.Value)
			}
		}
	}
	testkit.Equal(t, "the model itself", written(t, model).Source, text)
}

func TestAnElementGoesWithWhatItNeeds(t *testing.T) {
	_, document := everyElement(t)
	model := document.Model()
	subrule := model.Languages[0].Strata[0].Rules[1].Subrules[0]
	language := model.Without([]hcxml.Cut{{Element: &subrule.Element}}).Languages[0]
	testkit.Equal(t, "rules", len(language.Strata[0].Rules), 2)
	testkit.Equal(t, "templates", len(language.Strata[0].Templates), 0)
	testkit.Equal(t, "the co-occurrence rule's others", language.MorphemeCoOccurrence[0].Others, []string{"root"})
}

func TestCoOccurrenceHeedsOrderAndDistance(t *testing.T) {
	for adjacency, met := range map[string]string{
		"anywhere":         "abK baK axbK abxK Kab Kba Kxab",
		"somewhereToLeft":  "abK axbK abxK",
		"adjacentToLeft":   "abK",
		"somewhereToRight": "Kab Kxab",
		"adjacentToRight":  "Kab",
	} {
		rule := hcxml.CoOccurrence{IsRequired: true, Others: []string{"a", "b"}, Adjacency: adjacency}
		words := slices.DeleteFunc(strings.Fields("abK baK axbK abxK Kab Kba Kxab aK"), func(word string) bool { return !rule.IsMet("K", strings.Split(word, "")) })
		testkit.Equal(t, adjacency, strings.Join(words, " "), met)
	}
}
