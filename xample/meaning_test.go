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

// inRule puts XML before the MorphemeId of a rule or an entry.
func inRule(id, xml string) []string {
	return []string{"<MorphemeId>" + id + "<", xml + "<MorphemeId>" + id + "<"}
}

// on gives attributes to the element with an id.
func on(id, attrs string) []string { return []string{hc.Attr("id", id), hc.Attr("id", id) + attrs} }

func head(kind string, values ...string) string { return hc.Wrap(kind+"HeadFeatures", values...) }

func declared(xml string) []string {
	return []string{"<CharacterDefinitionTable", xml + "<CharacterDefinitionTable"}
}

func edited(strata string, edits ...[]string) string {
	return hc.Edit(hc.Grammar(strata), slices.Concat(edits...)...)
}

// constructGrammars has a small grammar for each thing that decides which analyses there are.
func constructGrammars() map[string]string {
	s, t, p := hc.Rule("S", "", "~+i"), hc.Rule("T", "", "~+at"), hc.Rule("P", "", "h+~")
	singular, plural, past := hc.Value("num", "sg"), hc.Value("num", "pl"), hc.Value("tense", "past")
	linear := []string{`"unordered"`, `"linear"`}
	required := []string{` optional="true"`, ""}
	nonFinal := []string{"<AffixTemplate>", `<AffixTemplate final="false">`}
	family := slices.Concat([]string{"<Strata>", `<Families><Family id="f">f</Family></Families><Strata>`}, on("kas", ` family="f"`), on("tik", ` family="f"`))
	realizational := func(rule, value string) string {
		return hc.Edit(rule, "<MorphologicalRule ", "<RealizationalRule ", "</MorphologicalRule>", "</RealizationalRule>",
			"</MorphologicalSubrules>", "</MorphologicalSubrules>"+hc.Wrap("RealizationalFeatures", value))
	}
	tags := func(group string) []string {
		features := `<MorphologicalPhonologicalRuleFeature id="x">x</MorphologicalPhonologicalRuleFeature><MorphologicalPhonologicalRuleFeature id="y">y</MorphologicalPhonologicalRuleFeature>`
		if group != "" {
			features += hc.Tag("MorphologicalPhonologicalRuleFeatureGroup", ` features="x y"`+group, hc.Name)
		}
		return slices.Concat(declared(hc.Wrap("MorphologicalPhonologicalRuleFeatures", features)), on("kas", ` ruleFeatures="x"`))
	}
	needing := func(attrs, rule string) string {
		return hc.Edit(rule, "<MorphologicalInput", "<MorphologicalInput"+attrs)
	}
	givesY := hc.Edit(t, "<MorphologicalOutput", `<MorphologicalOutput MPRFeatures="y"`)
	secondForm := func(attrs, xml string) []string {
		return []string{"</Allomorphs>", hc.Tag("Allomorph", ` id="second"`+attrs, hc.Shape("kis"), xml) + "</Allomorphs>"}
	}
	firstFormHas := func(xml string) []string { return []string{hc.Shape("kas"), hc.Shape("kas") + xml} }
	stemName := declared(hc.Wrap("StemNames", hc.Tag("StemName", ` id="many" partsOfSpeech="N"`, hc.Name, hc.Wrap("Regions", hc.Wrap("Region", head("Assigned", plural))))))
	excluded := strings.NewReplacer("Required", "Excluded").Replace
	listing := func(ids string, rules ...string) string {
		return hc.Stratum(ids, strings.Join(rules, ""), "", "kas", "tik")
	}
	slots := func(listed, slots string, rules ...string) string {
		return hc.Stratum(listed, strings.Join(rules, ""), slots, "kas", "tik")
	}
	compound := hc.Compound("C", "1 + 2")

	grammars := map[string]string{
		"a linear stratum":          edited(listing("S T P", s, t, p), linear),
		"two strata":                edited(listing("S P", s, p) + hc.Stratum("T", t, "", "his")),
		"a required slot":           edited(slots("", "S T", s, t), required),
		"a final template":          edited(slots("T", "S", s, t)),
		"a non-final template":      edited(slots("T", "S", s, t), nonFinal),
		"a template's category":     edited(slots("T", "S", s, t), required, on("T", ` outputPartOfSpeech="V"`), []string{"<AffixTemplate>", `<AffixTemplate requiredPartsOfSpeech="V">`}),
		"a partial rule":            edited(slots("T P", "S", s, t, p), required, on("T", ` partial="true"`)),
		"a partial rule comes late": edited(slots("T P", "S", s, t, p), nonFinal, on("T", ` partial="true"`)),
		"a partial root":            edited(slots("T", "S", s, t), required, on("kas", ` partial="true"`)),
		"categories":                edited(listing("S T", s, t), on("S", ` requiredPartsOfSpeech="V"`), on("T", ` requiredPartsOfSpeech="N" outputPartOfSpeech="V"`)),
		"required features":         edited(listing("S T", s, t), inRule("S", head("Required", plural)), inRule("T", head("Output", plural)), inRule("kas", head("Assigned", singular))),
		"an obligatory feature":     edited(listing("S T", s, t), on("S", ` outputObligatoryFeatures="num"`), inRule("T", head("Output", plural))),
		"a subrule's features":      edited(slots("", "S T", hc.Rule("S", "", "~+i"+head("Required", plural), "~+a"), t), inRule("T", head("Output", plural))),
		"family blocking":           edited(listing("S T", s, t), family, inRule("S", head("Output", plural)), inRule("T", head("Output", past)), inRule("tik", head("Assigned", plural))),
		"an unblockable rule":       edited(listing("S", s), family, on("S", ` blockable="false"`), inRule("S", head("Output", plural)), inRule("tik", head("Assigned", plural))),
		"a realizational rule":      edited(slots("", "S T", realizational(s, past), t), inRule("tik", head("Assigned", past))),
		"a feature realized twice":  edited(slots("", "S P", realizational(s, past), realizational(p, past))),
		"a stem name":               edited(listing("S T", s, t), stemName, secondForm(` stemName="many"`, ""), inRule("S", head("Output", plural))),
		"a required stem name":      edited(listing("S T", s, t), stemName, secondForm(` stemName="many"`, ""), inRule("S", head("Output", plural)), on("T", ` requiredStemName="many"`)),
		"an excluded rule feature":  edited(listing("S T", needing(` excludedMPRFeatures="y"`, s), givesY), tags("")),
		"any of a group":            edited(listing("S T", needing(` requiredMPRFeatures="x y"`, s), givesY), tags(` matchType="any"`)),
		"all of a group":            edited(listing("S T", needing(` requiredMPRFeatures="x y"`, s), givesY), tags(` matchType="all" outputType="append"`)),
		"an overwritten group":      edited(listing("S T", needing(` requiredMPRFeatures="x"`, s), givesY), tags(` outputType="overwrite"`)),
		"a class of subrules":       edited(listing("S", needing(` requiredMPRFeatures="x"`, hc.Rule("S", "", "~+i", "~+a"))), tags("")),
		"a bound root":              edited(listing("S C", s, compound), on("kasForm", ` isBound="true"`), secondForm("", "")),
		"roots that fluctuate":      edited(listing("S", s), secondForm("", "")),
		"a root's environment":      edited(listing("S T", s, t), firstFormHas(hc.Environment("_i")), secondForm("", "")),
		"an excluded environment":   edited(listing("S T", hc.Rule("S", "", "~+i"+excluded(hc.Environment("s_")), "~+ha"), t)),
		"an environment at a gap":   edited(listing("S P", hc.Rule("S", "", "~+i"+hc.Environment("hX*_"), "~+a"), p)),
		"an environment at an edge": edited(listing("S T", hc.Rule("S", "", "~+i"+hc.Environment("_C?"), "~+ha"), t), []string{"<PhoneticTemplate>", `<PhoneticTemplate finalBoundaryCondition="true">`}),
		"subrules that fluctuate":   edited(listing("S", hc.Rule("S", "", "~+i", "~+a"))),
		"the shape of a stem":       edited(listing("S T", hc.Rule("S", "", "X*s = 1 +i", "X*aC = 1 +h", "~+a"), t)),
		"a class in a root":         edited(listing("S", s), []string{hc.Shape("kas"), hc.Shape("k[Vowel]s")}),
		"a rule that is never used": edited(listing("S T", s, t), on("S", ` multipleApplication="0"`)),
		"a compound's categories":   edited(listing("C T", hc.Compound("C", "2 i 1"), t), on("C", ` headPartsOfSpeech="V" nonHeadPartsOfSpeech="N"`), on("T", ` outputPartOfSpeech="V"`)),
		"a compound's features": edited(listing("C", compound), inRule("kas", head("Assigned", singular)),
			[]string{"</CompoundingSubrules>", "</CompoundingSubrules>" + head("NonHeadRequired", plural)}),
		"a compound's head class":  edited(listing("C", compound), tags(""), on("C", ` headProdRestrictionsMprFeatures="x y"`)),
		"a compound's other class": edited(listing("C S", compound, needing(` requiredMPRFeatures="y"`, s)), tags(""), on("C", ` nonHeadProdRestrictionsMprFeatures="x" outputProdRestrictionsMprFeatures="y"`)),
	}
	grammars["a realizational rule comes last"] = edited(listing("T S", t, realizational(s, past)), linear)
	grammars["a feature required and realized"] = edited(listing("S", realizational(s, past)), inRule("S", head("Required", hc.Value("tense", "future"))))
	besideS := func(other string) []string {
		rule := hc.Tag("MorphemeCoOccurrenceRule", ` type="require" adjacency="adjacentToLeft" primaryMorpheme="S"`+hc.Attr("otherMorphemes", other))
		return []string{"</Strata>", "</Strata>" + hc.Wrap("MorphemeCoOccurrenceRules", rule)}
	}
	grammars["a neighbour that is there twice"] = edited(listing("T S", hc.Rule("T", ` multipleApplication="2"`, "~+at", "~+ta"), s), linear, besideS("T"))
	grammars["a root that is there twice"] = edited(listing("C S", compound, s), linear, secondForm("", ""), besideS("kas"))
	for adjacency := range strings.FieldsSeq("anywhere somewhereToLeft somewhereToRight adjacentToLeft adjacentToRight") {
		primary, other := "T", "P"
		if strings.HasPrefix(adjacency, "adjacent") {
			other = "S"
		} else if adjacency == "somewhereToRight" {
			primary, other = "S", "T"
		}
		rule := func(kind, typ, primary, other string) []string {
			attrs := hc.Attr("type", typ) + hc.Attr("adjacency", adjacency) + hc.Attr("primary"+kind, primary) + hc.Attr("other"+kind+"s", other)
			return []string{"</Strata>", "</Strata>" + hc.Wrap(kind+"CoOccurrenceRules", hc.Tag(kind+"CoOccurrenceRule", attrs))}
		}
		stratum := listing("S T P", s, hc.Rule("T", "", "~+at", "~+ta"), p)
		grammars["a morpheme required "+adjacency] = edited(stratum, rule("Morpheme", "require", primary, other))
		grammars["an allomorph excluded "+adjacency] = edited(stratum, rule("Allomorph", "exclude", primary+"1", other+"1"))
	}
	return grammars
}

func TestEachConstructMeansWhatItDoesInHermitCrab(t *testing.T) {
	for name, text := range constructGrammars() {
		t.Run(name, func(t *testing.T) {
			files := textfile.Folder{"grammar.xml": text}
			if *testkit.Recording {
				files["words.txt"] = strings.Join(generate.New(hc.Load(t, text), 1).Guess(50), "\n")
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
