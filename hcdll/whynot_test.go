package hcdll

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
)

// query takes each morph as "morpheme:allomorph".
func query(word string, morphs ...string) string {
	var expect []map[string]string
	for _, morph := range morphs {
		morpheme, allomorph, _ := strings.Cut(morph, ":")
		expect = append(expect, map[string]string{"morpheme": morpheme, "allomorph": allomorph})
	}
	line, _ := json.Marshal(map[string]any{"word": word, "expect": expect})
	return string(line)
}

func askWhyNot(t *testing.T, grammar string, queries []string, flags ...string) (result shimtest.Result, verdicts []contract.Verdict) {
	t.Helper()
	dir := testkit.Dir(t, textfile.Folder{"queries": strings.Join(queries, "\n"), "answers": ""})
	result = shimtest.Run(t, &Engine{}, append([]string{"why-not", grammar, filepath.Join(dir, "queries"), filepath.Join(dir, "answers")}, flags...)...)
	for line := range strings.Lines(testkit.Read(t, dir, "answers")) {
		var answer contract.Explanation
		testkit.Must(t, json.Unmarshal([]byte(line), &answer))
		verdict, err := answer.Verdict()
		testkit.Must(t, err)
		verdicts = append(verdicts, verdict)
	}
	return result, verdicts
}

// The stand-in has no synthesis, as a later build might have none that the bridge knows.
func TestWhyNotSaysUnknownForWhatItCannotSettle(t *testing.T) {
	queries := []string{
		`{"word": "kala", "expect": [ {"morpheme": "FISH", "allomorph": "fishForm", "extra": {"word": "lumi", "id": [7]}} ]}`,
		query("7", "FISH:fishForm"), query("kala", "SNOW:snowForm"), query("kala", "FISH:\"}"), query("kala", "SNOW:fishForm"),
		query("crash", "FISH:fishForm"), query("lumi", "SNOW:snowForm"), `{"word": "kala"}`,
	}
	result, verdicts := askWhyNot(t, toy(t), queries, "--hc", standIn(t))
	result.Want(t, exit.OK)
	var got []string
	for _, v := range verdicts {
		got = append(got, strings.TrimSpace(v.Result+" "+v.Stop.Reason))
	}
	testkit.Equal(t, "answers", got, []string{"accepted", "rejected", "unknown unsupported_build", "unknown unknown_id", "unknown unknown_id",
		"unknown engine_failure", "accepted", "unknown malformed_query"})

	result, verdicts = askWhyNot(t, toy(t), []string{query("slow", "FISH:fishForm")}, "--hc", standIn(t), "--timeout", "200ms")
	result.Want(t, exit.Timeout)
	testkit.Equal(t, "after a hang", verdicts[0].Result, contract.Unknown)
}

func TestWhyNotNamesTheFirstCheckThatFails(t *testing.T) {
	const (
		fish, plural = `{"allomorph":"fishForm","morpheme":"FISH"}`, `{"allomorph":"pluralForm","morpheme":"PL"}`
		pluralOutput = `<PhoneticShape>+s</PhoneticShape></InsertSegments></MorphologicalOutput>`
		afterI       = `<RequiredEnvironments><Environment><LeftEnvironment><PhoneticTemplate><PhoneticSequence><Segment segment="segI"/>` +
			`</PhoneticSequence></PhoneticTemplate></LeftEnvironment></Environment></RequiredEnvironments>`
		number = `</PartsOfSpeech><HeadFeatures><SymbolicFeature id="num"><Name>num</Name><Symbols><Symbol id="sg">sg</Symbol>` +
			`<Symbol id="pl">pl</Symbol></Symbols></SymbolicFeature></HeadFeatures>`
		isPlural = `<FeatureValue feature="num" symbolValues="pl"/>`
		stemName = `<StemNames><StemName id="many" partsOfSpeech="noun"><Name>many</Name><Regions><Region><AssignedHeadFeatures>` + isPlural +
			`</AssignedHeadFeatures></Region></Regions></StemName></StemNames>`
	)
	kalas := query("kalas", "FISH:fishForm", "PL:pluralForm")
	tests := []struct {
		query, want string
		edits       []string
	}{
		{query: kalas, want: `null`},
		{query: query("unkalas", "NEG:negativeForm", "FISH:fishForm", "GEN:genitiveForm"), want: `null`},
		{query: query("kala", "FISH:fishForm", "PL:pluralForm"), want: `{"form":"kalas","hc_reason":"SurfaceFormMismatch","kind":"other_form"}`},
		{query: query("kala", "SNOW:snowForm", "FISH:fishForm"), want: `{"form":"lumikala","hc_reason":"SurfaceFormMismatch","kind":"other_form"}`},
		{query: query("kalas", "PL:pluralForm", "FISH:fishForm"), want: `{"kind":"other_morphs","morphs":[` + fish + "," + plural + `]}`},
		{query: query("kalass", "FISH:fishForm", "GEN:genitiveForm", "PL:pluralForm"), want: `{"hc_reason":"PartialParse","kind":"PartialParse","morphs":[` + plural + `]}`},
		{query: query("kalakala", "FISH:fishForm", "FISH:fishForm"), want: `{"kind":"other_morphs","morphs":[` + fish + `]}`},
		{query: query("s", "PL:pluralForm"), want: `{"kind":"no_root"}`},
		{query: query("lumikalatulo", "SNOW:snowForm", "FISH:fishForm", "COME:comeForm"), want: `{"kind":"MaxStemCount"}`},
		{query: kalas, edits: []string{pluralOutput, pluralOutput + afterI},
			want: `{"environment":{"allomorph_id":"pluralForm"},"hc_reason":"Environments","kind":"environment_unmet","morphs":[` + plural + `]}`},
		{query: query("kala", "FISH:fishForm"), edits: []string{`id="fishForm"`, `id="fishForm" isBound="true"`},
			want: `{"hc_reason":"BoundRoot","kind":"stem_name","morphs":[` + fish + `]}`},
		{query: kalas, edits: []string{`</PartsOfSpeech>`, number + stemName, `id="fishForm"`, `id="fishForm" stemName="many"`},
			want: `{"hc_reason":"RequiredStemName","kind":"stem_name","morphs":[` + fish + `],"stem_name":"many"}`},
		{query: kalas, edits: []string{`</Strata>`, `</Strata><MorphemeCoOccurrenceRules><MorphemeCoOccurrenceRule primaryMorpheme="plural" otherMorphemes="fish"/></MorphemeCoOccurrenceRules>`},
			want: `{"hc_reason":"MorphemeCoOccurrenceRules","kind":"adhoc_prohibition","morphs":[` + plural + "," + fish + `]}`},
		{query: kalas, edits: []string{`</Strata>`, `</Strata><AllomorphCoOccurrenceRules><AllomorphCoOccurrenceRule primaryAllomorph="fishForm" otherAllomorphs="pluralForm"/></AllomorphCoOccurrenceRules>`},
			want: `{"hc_reason":"AllomorphCoOccurrenceRules","kind":"adhoc_prohibition","morphs":[` + fish + "," + plural + `]}`},
		{query: kalas, edits: []string{`</PartsOfSpeech>`, `<PartOfSpeech id="verb"><Name>verb</Name></PartOfSpeech></PartsOfSpeech>`, `id="plural"`, `id="plural" requiredPartsOfSpeech="verb"`},
			want: `{"features":[{"actual":"noun","path":"pos","required":"verb"}],"hc_reason":"RequiredSyntacticFeatureStruct","kind":"feature_clash","morphs":[` + plural + `]}`},
		{query: kalas, edits: []string{`</PartsOfSpeech>`, number, pluralOutput, pluralOutput + `<RequiredHeadFeatures>` + isPlural + `</RequiredHeadFeatures>`},
			want: `{"features":[{"actual":"","path":"head.num","required":"pl"}],"hc_reason":"RequiredSyntacticFeatureStruct","kind":"feature_clash","morphs":[` + plural + `]}`},
		{query: kalas, edits: []string{`</PartsOfSpeech>`, number, `id="plural"`, `id="plural" outputObligatoryFeatures="num"`},
			want: `{"features":[{"actual":"","path":"num","required":"any"}],"hc_reason":"ObligatorySyntacticFeatures","kind":"feature_clash"}`},
		{query: kalas, edits: []string{`<MorphologicalInput>`, `<MorphologicalInput requiredMPRFeatures="strong">`, `</PartsOfSpeech>`,
			`</PartsOfSpeech><MorphologicalPhonologicalRuleFeatures><MorphologicalPhonologicalRuleFeature id="strong">s</MorphologicalPhonologicalRuleFeature></MorphologicalPhonologicalRuleFeatures>`},
			want: `{"features":[{"actual":"","path":"ruleFeatures","required":"strong"}],"hc_reason":"RequiredMprFeatures","kind":"feature_clash","morphs":[` + plural + `]}`},
		// The search cannot put back a stem that a rule has dropped.
		{query: query("s", "FISH:fishForm", "PL:pluralForm"), edits: []string{`<CopyFromInput index="pluralStem"/>`, ""}, want: `{"kind":"lost_by_search"}`},
	}
	for _, variable := range []string{"HC_DLL", "HC_DLL_RELEASED"} {
		t.Run(variable, func(t *testing.T) {
			hc := testkit.Need(t, variable)
			for _, test := range tests {
				result, verdicts := askWhyNot(t, toy(t, test.edits...), []string{test.query}, "--hc", hc)
				result.Want(t, exit.OK)
				for _, v := range verdicts {
					failure, _ := json.Marshal(v.Failure, json.Deterministic(true), json.FormatNilMapAsNull(true))
					testkit.Equal(t, test.query, string(failure)+v.Stop.Note, test.want)
				}
			}
		})
	}
}

func TestWhyNotTakesNoChanceOrderOfMorphsForALoss(t *testing.T) {
	hc := testkit.Need(t, "HC_DLL")
	grammar := toy(t, `morphologicalRules="compound"`, `morphologicalRules="plural negative"`, `morphologicalRules="plural genitive"`, `morphologicalRules="genitive"`,
		`<Slot optional="true" morphologicalRules="negative"><Name>polarity</Name></Slot>`, "",
		`<InsertSegments><PhoneticShape>un+</PhoneticShape></InsertSegments>`, "", `<PhoneticShape>+s<`, `<PhoneticShape>s<`)
	var queries []string
	for range 60 { // the other word makes hc search anew each time
		queries = append(queries, query("kalas", "FISH:fishForm", "NEG:negativeForm", "PL:pluralForm"), query("kala", "FISH:fishForm"))
	}
	result, verdicts := askWhyNot(t, grammar, queries, "--hc", hc)
	result.Want(t, exit.OK)
	testkit.Contains(t, fmt.Sprint(verdicts), "engine_varies")
	testkit.Equal(t, "it is taken for lost", strings.Contains(fmt.Sprint(verdicts), "lost_by_search"), false)
}
