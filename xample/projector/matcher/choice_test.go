package matcher

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
)

func TestMain(m *testing.M) { testkit.Main(m, nil) }

// A pattern here has | between its parts. V, C, a, H (a or k), Y (each segment by name) and . are classes, which * + and ?
// repeat. N is any segments as FieldWorks writes them.
var patternItem = regexp.MustCompile(`(.)([*+?]?)`)

func itemXML(class, repeat string) string {
	repeated := func(least, most int, inner string) string {
		return fmt.Sprintf(`<OptionalSegmentSequence min="%d" max="%d">%s</OptionalSegmentSequence>`, least, most, inner)
	}
	const null, plus = `<BoundaryMarker boundary="null"/>`, `<BoundaryMarker boundary="plus"/>`
	context := `<SimpleContext naturalClass="class` + strings.Replace(class, ".", "Any", 1) + `"/>`
	switch {
	case class == "N":
		return repeated(0, -1, null+plus) + itemXML(".", "*") + repeated(0, -1, plus+null)
	case class == "B":
		return repeated(0, -1, null+plus)
	case repeat == "":
		return context
	}
	return map[string]string{"*": repeated(0, -1, context), "+": repeated(1, -1, context), "?": repeated(0, 1, context)}[repeat]
}

// splitGrammar has a rule for each pattern, which puts _ between its parts, and a root for each stem.
func splitGrammar(patterns, stems []string, hasFeatures bool) string {
	var system, segments, classes, rules, ruleIDs, entries string
	if hasFeatures {
		system = `<PhonologicalFeatureSystem>`
		for _, feature := range []string{"x", "y"} {
			system += fmt.Sprintf(`<SymbolicFeature id="%s"><Name>%[1]s</Name><Symbols><Symbol id="%[1]s0">0</Symbol><Symbol id="%[1]s1">1</Symbol></Symbols></SymbolicFeature>`, feature)
		}
		system += `</PhonologicalFeatureSystem>`
	}
	for i, letter := range "aik_" {
		values := ""
		if hasFeatures {
			values = fmt.Sprintf(`<FeatureValue feature="x" symbolValues="x%d"/><FeatureValue feature="y" symbolValues="y%d"/>`, i/2, i%2)
		}
		segments += fmt.Sprintf(`<SegmentDefinition id="s%c"><Representations><Representation>%[1]c</Representation></Representations>%s</SegmentDefinition>`, letter, values)
	}
	for name, members := range map[string]string{"V": "ai", "C": "k", "a": "a", "H": "ak", "Y": "aik_"} {
		classes += fmt.Sprintf(`<SegmentNaturalClass id="class%s"><Name>%[1]s</Name>`, name)
		for _, member := range members {
			classes += fmt.Sprintf(`<Segment segment="s%c"/>`, member)
		}
		classes += `</SegmentNaturalClass>`
	}
	for r, pattern := range patterns {
		var input string
		var copies []string
		for p, part := range strings.Split(pattern, "|") {
			input += fmt.Sprintf(`<PhoneticSequence id="p%d-%d">`, r, p)
			for _, item := range patternItem.FindAllStringSubmatch(part, -1) {
				input += itemXML(item[1], item[2])
			}
			input, copies = input+`</PhoneticSequence>`, append(copies, fmt.Sprintf(`<CopyFromInput index="p%d-%d"/>`, r, p))
		}
		ruleIDs += fmt.Sprint(" r", r)
		rules += fmt.Sprintf(`<MorphologicalRule id="r%d"><Name>r</Name><MorphologicalSubrules><MorphologicalSubrule id="u%[1]d"><MorphologicalInput>%s</MorphologicalInput>
			<MorphologicalOutput>%s</MorphologicalOutput></MorphologicalSubrule></MorphologicalSubrules></MorphologicalRule>`,
			r, input, strings.Join(copies, `<InsertSegments><PhoneticShape>_</PhoneticShape></InsertSegments>`))
	}
	for i, stem := range stems {
		entries += fmt.Sprintf(`<LexicalEntry id="e%d" partOfSpeech="v"><Allomorphs><Allomorph id="a%[1]d"><PhoneticShape>%s</PhoneticShape></Allomorph></Allomorphs>
			<MorphemeId>%[1]d</MorphemeId></LexicalEntry>`, i, stem)
	}
	return hcxml.StandardDoctype + `<HermitCrabInput><Language><Name>L</Name><PartsOfSpeech><PartOfSpeech id="v"><Name>v</Name></PartOfSpeech></PartsOfSpeech>` + system +
		`<CharacterDefinitionTable id="t"><Name>t</Name><SegmentDefinitions>` + segments + `</SegmentDefinitions><BoundaryDefinitions>
		<BoundaryDefinition id="plus"><Representations><Representation>+</Representation></Representations></BoundaryDefinition>
		<BoundaryDefinition id="null"><Representations><Representation>0</Representation></Representations></BoundaryDefinition>
		</BoundaryDefinitions></CharacterDefinitionTable><NaturalClasses><FeatureNaturalClass id="classAny"><Name>Any</Name></FeatureNaturalClass>` + classes +
		`</NaturalClasses><Strata><Stratum characterDefinitionTable="t" morphologicalRules="` + ruleIDs + `"><Name>s</Name><MorphologicalRuleDefinitions>` + rules +
		`</MorphologicalRuleDefinitions><LexicalEntries>` + entries + `</LexicalEntries></Stratum></Strata></Language></HermitCrabInput>`
}

// splits gives, for each pattern that is not refused, what the matcher makes of every stem.
func splits(t *testing.T, source string) map[int][]string {
	document, err := hcxml.Parse("grammar.xml", source)
	testkit.Must(t, err)
	xml, err := document.Grammar()
	testkit.Must(t, err)
	g, err := grammar.Read(xml)
	testkit.Must(t, err)
	var forms []grammar.Form
	for _, root := range g.Roots {
		forms = append(forms, root.Allomorphs[0].Form)
	}
	results := map[int][]string{}
	for r, rule := range g.Rules {
		parts := rule.Allomorphs[0].Parts
		choice := ChoiceOf(g, parts)
		if choice == Unknown {
			continue
		}
		var written [][]grammar.Item
		for _, part := range parts {
			written = append(written, part.Written)
		}
		m, _ := New(g.Nodes, written, choice, func(l Label) Label { return l })
		stems := m.Among(map[Position][]grammar.Form{Root: forms})
		for _, form := range forms {
			split := ""
			for _, labels := range stems.Labellings(form, Root) {
				for i, node := range form {
					split += strings.Repeat("_", labels[i].To-max(0, labels[i].From)) + node.Spellings[0]
				}
				split += strings.Repeat("_", len(parts)-1-labels[len(form)-1].To)
			}
			results[r] = append(results[r], split)
		}
	}
	return results
}

// The splits are those of hc. An empty one is a refusal.
func TestChoices(t *testing.T) {
	for pattern, want := range map[string]string{
		".*V|.*": "ka_ka", ".*|V.*": "kak_a", "NV|N": "kaka_", "N|V|N": "kak_a_", ".+V|.+": "ka_ka", "NC|VN": "k_aka", "NCV|N": "ka_ka", ".*C|V.*": "kak_a",
		"C?|.+": "k_aka", ".*|C|V.+": "", "NC|HN": "", ".+|V?": "", "NCVC|N": "",
	} {
		testkit.Equal(t, pattern, strings.Join(splits(t, splitGrammar([]string{pattern}, []string{"kaka"}, false))[0], ""), want)
	}
}

func everyPattern() (patterns []string) {
	for _, first := range strings.Fields(".* .+ N Y* Y+") {
		for _, last := range strings.Fields(".* .+ N Y* Y+") {
			for _, cuts := range strings.Fields("x| |x |x| xy| x|y |xy x|y| |xy| |x|y |x|y|") {
				classes := strings.Fields("VC CV VV CC V. .V aV Va VH aC ..")
				if !strings.Contains(cuts, "y") {
					classes = strings.Fields("VV CC aa .. YY")
				}
				for _, pair := range classes {
					patterns = append(patterns, first+strings.NewReplacer("x", pair[:1], "y", pair[1:]).Replace(cuts)+last)
				}
			}
		}
		for _, before := range []string{"", "B", "C", "V|", "BC"} {
			for _, after := range []string{"", "V", "|C"} {
				patterns = append(patterns, before+"C?|"+first+after, before+"V?|"+first+after, before+".?|"+first+after)
			}
		}
	}
	return patterns
}

// everyStem has all of up to 6 segments, and the short ones with a boundary too.
func everyStem() (stems []string) {
	for longest := []string{""}; len(longest[0]) < 6; {
		var longer []string
		for _, stem := range longest {
			longer = append(longer, stem+"a", stem+"i", stem+"k")
		}
		longest, stems = longer, append(stems, longer...)
	}
	for _, stem := range stems {
		for at := 1; at <= len(stem) && len(stem) <= 4 && !strings.Contains(stem, "i"); at++ {
			stems = append(stems, stem[:at]+"+"+stem[at:])
		}
	}
	return stems
}

var allPatterns = flag.Bool("patterns", false, "check every pattern against hc, and not only a sample")

func TestChoicesAreThoseOfHermitCrab(t *testing.T) {
	libraries, _ := filepath.Glob(filepath.Join(filepath.Dir(testkit.Need(t, "HC_DLL")), "SIL.*.dll"))
	program := testkit.CompileCSharp(t, "split.dll", libraries, filepath.Join("testdata", "Split.cs"))
	patterns, stems := everyPattern(), everyStem()
	if !*allPatterns {
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(patterns), reflect.Swapper(patterns))
		patterns = patterns[:200]
	}
	for _, hasFeatures := range []bool{false, true} {
		t.Run(fmt.Sprint("features ", hasFeatures), func(t *testing.T) {
			t.Parallel()
			source, path := splitGrammar(patterns, stems, hasFeatures), filepath.Join(t.TempDir(), "grammar.xml")
			testkit.Must(t, os.WriteFile(path, []byte(source), 0o666))
			output, err := exec.Command("dotnet", program, path).Output()
			testkit.Must(t, err)
			lines, accepted := strings.Split(strings.ReplaceAll(string(output), "\r", ""), "\n"), splits(t, source)
			t.Logf("%d of %d patterns are accepted, on %d stems", len(accepted), len(patterns), len(stems))
			for r, ours := range accepted {
				for i, theirs := range strings.Split(lines[r], "\t") {
					if ours[i] != theirs {
						t.Errorf("%s on %s: got %q, and hc %q", patterns[r], stems[i], ours[i], theirs)
						break
					}
				}
			}
		})
	}
}
