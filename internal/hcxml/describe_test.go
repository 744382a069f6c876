package hcxml_test

import (
	"strings"
	"testing"

	"morphshim/internal/contract"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
)

func TestHomographsKeepTheirNamesWhenAnExportReordersThem(t *testing.T) {
	rule := func(id, features, values string) string {
		return `<MorphologicalRule id="` + id + `"><Name>null</Name><MorphologicalSubrules><MorphologicalSubrule id="s` + id + `">` +
			`<MorphologicalInput excludedMPRFeatures="` + features + `"/></MorphologicalSubrule></MorphologicalSubrules>` +
			`<OutputHeadFeatures>` + values + `</OutputHeadFeatures></MorphologicalRule>`
	}
	describe := func(slots string, rules ...string) []contract.Morpheme {
		document, err := hcxml.Parse("g", `<HermitCrabInput><Language><Strata><Stratum><MorphologicalRuleDefinitions>`+strings.Join(rules, "")+
			`</MorphologicalRuleDefinitions><AffixTemplates><AffixTemplate>`+slots+`</AffixTemplate></AffixTemplates></Stratum></Strata></Language></HermitCrabInput>`)
		testkit.Must(t, err)
		return document.Describe()
	}
	const x, y = `<FeatureValue feature="x"/>`, `<FeatureValue feature="y"/>`
	slot := func(name, id string) string {
		return `<Slot morphologicalRules="` + id + `"><Name>` + name + `</Name></Slot>`
	}
	old := describe(slot("inner", "r3")+slot("outer", "r4"), rule("r1", "a b", x+y), rule("r2", "a c", x+y), rule("r3", "d", ""), rule("r4", "d", ""))
	edited := describe(slot("inner", "r2")+slot("outer", "r1"), rule("r1", "d", ""), rule("r2", "d", ""), rule("r3", "c a", y+x), rule("r4", "b a", y+x))
	testkit.Equal(t, "the new names", contract.NameAlike([2][]contract.Morpheme{old, edited})[1], []string{"null#4", "null#3", "null#2", "null"})
}
