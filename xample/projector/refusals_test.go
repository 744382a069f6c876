package projector

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/base/exit"
	hc "morphshim/internal/dev/hctest"
	"morphshim/internal/dev/testkit"
)

// rules is a grammar with the root kat, whose stratum lists the rules in listed and has a slot for each in slots.
func rules(listed, slots string, definitions ...string) string {
	return hc.Grammar(hc.Stratum(listed, strings.Join(definitions, ""), slots, "kat"))
}

func one(specs ...string) string { return rules("S", "", hc.Rule("S", "", specs...)) }

func edit(oldAndNew ...string) string { return hc.Edit(one("~i"), oldAndNew...) }

// withRoot puts XML into the entry of kat.
func withRoot(xml string) string { return edit("<MorphemeId>kat", xml+"<MorphemeId>kat") }

func repeated(count int, item func(i int) string) (items []string) {
	for i := range count {
		items = append(items, item(i))
	}
	return items
}

// realizational turns the grammar's first rule into one that realizes the past tense.
func realizational(grammar string) string {
	return hc.Edit(grammar, "<MorphologicalRule ", "<RealizationalRule ", "</MorphologicalRule>", "</RealizationalRule>",
		"</MorphologicalSubrules>", "</MorphologicalSubrules>"+hc.Wrap("RealizationalFeatures", hc.Value("tense", "past")))
}

func inFamily(grammar string, roots ...string) string {
	for _, root := range roots {
		grammar = hc.Edit(grammar, hc.Attr("id", root), hc.Attr("id", root)+` family="f"`)
	}
	return hc.Edit(grammar, "<Strata>", `<Families><Family id="f">f</Family></Families><Strata>`)
}

func withCoOccurrence(grammar string, rules ...string) string {
	return hc.Edit(grammar, "</Strata>", "</Strata>"+hc.Wrap("MorphemeCoOccurrenceRules", rules...))
}

func coOccurs(primary, adjacency, others string) string {
	return hc.Tag("MorphemeCoOccurrenceRule", hc.Attr("primaryMorpheme", primary)+hc.Attr("adjacency", adjacency)+hc.Attr("otherMorphemes", others))
}

func withTags(grammar string, count int, groups string) string {
	tags := repeated(count, func(i int) string {
		return hc.Tag("MorphologicalPhonologicalRuleFeature", hc.Attr("id", fmt.Sprint("m", i)))
	})
	return hc.Edit(grammar, "<Strata>", hc.Wrap("MorphologicalPhonologicalRuleFeatures", strings.Join(tags, ""), groups)+"<Strata>")
}

// refusedAsRead gives a part of each message and a grammar that earns it.
func refusedAsRead() [][2]string {
	group := `<MorphologicalPhonologicalRuleFeatureGroup features="m0"/>`
	return [][2]string{
		{"no phonological rules", edit("<Strata>", `<PhonologicalRuleDefinitions><PhonologicalRule id="p"/></PhonologicalRuleDefinitions><Strata>`)},
		{"alpha variables", edit("<MorphologicalInput>", "<VariableFeatures/><MorphologicalInput>")},
		{"the same id", edit(`id="S1"`, `id="katForm"`)},
		{"the same id", hc.Edit(rules("C", "", hc.Compound("C", "1 2")), `id="C2"`, `id="C1"`, "</HeadM", `<PhoneticSequence id="C1"/></HeadM`)},
		{"unknown attribute tone", edit("<Stratum ", `<Stratum tone="high" `)},
		{`unknown value "free"`, edit(`"unordered"`, `"free"`)},
		{"<Tone>: unknown element", withRoot("<Tone/>")},
		{"a second one", withRoot("<Gloss/><Gloss/>")},
		{"unexpected text", withRoot("stray")},
		{"PhoneticShape is missing", edit(hc.Shape("kat"), "")},
		{`"none" names nothing`, edit(`naturalClass="Any"`, `naturalClass="none"`)},
		{"a defaultSymbol", edit(`id="num"`, `id="num" defaultSymbol="sg"`)},
		{"undeclared part of speech", edit(`partOfSpeech="N"`, `partOfSpeech="Q"`)},
		{"no active feature value", withRoot("<AssignedHeadFeatures/>")},
		{"given twice", withRoot(hc.Wrap("AssignedHeadFeatures", hc.Value("num", "sg"), hc.Value("num", "pl")))},
		{"must name symbols", withRoot(hc.Wrap("AssignedHeadFeatures", hc.Value("num", "past")))},
		{"in two groups", withTags(one("~i"), 1, group+group)},
		{"a boundary is a member", edit(`segment="letter-a"`, `segment="plus"`)},
		{"features are not declared", edit("</FeatureNaturalClass>", hc.Value("height", "low")+"</FeatureNaturalClass>")},
		{"has no segments", edit("<FeatureNaturalClass", "<SegmentNaturalClass", "</FeatureNaturalClass", "</SegmentNaturalClass")},
		{`cannot spell "u"`, one("~u")},
		{`cannot spell "kut"`, edit(hc.Shape("kat"), hc.Shape("kut"))},
		{"the root has no segments", edit(hc.Shape("kat"), hc.Shape("+"))},
		{"both a plain allomorph", edit("</Allomorphs>", hc.Tag("Allomorph", ` id="any"`, hc.Shape("[Vowel]*"))+"</Allomorphs>")},
		{"family needs a plain allomorph", inFamily(edit(hc.Shape("kat"), hc.Shape("k[Vowel]*")), "kat")},
		{"requires a boundary", one("X++ = 1 i")},
		{"min and max", edit(`max="-1"`, `max="65"`)},
		{"next to the morph", hc.Edit(one("~i"+hc.Environment("t_")), "<PhoneticTemplate", `<PhoneticTemplate finalBoundaryCondition="true"`)},
		{"every item of the environment", one("~i" + hc.Environment("t?_"))},
		{"both stems whole", rules("C", "", hc.Compound("C", "1 2 1"))},
		{"both stems whole", rules("C", "", hc.Compound("C", "s 1 2"))},
		{"no input part", one("= i")},
	}
}

func refusedTogether() [][2]string {
	suffix, zero := hc.Rule("S", "", "~i"), hc.Rule("Z", "", "~")
	linear := func(grammar string) string { return hc.Edit(grammar, `"unordered"`, `"linear"`) }
	setsTense := hc.Edit(hc.Rule("T", "", "~a"), "<MorphemeId>", hc.Wrap("OutputHeadFeatures", hc.Value("tense", "future"))+"<MorphemeId>")
	// A lower stratum has a table with the letter u, which the last stratum's lacks.
	lower := `<CharacterDefinitionTable id="low"><SegmentDefinitions><SegmentDefinition id="u"><Representations><Representation>u</Representation></Representations>` +
		hc.Value("sound", "sound-u") + `</SegmentDefinition></SegmentDefinitions></CharacterDefinitionTable><NaturalClasses>`
	twoTables := func(upper string) string {
		return hc.Edit(hc.Grammar(hc.Stratum("", "", "", "u"), upper), `="table" morph`, `="low" morph`, "<NaturalClasses>", lower, "<Symbols>", `<Symbols><Symbol id="sound-u"/>`)
	}
	return [][2]string{
		{"cannot fill a slot", rules("", "C", hc.Compound("C", "1 2"))},
		{"both in a slot", linear(rules("S", "S", suffix))},
		{"table lacks", hc.Edit(twoTables(hc.Stratum("", "", "")), "</Allomorphs>", hc.Tag("Allomorph", ` id="uu"`, hc.Shape("uu"))+"</Allomorphs>")},
		{"write it differently", twoTables(hc.Stratum("S", suffix, "", "kat"))},
		{"two unlimited repeats", one("C+V+ = 1 i")},
		{"look the same", hc.Edit(one("~i"+hc.Environment("a_")), hc.Shape("kat"), hc.Shape("k[Vowel]"))},
		{"first input part can be empty", rules("", "E I", hc.Rule("E", "", "^0+~"), hc.Rule("I", "", "C* VX* = 1 s 2"))},
		{"no place at which to check", one("~" + hc.Environment("t_"))},
		{"no place at which to check", one("X+ C = 1" + hc.Environment("a_"))},
		{"follow the two", rules("", "Y Z S", hc.Rule("Y", "", "~"), zero, suffix)},
		{"follow the two", rules("", "T Z S", hc.Rule("T", "", "X+ t = 1"), zero, suffix)},
		{"depends on the place of Z", withCoOccurrence(rules("", "Z S", zero, suffix), coOccurs("S", "adjacentToLeft", "kat"))},
		{"adjacency across a root", withCoOccurrence(rules("S C T", "", suffix, hc.Compound("C", "1 2"), hc.Rule("T", "", "~a")), coOccurs("S", "adjacentToLeft", "T"))},
		{"it blocks kat", inFamily(hc.Grammar(hc.Stratum("S", suffix, "", "kat", "kati")), "kat", "kati")},
		{"it blocks kit", inFamily(hc.Grammar(hc.Stratum("M", hc.Rule("M", "", "C i C = 1 2>a 3"), "", "kit", "kat")), "kit", "kat")},
		{"block each other", inFamily(hc.Edit(hc.Grammar(hc.Stratum("S", suffix, "", "kat", "has")), "<MorphologicalRule ", "<RealizationalRule ", "</MorphologicalRule>", "</RealizationalRule>"), "kat", "has")},
		{"no segment tells its form", realizational(one("~i", "~ia"))},
		{"no segment tells its form", realizational(rules("S R", "", suffix, hc.Rule("R", "", "X+ = 1 1")))},
		{"a linear stratum forces", linear(realizational(rules("S T", "", suffix, hc.Rule("T", "", "~a"))))},
		{"a linear stratum forces", linear(rules("S", "T", realizational(suffix), realizational(hc.Rule("T", "", "~h"))))},
		{"fills a required slot", hc.Edit(realizational(rules("T", "S", suffix, hc.Rule("T", ` partial="true"`, "~a"))), `optional="true"`, "")},
		{"T also sets or requires", realizational(rules("", "S T", suffix, setsTense))},
		{"would choose a stem", inFamily(realizational(hc.Grammar(hc.Stratum("", suffix, "S", "kat", "has"))), "kat", "has")},
		{"it can make a segment that", hc.Edit(rules("M S", "", hc.Rule("M", "", "C V C = 1 2>u 3"), hc.Rule("S", "", "~t", "~it")), "<Symbols>", `<Symbols><Symbol id="sound-u"/>`,
			"</NaturalClasses>", hc.Tag("FeatureNaturalClass", ` id="Onlyu"`, hc.Value("sound", "sound-u"))+"</NaturalClasses>")},
		{"modifies a part that can be empty", one("V? X+ = 1>a 2")},
		{"all that it copies can be empty", one("C* VX* = 1 1 2")},
		{"split one stem in two ways", one("X+ V? = 1 2 2 h")},
		{"split one stem in two ways", one("X* X C* = 1 2 3 h")},
		{"loses its morph in a compound", rules("M K", "", hc.Rule("M", "", "X* C V = 1 3 2"), hc.Compound("K", "2 + 1"))},
		{"fills it wrongly in a compound", rules("K", "A", hc.Rule("A", "", "X* V C* = 1 2>i 3 h"), hc.Compound("K", "2 + 1"))},
		{"without segments", one("C X* = 2")},
		{"checks environments on one", rules("", "S R", suffix, hc.Rule("R", "", "X+ = 1 1"+hc.Environment("i_")))},
		{"can lie in two morphs", rules("", "S G", suffix, hc.Rule("G", "", "C V CV X* = 1 2 3 3 4"))},
		{"a whole morph of S", rules("", "S T", suffix, hc.Rule("T", "", "X+ V = 1"))},
		{"a whole morph of S", rules("", "S M", suffix, hc.Rule("M", "", "X+ i = h 1 2>a"))},
		{"a whole morph of S", rules("", "S M", hc.Rule("S", "", "~i"+hc.Environment("t_")), hc.Rule("M", "", "X+ i = 1 2>a"))},
		{"a whole morph of S", withCoOccurrence(rules("", "S M", suffix, hc.Rule("M", "", "X+ i = 1 2>a")), coOccurs("S", "adjacentToLeft", "kat"))},
	}
}

func refusedForSize() [][2]string {
	ids := func(prefix string, count int) []string {
		return repeated(count, func(i int) string { return fmt.Sprint(prefix, i) })
	}
	many := func(count int, spec string) (listed, definitions string) {
		for _, id := range ids("R", count) {
			listed, definitions = listed+" "+id, definitions+hc.Rule(id, "", spec)
		}
		return listed, definitions
	}
	suffixes, suffixRules := many(8, "~i")
	infixes, infixRules := many(9, "C X+ = 1 i 2")

	// Each subrule sets one more feature of a segment.
	tones := repeated(13, func(i int) string { return hc.Symbolic(fmt.Sprint("tone", i), fmt.Sprint("high", i)) })
	toneClasses := repeated(13, func(i int) string {
		return hc.Tag("FeatureNaturalClass", hc.Attr("id", fmt.Sprint("Onlyt", i)), hc.Value(fmt.Sprint("tone", i), fmt.Sprint("high", i)))
	})
	toned := hc.Edit(one(repeated(13, func(i int) string { return fmt.Sprint("X+ = 1>t", i) })...),
		"</PhonologicalFeatureSystem>", strings.Join(tones, "")+"</PhonologicalFeatureSystem>", "</NaturalClasses>", strings.Join(toneClasses, "")+"</NaturalClasses>")

	// Each of 12 pairs of tags can be met in two ways, and one rule for each tag can set it.
	tags, tagRules, groups := ids("m", 24), "", ""
	for i, tag := range tags {
		tagRules += hc.Edit(hc.Rule("Set"+tag, "", "~a"), "<MorphologicalOutput", "<MorphologicalOutput"+hc.Attr("MPRFeatures", tag))
		if i%2 == 1 {
			groups += hc.Tag("MorphologicalPhonologicalRuleFeatureGroup", ` outputType="append"`+hc.Attr("features", tags[i-1]+" "+tag))
		}
	}
	needsTags := hc.Edit(hc.Rule("S", "", "~i"), "<MorphologicalInput", "<MorphologicalInput"+hc.Attr("requiredMPRFeatures", strings.Join(tags, " ")))

	// Each rule rules out one of 16 parts of speech, so a word can be left with any set of them.
	parts, declared, narrowing := ids("p", 16), "", ""
	for i, part := range parts {
		declared += hc.Tag("PartOfSpeech", hc.Attr("id", part))
		narrowing += hc.Rule("Not"+part, hc.Attr("requiredPartsOfSpeech", strings.Join(slices.Concat(parts[:i], parts[i+1:]), " ")), "~i")
	}
	prefixCopy := hc.Edit(hc.Rule("R", "", "X+ = 1 1"), "<MorphologicalOutput", `<MorphologicalOutput redupMorphType="prefix"`)
	excluded := strings.NewReplacer("Required", "Excluded").Replace
	return [][2]string{
		{"different segments", toned},
		{"the order of rules needs", hc.Edit(rules("Not"+strings.Join(parts, " Not"), "", narrowing), "</PartsOfSpeech>", declared+"</PartsOfSpeech>", ` partOfSpeech="N"`, "")},
		{"its pattern needs over", one("X*aXXXXXXXX = 1 i")},
		{"it can win against", one(repeated(9, func(i int) string { return "X*" + strings.Repeat("a", i+1) + " = 1 i" + hc.Environment("t_") })...)},
		{"takes the dictionary past", rules(infixes, "", infixRules)},
		{"keeping track of morphs around R0", withCoOccurrence(rules(suffixes, "", suffixRules), coOccurs("R0", "somewhereToLeft", strings.Join(ids("R", 8)[1:], " ")))},
		{"conditions has over", withTags(rules("Set"+strings.Join(tags, " Set")+" S", "", tagRules, needsTags), 24, groups)},
		{"its repeats can match", one("~i" + hc.Environment("aC?V?C?V?C?V?C?V?C?_"))},
		{"with those of the allomorphs before", one("~a"+excluded(hc.Environment("aC?V?C?V?C?_")), "~t"+excluded(hc.Environment("iC?V?C?V?C?_")), "~i")},
		{"can stand in over", rules("E F R", "", hc.Rule("E", ` multipleApplication="9"`, "^0~"), hc.Rule("F", "", "~+^0"), prefixCopy)},
		{"can be spelled in over", edit(hc.Shape("kat"), hc.Shape(strings.Repeat("[Vowel]", 10)))},
	}
}

var (
	refusalInSource = regexp.MustCompile(`refused\.Add\(.+?, "(.+?)"[,)]`)
	verb            = regexp.MustCompile(`%[sqdv]`)
)

func TestEveryRefusalNamesItsCauseAndLine(t *testing.T) {
	var messages strings.Builder
	for _, cases := range [][][2]string{refusedAsRead(), refusedTogether(), refusedForSize()} {
		for _, c := range cases {
			t.Run(c[0], func(t *testing.T) {
				_, err := Project(hc.Load(t, c[1]), 2)
				if exit.CodeOf(err) != exit.Unsupported {
					t.Fatalf("not refused: %v", err)
				}
				testkit.Contains(t, err.Error(), "\n  line ", c[0])
				messages.WriteString(err.Error())
			})
		}
	}
	files, _ := filepath.Glob(filepath.Join("*", "*.go"))
	found := 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		testkit.Must(t, err)
		for _, match := range refusalInSource.FindAllStringSubmatch(string(source), -1) {
			found++
			if !regexp.MustCompile(verb.ReplaceAllString(regexp.QuoteMeta(match[1]), ".*")).MatchString(messages.String()) {
				t.Errorf("%s: no grammar above is refused with %q", file, match[1])
			}
		}
	}
	if found < 50 {
		t.Errorf("only %d refusals were found in the source", found)
	}
}
