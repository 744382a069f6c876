// Package hctest writes small HermitCrab grammars for tests. Their letters are a i k t s h and sh, their
// boundaries + and ^0, and their parts of speech N, V and A.
package hctest

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"morphshim/internal/hcxml"
)

// Tag writes an element. Attributes start with a space.
func Tag(name, attrs string, content ...string) string {
	return "<" + name + attrs + ">" + strings.Join(content, "") + "</" + name + ">"
}

// Wrap is Tag for an element that may not be empty.
func Wrap(name string, content ...string) string {
	if strings.Join(content, "") == "" {
		return ""
	}
	return Tag(name, "", content...) + "\n"
}

// Attr writes an attribute.
func Attr(name, value string) string { return fmt.Sprintf(" %s=%q", name, value) }

// Name is for the elements that must have one.
const Name = "<Name>n</Name>"

// Shape writes a PhoneticShape.
func Shape(text string) string { return Tag("PhoneticShape", "", html.EscapeString(text)) }

// InClass is one segment of a natural class.
func InClass(class string) string { return Tag("SimpleContext", Attr("naturalClass", class)) }

// Repeat is an OptionalSegmentSequence, where most is -1 for any number.
func Repeat(least, most int, content string) string {
	return Tag("OptionalSegmentSequence", Attr("min", fmt.Sprint(least))+Attr("max", fmt.Sprint(most)), content)
}

// Symbolic declares a feature.
func Symbolic(id string, symbols ...string) string {
	var list string
	for _, symbol := range symbols {
		list += Tag("Symbol", Attr("id", symbol), symbol)
	}
	return Tag("SymbolicFeature", Attr("id", id), Name, Wrap("Symbols", list))
}

// Value gives a feature some symbols.
func Value(feature, symbols string) string {
	return Tag("FeatureValue", Attr("feature", feature)+Attr("symbolValues", symbols))
}

var item = regexp.MustCompile(`(.)([*+?]?)`)

// Items writes a pattern such as "CV?X*". C, V and X are the classes Consonant, Vowel and Any, N is what
// FieldWorks writes to pass over null prefixes, and any other letter is itself.
func Items(pattern string) (xml string) {
	for _, match := range item.FindAllStringSubmatch(pattern, -1) {
		one, found := map[string]string{
			"C": InClass("Consonant"), "V": InClass("Vowel"), "X": InClass("Any"),
			"N": Repeat(0, -1, `<BoundaryMarker boundary="null"/><BoundaryMarker boundary="plus"/>`),
		}[match[1]]
		if !found {
			one = Tag("Segments", "", Shape(match[1]))
		}
		xml += map[string]string{"": one, "*": Repeat(0, -1, one), "+": Repeat(1, -1, one), "?": Repeat(0, 1, one)}[match[2]]
	}
	return xml
}

// Output writes one of a subrule's outputs: "2" copies the part with the id prefix+"2", "2>a" modifies it by
// the class Onlya, and anything else is inserted.
func Output(prefix, output string) string {
	part, class, modifies := strings.Cut(output, ">")
	switch {
	case modifies:
		return Tag("ModifyFromInput", Attr("index", prefix+part), InClass("Only"+class))
	case len(part) == 1 && "1" <= part && part <= "9":
		return Tag("CopyFromInput", Attr("index", prefix+part))
	}
	return Tag("InsertSegments", "", Shape(output))
}

// Rule has a subrule for each spec, with the ids S1, S2 and so on for the rule S. A spec is an affix such as
// "k~i", where ~ is the stem, or parts and outputs such as "C X+ = 1 a 2". XML such as environments may follow.
func Rule(id, attrs string, specs ...string) string {
	var subrules string
	for i, spec := range specs {
		subrule := fmt.Sprint(id, i+1)
		spec, xml, hasXML := strings.Cut(spec, "<")
		if hasXML {
			xml = "<" + xml
		}
		if strings.Contains(spec, "~") {
			spec = "X+ = " + strings.Replace(spec, "~", " 1 ", 1)
		}
		parts, outputs, _ := strings.Cut(spec, "=")
		var input, output string
		for i, part := range strings.Fields(parts) {
			input += Tag("PhoneticSequence", Attr("id", fmt.Sprint(subrule, "part", i+1)), Items(part))
		}
		for o := range strings.FieldsSeq(outputs) {
			output += Output(subrule+"part", o)
		}
		subrules += Tag("MorphologicalSubrule", Attr("id", subrule), Tag("MorphologicalInput", "", input), Tag("MorphologicalOutput", "", output), xml)
	}
	return Tag("MorphologicalRule", Attr("id", id)+attrs, Name, Wrap("MorphologicalSubrules", subrules), Tag("MorphemeId", "", id)) + "\n"
}

// Compound joins two roots, in an order such as "1 + 2", where 1 is the head.
func Compound(id, outputs string) string {
	var output string
	for o := range strings.FieldsSeq(outputs) {
		output += Output(id, o)
	}
	stem := func(number string) string { return Tag("PhoneticSequence", Attr("id", id+number), Items("X+")) }
	return Tag("CompoundingRule", Attr("id", id), Name, Wrap("CompoundingSubrules", Wrap("CompoundingSubrule",
		Wrap("HeadMorphologicalInput", stem("1")), Wrap("NonHeadMorphologicalInput", stem("2")), Wrap("MorphologicalOutput", output))))
}

// Environment is required of an allomorph. It is written such as "iC*_V", where _ is the morph.
func Environment(pattern string) string {
	left, right, _ := strings.Cut(pattern, "_")
	side := func(name, items string) string {
		return Wrap(name, Wrap("PhoneticTemplate", Wrap("PhoneticSequence", Items(items))))
	}
	return Wrap("RequiredEnvironments", Wrap("Environment", side("LeftEnvironment", left), side("RightEnvironment", right)))
}

// Stratum is unordered. It lists some of its rules, has an optional slot for each of some others, and has
// nouns whose ids are their forms.
func Stratum(listed, rules, slots string, roots ...string) string {
	var entries strings.Builder
	for _, root := range roots {
		entries.WriteString(Tag("LexicalEntry", Attr("id", root)+` partOfSpeech="N"`,
			Wrap("Allomorphs", Tag("Allomorph", Attr("id", root+"Form"), Shape(root))), Tag("MorphemeId", "", root)))
	}
	var template string
	for slot := range strings.FieldsSeq(slots) {
		template += Tag("Slot", ` optional="true"`+Attr("morphologicalRules", slot), Name)
	}
	if template != "" {
		template = Tag("AffixTemplate", "", Name, template)
	}
	attrs := ` characterDefinitionTable="table" morphologicalRuleOrder="unordered"`
	if listed != "" {
		attrs += Attr("morphologicalRules", listed)
	}
	return Tag("Stratum", attrs, Name, Wrap("MorphologicalRuleDefinitions", rules), Wrap("AffixTemplates", template), Wrap("LexicalEntries", entries.String()))
}

// Grammar has the strata. Beside Consonant, Vowel and Any, it has a class such as Onlya for each letter.
func Grammar(strata ...string) string {
	class := func(id string, letters ...string) string {
		var members string
		for _, letter := range letters {
			members += Tag("Segment", Attr("segment", "letter-"+letter))
		}
		return Tag("SegmentNaturalClass", Attr("id", id), Tag("Name", "", id), members)
	}
	character := func(kind, id, spellings, features string) string {
		return Tag(kind, Attr("id", id), Wrap("Representations", Tag("Representation", "", spellings)), features)
	}
	letters := strings.Fields("a i k t s h sh")
	segments, classes := "", Tag("FeatureNaturalClass", ` id="Any"`, Name)+class("Vowel", letters[:2]...)+class("Consonant", letters[2:]...)
	var sounds []string
	for _, letter := range letters {
		sounds = append(sounds, "sound-"+letter)
		segments, classes = segments+character("SegmentDefinition", "letter-"+letter, letter, Value("sound", "sound-"+letter)), classes+class("Only"+letter, letter)
	}
	boundaries := character("BoundaryDefinition", "plus", "+", "") + character("BoundaryDefinition", "null", "^0</Representation><Representation>∅", "")
	return hcxml.StandardDoctype + "\n" + Wrap("HermitCrabInput", Wrap("Language", Name, PartsOfSpeech,
		Wrap("PhonologicalFeatureSystem", Symbolic("sound", sounds...)),
		Wrap("HeadFeatures", Symbolic("num", "sg", "pl"), Symbolic("tense", "past", "future")),
		Tag("CharacterDefinitionTable", ` id="table"`, Name, Wrap("SegmentDefinitions", segments), Wrap("BoundaryDefinitions", boundaries)),
		Wrap("NaturalClasses", classes), Wrap("Strata", strata...)))
}

// PartsOfSpeech declares N, V and A.
var PartsOfSpeech = Wrap("PartsOfSpeech", Tag("PartOfSpeech", ` id="N"`, Name), Tag("PartOfSpeech", ` id="V"`, Name), Tag("PartOfSpeech", ` id="A"`, Name))

// Edit replaces the first of each old text by the new text that follows it.
func Edit(grammar string, oldAndNew ...string) string {
	for i := 0; i < len(oldAndNew); i += 2 {
		if !strings.Contains(grammar, oldAndNew[i]) {
			panic("the grammar has no " + oldAndNew[i])
		}
		grammar = strings.Replace(grammar, oldAndNew[i], oldAndNew[i+1], 1)
	}
	return grammar
}

// Load reads a grammar's character tables.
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
