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
	"morphshim/internal/hcxml"
)

type G = hc.Language

// rules is a grammar with the root kat, whose stratum lists the rules in listed and has a slot for each in slots.
func rules(listed, slots string, definitions ...*hcxml.Rule) G {
	return hc.Grammar(hc.Stratum(listed, definitions, slots, "kat"))
}

func one(specs ...string) G { return rules("S", "", hc.Rule("S", specs...)) }

func edited(edits ...hc.Edit) G { return one("~i").With(edits...) }

func rootShape(shape string) hc.Edit {
	return func(g G) { g.Strata[0].Entries[0].Allomorphs[0].Shape = shape }
}

func secondForm(shape string) hc.Edit {
	return func(g G) {
		root := g.Strata[0].Entries[0]
		root.Allomorphs = append(root.Allomorphs, &hcxml.Allomorph{Element: hc.ID("second"), Shape: shape})
	}
}

func numbered(prefix string, count int) (ids []string) {
	for i := range count {
		ids = append(ids, fmt.Sprint(prefix, i))
	}
	return ids
}

// refusalCase is a part of a message, and a grammar that earns it.
type refusalCase struct {
	says    string
	grammar interface{ XML() string }
}

// foreign is a grammar with what the model has no place for.
type foreign struct{ old, new string }

func (f foreign) XML() string { return strings.Replace(one("~i").XML(), f.old, f.new, 1) }

func refusedAsRead() []refusalCase {
	inRoot := func(xml string) foreign { return foreign{"<MorphemeId>kat", xml + "<MorphemeId>kat"} }
	rootHas := func(values ...[]*hcxml.FeatureValue) G {
		return edited(func(g G) { g.Root("kat").Head = slices.Concat(values...) })
	}
	stem := func(g G) *hcxml.Item { return g.Rule("S").Subrules[0].Input.Parts[0].Items[0] }
	group := &hcxml.RuleFeatureGroup{Features: []string{"m"}}
	return []refusalCase{
		{"alpha variables", foreign{"<MorphologicalInput>", "<VariableFeatures/><MorphologicalInput>"}},
		{"unknown attribute tone", foreign{"<Stratum ", `<Stratum tone="high" `}},
		{`unknown value "free"`, foreign{`"unordered"`, `"free"`}},
		{"<Tone>: unknown element", inRoot("<Tone/>")},
		{"a second one", inRoot("<Gloss/><Gloss/>")},
		{"unexpected text", inRoot("stray")},
		{"no active feature value", inRoot("<AssignedHeadFeatures/>")},
		{"PhoneticShape is missing", foreign{"<PhoneticShape>kat</PhoneticShape>", ""}},

		{"no phonological rules", edited(func(g G) { g.PhonologicalRules = []*hcxml.PhonologicalRule{{Element: hc.ID("p", hcxml.RewriteRule)}} })},
		{"the same id", edited(func(g G) { g.Rule("S").Subrules[0].ID = "katForm" })},
		{"the same id", rules("C", "", hc.Compound("C", "1 2")).With(func(g G) {
			s := g.Rule("C").Subrules[0]
			s.NonHead[0].ID, s.Input.Parts = "C1", append(s.Input.Parts, &hcxml.Sequence{Element: hc.ID("C1")})
		})},
		{`"none" names nothing`, edited(func(g G) { stem(g).Items[0].Class = "none" })},
		{"a defaultSymbol", edited(func(g G) { g.HeadFeatures[0].Default = "sg" })},
		{"undeclared part of speech", edited(func(g G) { g.Root("kat").PartOfSpeech = "Q" })},
		{"given twice", rootHas(hc.Values("num", "sg"), hc.Values("num", "pl"))},
		{"must name symbols", rootHas(hc.Values("num", "past"))},
		{"in two groups", edited(hc.RuleFeatures(group.Features, group, group))},
		{"a boundary is a member", edited(func(g G) { g.Classes[1].Members[0].Character = "plus" })},
		{"features are not declared", edited(func(g G) { g.Classes[0].Values = hc.Values("height", "low") })},
		{"has no segments", edited(func(g G) { g.Classes[0].Tag = hcxml.SegmentClass })},
		{`cannot spell "u"`, one("~u")},
		{`cannot spell "kut"`, edited(rootShape("kut"))},
		{"the root has no segments", edited(rootShape("+"))},
		{"both a plain allomorph", edited(secondForm("[Vowel]*"))},
		{"family needs a plain allomorph", edited(rootShape("k[Vowel]*"), hc.InFamily("kat"))},
		{"requires a boundary", one("X++ = 1 i")},
		{"min and max", edited(func(g G) { stem(g).Max = 65 })},
		{"next to the morph", one("~i / t_").With(func(g G) { g.Rule("S").Subrules[0].Required[0].Left.AtEnd = true })},
		{"every item of the environment", one("~i / t?_")},
		{"both stems whole", rules("C", "", hc.Compound("C", "1 2 1"))},
		{"both stems whole", rules("C", "", hc.Compound("C", "s 1 2"))},
		{"no input part", one("= i")},
	}
}

func refusedTogether() []refusalCase {
	suffix, zero := hc.Rule("S", "~i"), hc.Rule("Z", "~")
	realizes := func(id string) hc.Edit { return func(g G) { hc.Realizing(hc.Values("tense", "past"), g.Rule(id)) } }
	relatives := func(listed, slots string, rule *hcxml.Rule, roots ...string) G {
		return hc.Grammar(hc.Stratum(listed, hc.Rules{rule}, slots, roots...)).With(hc.InFamily(roots...))
	}
	besideKat := hc.CoOccurs(false, "S", "adjacentToLeft", "kat")
	soundU := func(g G) {
		sound := g.FeatureSystems[0].Features[0]
		sound.Symbols = append(sound.Symbols, &hcxml.Symbol{Element: hc.ID("sound-u")})
		g.Classes = append(g.Classes, &hcxml.NaturalClass{Element: hc.ID("Onlyu", hcxml.FeatureClass), Values: hc.Values("sound", "sound-u")})
	}
	// A lower stratum has a table with the letter u, which the last stratum's lacks.
	twoTables := func(upper *hcxml.Stratum) G {
		return hc.Grammar(hc.Stratum("", nil, "", "u"), upper).With(soundU, func(g G) {
			u := &hcxml.CharacterDefinition{Element: hc.ID("letter-u"), Spellings: []string{"u"}, Values: hc.Values("sound", "sound-u")}
			g.Tables = append(g.Tables, &hcxml.TableDefinition{Element: hc.ID("low"), Segments: []*hcxml.CharacterDefinition{u}})
			g.Strata[0].Table = "low"
		})
	}
	return []refusalCase{
		{"cannot fill a slot", rules("", "C", hc.Compound("C", "1 2"))},
		{"both in a slot", rules("S", "S", suffix).With(hc.Linear)},
		{"table lacks", twoTables(hc.Stratum("", nil, "")).With(secondForm("uu"))},
		{"write it differently", twoTables(hc.Stratum("S", hc.Rules{suffix}, "", "kat"))},
		{"two unlimited repeats", one("C+V+ = 1 i")},
		{"look the same", one("~i / a_").With(rootShape("k[Vowel]"))},
		{"first input part can be empty", rules("", "E I", hc.Rule("E", "^0+~"), hc.Rule("I", "C* VX* = 1 s 2"))},
		{"no place at which to check", one("~ / t_")},
		{"no place at which to check", one("X+ C = 1 / a_")},
		{"follow the two", rules("", "Y Z S", hc.Rule("Y", "~"), zero, suffix)},
		{"follow the two", rules("", "T Z S", hc.Rule("T", "X+ t = 1"), zero, suffix)},
		{"depends on the place of Z", rules("", "Z S", zero, suffix).With(besideKat)},
		{"adjacency across a root", rules("S C T", "", suffix, hc.Compound("C", "1 2"), hc.Rule("T", "~a")).With(hc.CoOccurs(false, "S", "adjacentToLeft", "T"))},
		{"it blocks kat", relatives("S", "", suffix, "kat", "kati")},
		{"it blocks kit", relatives("M", "", hc.Rule("M", "C i C = 1 2>a 3"), "kit", "kat")},
		{"block each other", relatives("S", "", hc.Realizing(nil, hc.Rule("S", "~i")), "kat", "has")},
		{"no segment tells its form", one("~i", "~ia").With(realizes("S"))},
		{"no segment tells its form", rules("S R", "", suffix, hc.Rule("R", "X+ = 1 1")).With(realizes("S"))},
		{"a linear stratum forces", rules("S T", "", suffix, hc.Rule("T", "~a")).With(realizes("S"), hc.Linear)},
		{"a linear stratum forces", rules("S", "T", suffix, hc.Rule("T", "~h")).With(realizes("S"), realizes("T"), hc.Linear)},
		{"fills a required slot", rules("T", "S", suffix, hc.Rule("T", "~a")).With(realizes("S"), hc.RequiredSlot, func(g G) { g.Rule("T").IsPartial = true })},
		{"T also sets or requires", rules("", "S T", suffix, hc.Rule("T", "~a")).With(realizes("S"), func(g G) { g.Rule("T").OutputHead = hc.Values("tense", "future") })},
		{"would choose a stem", relatives("", "S", suffix, "kat", "has").With(realizes("S"))},
		{"it can make a segment that", rules("M S", "", hc.Rule("M", "C V C = 1 2>u 3"), hc.Rule("S", "~t", "~it")).With(soundU)},
		{"modifies a part that can be empty", one("V? X+ = 1>a 2")},
		{"all that it copies can be empty", one("C* VX* = 1 1 2")},
		{"split one stem in two ways", one("X+ V? = 1 2 2 h")},
		{"split one stem in two ways", one("X* X C* = 1 2 3 h")},
		{"loses its morph in a compound", rules("M K", "", hc.Rule("M", "X* C V = 1 3 2"), hc.Compound("K", "2 + 1"))},
		{"fills it wrongly in a compound", rules("K", "A", hc.Rule("A", "X* V C* = 1 2>i 3 h"), hc.Compound("K", "2 + 1"))},
		{"without segments", one("C X* = 2")},
		{"checks environments on one", rules("", "S R", suffix, hc.Rule("R", "X+ = 1 1 / i_"))},
		{"can lie in two morphs", rules("", "S G", suffix, hc.Rule("G", "C V CV X* = 1 2 3 3 4"))},
		{"a whole morph of S", rules("", "S T", suffix, hc.Rule("T", "X+ V = 1"))},
		{"a whole morph of S", rules("", "S M", suffix, hc.Rule("M", "X+ i = h 1 2>a"))},
		{"a whole morph of S", rules("", "S M", hc.Rule("S", "~i / t_"), hc.Rule("M", "X+ i = 1 2>a"))},
		{"a whole morph of S", rules("", "S M", suffix, hc.Rule("M", "X+ i = 1 2>a")).With(besideKat)},
	}
}

func refusedForSize() []refusalCase {
	many := func(ids []string, spec string) G {
		var definitions hc.Rules
		for _, id := range ids {
			definitions = append(definitions, hc.Rule(id, spec))
		}
		return rules(strings.Join(ids, " "), "", definitions...)
	}

	// Each subrule sets one more feature of a segment.
	toned := one(numbered("X+ = 1>t", 13)...).With(func(g G) {
		for _, n := range numbered("", 13) {
			g.FeatureSystems[0].Features = append(g.FeatureSystems[0].Features, hc.Feature("tone"+n, "high"+n))
			g.Classes = append(g.Classes, &hcxml.NaturalClass{Element: hc.ID("Onlyt"+n, hcxml.FeatureClass), Values: hc.Values("tone"+n, "high"+n)})
		}
	})

	// Each of 12 pairs of rule features can be met in two ways, and one rule for each feature can set it.
	tags := numbered("m", 24)
	tagged := many(append(numbered("Set-", 24), "S"), "~a").With(func(g G) {
		var groups []*hcxml.RuleFeatureGroup
		for pair := range slices.Chunk(tags, 2) {
			groups = append(groups, &hcxml.RuleFeatureGroup{Appends: true, Features: pair})
		}
		for i, tag := range tags {
			g.Strata[0].Rules[i].Subrules[0].Output.RuleFeatures = []string{tag}
		}
		g.With(hc.RuleFeatures(tags, groups...)).Rule("S").Subrules[0].Input.RequiredRuleFeatures = tags
	})

	// Each rule rules out one of 16 parts of speech, so a word can be left with any set of them.
	narrowing := many(numbered("Not-", 16), "~i").With(func(g G) {
		parts := numbered("p", 16)
		for i, part := range parts {
			g.PartsOfSpeech = append(g.PartsOfSpeech, &hcxml.PartOfSpeech{Element: hc.ID(part)})
			g.Strata[0].Rules[i].RequiredPOS = slices.Concat(parts[:i], parts[i+1:])
		}
		g.Root("kat").PartOfSpeech = ""
	})
	var rivals []string
	for i := range 9 {
		rivals = append(rivals, "X*"+strings.Repeat("a", i+1)+" = 1 i / t_")
	}
	prefixCopy := hc.With(hc.Rule("R", "X+ = 1 1"), func(r *hcxml.Rule) { r.Subrules[0].Output.Reduplication = "prefix" })
	return []refusalCase{
		{"different segments", toned},
		{"the order of rules needs", narrowing},
		{"its pattern needs over", one("X*aXXXXXXXX = 1 i")},
		{"it can win against", one(rivals...)},
		{"takes the dictionary past", many(numbered("R", 9), "C X+ = 1 i 2")},
		{"keeping track of morphs around R0", many(numbered("R", 8), "~i").With(hc.CoOccurs(false, "R0", "somewhereToLeft", numbered("R", 8)[1:]...))},
		{"conditions has over", tagged},
		{"its repeats can match", one("~i / aC?V?C?V?C?V?C?V?C?_")},
		{"with those of the allomorphs before", one("~a /! aC?V?C?V?C?_", "~t /! iC?V?C?V?C?_", "~i")},
		{"can stand in over", rules("E F R", "", hc.Times(9, hc.Rule("E", "^0~")), hc.Rule("F", "~+^0"), prefixCopy)},
		{"can be spelled in over", edited(rootShape(strings.Repeat("[Vowel]", 10)))},
	}
}

var (
	refusalInSource = regexp.MustCompile(`refused\.Add\(.+?, "(.+?)"[,)]`)
	verb            = regexp.MustCompile(`%[sqdv]`)
)

func TestEveryRefusalNamesItsCauseAndLine(t *testing.T) {
	var messages strings.Builder
	for _, cases := range [][]refusalCase{refusedAsRead(), refusedTogether(), refusedForSize()} {
		for _, c := range cases {
			t.Run(c.says, func(t *testing.T) {
				_, err := Project(hc.Load(t, c.grammar.XML()), 2)
				if exit.CodeOf(err) != exit.Unsupported {
					t.Fatalf("not refused: %v", err)
				}
				testkit.Contains(t, err.Error(), "\n  line ", c.says)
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
