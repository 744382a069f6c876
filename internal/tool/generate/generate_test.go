package generate

import (
	"slices"
	"strings"
	"testing"

	"morphshim/internal/contract"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
)

// grammarWith has the roots kat, pan and mak, a suffix +ta, and one phonological rule.
func grammarWith(t *testing.T, rule string) *hcxml.Grammar {
	var segments, entries strings.Builder
	for _, letter := range strings.Split("aikmnpt", "") {
		segments.WriteString(`<SegmentDefinition id="` + letter + `"><Representations><Representation>` + letter + `</Representation></Representations></SegmentDefinition>`)
	}
	for _, root := range []string{"kat", "pan", "mak"} {
		entries.WriteString(`<LexicalEntry id="` + root + `"><Allomorphs><Allomorph id="a` + root + `"><PhoneticShape>` + root +
			`</PhoneticShape></Allomorph></Allomorphs><MorphemeId>` + root + `</MorphemeId></LexicalEntry>`)
	}
	document, err := hcxml.Parse("grammar.xml", `<HermitCrabInput><Language><CharacterDefinitionTable id="table">
<SegmentDefinitions>`+segments.String()+`</SegmentDefinitions>
<BoundaryDefinitions><BoundaryDefinition id="plus"><Representations><Representation>+</Representation></Representations></BoundaryDefinition></BoundaryDefinitions>
</CharacterDefinitionTable>
<NaturalClasses><FeatureNaturalClass id="any"/></NaturalClasses>
<PhonologicalRuleDefinitions>`+rule+`</PhonologicalRuleDefinitions>
<Strata><Stratum characterDefinitionTable="table" morphologicalRules="past" phonologicalRules="rule">
<MorphologicalRuleDefinitions><MorphologicalRule id="past"><MorphologicalSubrules><MorphologicalSubrule id="ta">
<MorphologicalInput><PhoneticSequence id="stem"><OptionalSegmentSequence min="1" max="-1"><SimpleContext naturalClass="any"/></OptionalSegmentSequence></PhoneticSequence></MorphologicalInput>
<MorphologicalOutput><CopyFromInput index="stem"/><InsertSegments><PhoneticShape>+ta</PhoneticShape></InsertSegments></MorphologicalOutput>
</MorphologicalSubrule></MorphologicalSubrules><MorphemeId>PAST</MorphemeId></MorphologicalRule></MorphologicalRuleDefinitions>
<LexicalEntries>`+entries.String()+`</LexicalEntries></Stratum></Strata></Language></HermitCrabInput>`)
	testkit.Must(t, err)
	grammar, err := document.Grammar()
	testkit.Must(t, err)
	return grammar
}

// rewriteRule takes a letter or nothing for each of its parts.
func rewriteRule(from, to, left, right string) string {
	sequence := func(letter string) string {
		if letter == "" {
			return "<PhoneticSequence/>"
		}
		return `<PhoneticSequence><Segment segment="` + letter + `"/></PhoneticSequence>`
	}
	return `<PhonologicalRule id="rule"><PhoneticInput>` + sequence(from) + `</PhoneticInput><PhonologicalSubrules><PhonologicalSubrule>
<PhoneticOutput>` + sequence(to) + `</PhoneticOutput><Environment><LeftEnvironment><PhoneticTemplate>` + sequence(left) + `</PhoneticTemplate></LeftEnvironment>
<RightEnvironment><PhoneticTemplate>` + sequence(right) + `</PhoneticTemplate></RightEnvironment></Environment></PhonologicalSubrule></PhonologicalSubrules></PhonologicalRule>`
}

func TestWordsFollowThePhonologyAndNearMissesLeaveItOut(t *testing.T) {
	const metathesis = `<MetathesisRule id="rule" leftSwitch="second" rightSwitch="first"><StructuralDescription><PhoneticTemplate><PhoneticSequence>
<Segment id="first" segment="k"/><Segment id="second" segment="t"/></PhoneticSequence></PhoneticTemplate></StructuralDescription></MetathesisRule>`
	for rule, want := range map[string][2]string{
		rewriteRule("t", "n", "n", ""): {"panna", "panta"},
		rewriteRule("", "i", "t", "t"): {"katita", "katta"},
		rewriteRule("k", "", "", "t"):  {"mata", "makta"},
		metathesis:                     {"matka", "makta"},
	} {
		words := New(grammarWith(t, rule), 1).Guess(80)
		const wellFormed = 6
		if !slices.Contains(words[:wellFormed], want[0]) || !slices.Contains(words[wellFormed:], want[1]) {
			t.Errorf("want %s, and later %s, in %q", want[0], want[1], words)
		}
	}
}

func TestCoverageIsByTheReferencesAnswers(t *testing.T) {
	g := New(grammarWith(t, ""), 1)
	_, err := g.Run(30, func([]string) (map[string]contract.Row, error) {
		return map[string]contract.Row{"kat": {Status: contract.OK, Signature: "kat|kat"}, "panta": {Status: contract.OK, Signature: "pan+PAST|panta"}}, nil
	})
	testkit.Must(t, err)
	c := g.Coverage()
	testkit.Equal(t, "parsed, reached and all morphemes", []int{c.Parsed, c.Reached, c.Morphemes}, []int{2, 3, 4})
	testkit.Equal(t, "unreached", c.Unreached, []string{"entry mak"})
}
