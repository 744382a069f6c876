package xample

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"morphshim/hcdll"
	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	hc "morphshim/internal/dev/hctest"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/generate"
	"morphshim/xample/projector"
)

// recordedRows returns what hc.dll wrote for the test's grammar. With -record, it first asks hc.dll for the words.
func recordedRows(t *testing.T, files textfile.Folder) []string {
	t.Helper()
	path := filepath.Join("testdata", "hermitcrab", strings.ReplaceAll(filepath.Base(t.Name()), "_", "-")+".txt")
	if *testkit.Recording {
		grammar := filepath.Join(testkit.Dir(t, files), "grammar.xml")
		rows := shimtest.Batch(t, &hcdll.Engine{}, grammar, files["words.txt"], "--hc", testkit.Need(t, "HC_DLL")).Want(t, exit.OK).Rows
		testkit.Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		testkit.Must(t, os.WriteFile(path, []byte(strings.Join(rows, "\n")+"\n"), 0o666))
	}
	return strings.Split(strings.TrimSuffix(testkit.Read(t, path), "\n"), "\n")
}

// lexiconGives checks that the projector's lexicon gives the words of the rows their analyses.
func lexiconGives(t *testing.T, files textfile.Folder, rows []string) {
	t.Helper()
	lexicon, err := projector.Plan(hc.Load(t, files["grammar.xml"]))
	testkit.Must(t, err)
	settings := contract.DefaultSettings
	if files[contract.SettingsFile] != "" {
		settings, err = contract.ReadSettings(filepath.Join(testkit.Dir(t, files), contract.SettingsFile))
		testkit.Must(t, err)
	}
	parser := newLexiconParser(lexicon, settings.MaxRoots)
	for _, row := range rows {
		columns := strings.SplitN(row, " ", 4)
		word := columns[1]
		var want []string
		for _, entry := range contract.Entries(word, columns[3]) {
			ids := contract.IDsOf(word, entry)
			want = append(want, unordered([]string{ids}, entry[len(ids)+1:]))
		}
		slices.Sort(want)
		if got, ok := parser.parse(word); ok {
			testkit.Equal(t, word, got, want)
		}
	}
}

// constructGrammars has a small grammar for each thing that decides which analyses there are.
func constructGrammars() map[string]hc.Language {
	type G = hc.Language
	s, t, p, compound := hc.Rule("S", "~+i"), hc.Rule("T", "~+at"), hc.Rule("P", "h+~"), hc.Compound("C", "1 + 2")
	singular, plural, past := hc.Values("num", "sg"), hc.Values("num", "pl"), hc.Values("tense", "past")
	x, y, xy := []string{"x"}, []string{"y"}, []string{"x", "y"}
	listing := func(ids string, rules ...*hcxml.Rule) G { return hc.Grammar(hc.Stratum(ids, rules, "", "kas", "tik")) }
	slots := func(listed, slots string, rules ...*hcxml.Rule) G {
		return hc.Grammar(hc.Stratum(listed, rules, slots, "kas", "tik"))
	}

	nonFinal := func(g G) { g.Template().IsNonFinal = true }
	partialT := func(g G) { g.Rule("T").IsPartial = true }
	verbalT := func(g G) { g.Rule("T").OutputPOS = "V" }
	gives := func(id string, values []*hcxml.FeatureValue) hc.Edit {
		return func(g G) { g.Rule(id).OutputHead = values }
	}
	has := func(id string, values []*hcxml.FeatureValue) hc.Edit { return func(g G) { g.Root(id).Head = values } }
	realizesPast := func(id string) hc.Edit { return func(g G) { hc.Realizing(past, g.Rule(id)) } }
	family := hc.InFamily("kas", "tik")
	classes := func(groups ...*hcxml.RuleFeatureGroup) hc.Edit {
		return func(g G) { g.With(hc.RuleFeatures(xy, groups...)).Root("kas").RuleFeatures = x }
	}
	needs := func(ids []string) hc.Edit {
		return func(g G) { g.Rule("S").Subrules[0].Input.RequiredRuleFeatures = ids }
	}
	givesY := func(g G) { g.Rule("T").Subrules[0].Output.RuleFeatures = y }
	secondForm := func(g G) {
		g.Root("kas").Allomorphs = append(g.Root("kas").Allomorphs, &hcxml.Allomorph{Element: hc.ID("second"), Shape: "kis"})
	}
	stemName := func(g G) {
		g.StemNames = []*hcxml.StemName{{Element: hc.ID("many"), PartsOfSpeech: []string{"N"}, Regions: []*hcxml.Region{{Head: plural}}}}
		g.With(secondForm, gives("S", plural)).Root("kas").Allomorphs[1].StemName = "many"
	}

	grammars := map[string]G{
		"a linear stratum":          listing("S T P", s, t, p).With(hc.Linear),
		"two strata":                hc.Grammar(hc.Stratum("S P", hc.Rules{s, p}, "", "kas", "tik"), hc.Stratum("T", hc.Rules{t}, "", "his")),
		"a required slot":           slots("", "S T", s, t).With(hc.RequiredSlot),
		"a final template":          slots("T", "S", s, t),
		"a non-final template":      slots("T", "S", s, t).With(nonFinal),
		"a template's category":     slots("T", "S", s, t).With(hc.RequiredSlot, verbalT, func(g G) { g.Template().PartsOfSpeech = []string{"V"} }),
		"a partial rule":            slots("T P", "S", s, t, p).With(hc.RequiredSlot, partialT),
		"a partial rule comes late": slots("T P", "S", s, t, p).With(nonFinal, partialT),
		"a partial root":            slots("T", "S", s, t).With(hc.RequiredSlot, func(g G) { g.Root("kas").IsPartial = true }),
		"categories":                listing("S T", hc.Category("V", "", hc.Rule("S", "~+i")), hc.Category("N", "V", hc.Rule("T", "~+at"))),
		"required features":         listing("S T", s, t).With(gives("T", plural), has("kas", singular), func(g G) { g.Rule("S").RequiredHead = plural }),
		"an obligatory feature":     listing("S T", s, t).With(gives("T", plural), func(g G) { g.Rule("S").Obligatory = []string{"num"} }),
		"a subrule's features":      slots("", "S T", hc.Rule("S", "~+i", "~+a"), t).With(gives("T", plural), func(g G) { g.Rule("S").Subrules[0].Head = plural }),
		"family blocking":           listing("S T", s, t).With(family, gives("S", plural), gives("T", past), has("tik", plural)),
		"an unblockable rule":       listing("S", s).With(family, gives("S", plural), has("tik", plural), func(g G) { g.Rule("S").IsUnblockable = true }),
		"a realizational rule":      slots("", "S T", s, t).With(realizesPast("S"), has("tik", past)),
		"a feature realized twice":  slots("", "S P", s, p).With(realizesPast("S"), realizesPast("P")),
		"a stem name":               listing("S T", s, t).With(stemName),
		"a required stem name":      listing("S T", s, t).With(stemName, func(g G) { g.Rule("T").StemName = "many" }),
		"an excluded rule feature":  listing("S T", s, t).With(classes(), givesY, func(g G) { g.Rule("S").Subrules[0].Input.ExcludedRuleFeatures = y }),
		"any of a group":            listing("S T", s, t).With(classes(&hcxml.RuleFeatureGroup{Features: xy}), needs(xy), givesY),
		"all of a group":            listing("S T", s, t).With(classes(&hcxml.RuleFeatureGroup{Features: xy, NeedsAll: true, Appends: true}), needs(xy), givesY),
		"an overwritten group":      listing("S T", s, t).With(classes(&hcxml.RuleFeatureGroup{Features: xy}), needs(x), givesY),
		"a class of subrules":       listing("S", hc.Rule("S", "~+i", "~+a")).With(classes(), needs(x)),
		"a bound root":              listing("S C", s, compound).With(secondForm, func(g G) { g.Root("kas").Allomorphs[0].IsBound = true }),
		"roots that fluctuate":      listing("S", s).With(secondForm),
		"a root's environment":      listing("S T", s, t).With(secondForm, func(g G) { g.Root("kas").Allomorphs[0].Required = hc.Environment("_i") }),
		"an excluded environment":   listing("S T", hc.Rule("S", "~+i /! s_", "~+ha"), t),
		"an environment at a gap":   listing("S P", hc.Rule("S", "~+i / hX*_", "~+a"), p),
		"an environment at an edge": listing("S T", hc.Rule("S", "~+i / _C?", "~+ha"), t).With(func(g G) { g.Rule("S").Subrules[0].Required[0].Right.AtEnd = true }),
		"subrules that fluctuate":   listing("S", hc.Rule("S", "~+i", "~+a")),
		"the shape of a stem":       listing("S T", hc.Rule("S", "X*s = 1 +i", "X*aC = 1 +h", "~+a"), t),
		"a class in a root":         listing("S", s).With(func(g G) { g.Root("kas").Allomorphs[0].Shape = "k[Vowel]s" }),
		"a rule that is never used": listing("S T", hc.Times(0, hc.Rule("S", "~+i")), t),
		"a compound's categories":   listing("C T", hc.Category("V", "", hc.Compound("C", "2 i 1")), t).With(verbalT, func(g G) { g.Rule("C").NonHeadPOS = []string{"N"} }),
		"a compound's features":     listing("C", compound).With(has("kas", singular), func(g G) { g.Rule("C").NonHeadHead = plural }),
		"a compound's head class":   listing("C", compound).With(classes(), func(g G) { g.Rule("C").HeadRuleFeatures = xy }),
		"a compound's other class":  listing("C S", compound, s).With(classes(), needs(y), func(g G) { g.Rule("C").NonHeadRuleFeatures, g.Rule("C").OutputRuleFeatures = x, y }),

		"a realizational rule comes last": listing("T S", t, s).With(realizesPast("S"), hc.Linear),
		"a feature required and realized": listing("S", s).With(realizesPast("S"), func(g G) { g.Rule("S").RequiredHead = hc.Values("tense", "future") }),
		"a neighbour that is there twice": listing("T S", hc.Times(2, hc.Rule("T", "~+at", "~+ta")), s).With(hc.Linear, hc.CoOccurs(true, "S", "adjacentToLeft", "T")),
		"a root that is there twice":      listing("C S", compound, s).With(hc.Linear, secondForm, hc.CoOccurs(true, "S", "adjacentToLeft", "kas")),
	}
	for adjacency, pair := range map[string][2]string{
		"anywhere": {"T", "P"}, "somewhereToLeft": {"T", "P"}, "somewhereToRight": {"S", "T"}, "adjacentToLeft": {"T", "S"}, "adjacentToRight": {"T", "S"},
	} {
		rules := hc.Rules{s, hc.Rule("T", "~+at", "~+ta"), p}
		grammars["a morpheme required "+adjacency] = listing("S T P", rules...).With(hc.CoOccurs(true, pair[0], adjacency, pair[1]))
		grammars["an allomorph excluded "+adjacency] = listing("S T P", rules...).With(func(g G) {
			g.AllomorphCoOccurrence = []*hcxml.CoOccurrence{{Primary: pair[0] + "1", Adjacency: adjacency, Others: []string{pair[1] + "1"}}}
		})
	}
	return grammars
}

func TestEachConstructMeansWhatItDoesInHermitCrab(t *testing.T) {
	for name, grammar := range constructGrammars() {
		t.Run(name, func(t *testing.T) {
			files := textfile.Folder{"grammar.xml": grammar.XML()}
			if *testkit.Recording {
				files["words.txt"] = strings.Join(generate.New(grammar.Load(t), 1).Guess(50), "\n")
			}
			meansAsRecorded(t, files)
		})
	}
}

// meansAsRecorded checks the lexicon against hc.dll's rows, and so does the real XAmple if there is one.
func meansAsRecorded(t *testing.T, files textfile.Folder) {
	rows := recordedRows(t, files)
	lexiconGives(t, files, rows)
	words := ""
	for _, row := range rows {
		words += fmt.Sprintln(strings.Fields(row)[1])
	}
	t.Run("XAmple", func(t *testing.T) {
		grammar := filepath.Join(testkit.Dir(t, files), "grammar.xml")
		shimtest.Batch(t, &Engine{}, grammar, words, "--xample", testkit.Need(t, "XAMPLE")).Want(t, exit.OK).WantRows(t, rows...)
	})
}
