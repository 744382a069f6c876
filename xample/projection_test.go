package xample

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"morphshim/hcdll"
	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/shimtest"
	"morphshim/internal/testkit"
	"morphshim/internal/textfile"
)

// small builds the grammars below. Its letters are a i k t s h and sh.
type small struct{ *generator }

func newSmall() small {
	g := newGenerator(0)
	g.uses, g.vowels, g.consonants, g.boundaries = map[string]bool{}, []string{"a", "i"}, []string{"k", "t", "s", "h", "sh"}, true
	return small{g}
}

func (g small) grammar(strata ...string) string {
	table := strings.Replace(g.characterTable(), "<Representation>ä</Representation>", "", 1)
	return "<!DOCTYPE HermitCrabInput SYSTEM \"HermitCrabInput.dtd\">\n" + wrap("HermitCrabInput", wrap("Language", nameTag,
		wrap("PartsOfSpeech", tag("PartOfSpeech", ` id="N"`, nameTag), tag("PartOfSpeech", ` id="V"`, nameTag), tag("PartOfSpeech", ` id="A"`, nameTag)),
		table, g.classes(), wrap("Strata", strata...)))
}

func (small) stratum(listed, rules, slots string, roots ...string) string {
	var entries, template string
	for _, root := range roots {
		entries += tag("LexicalEntry", attr("id", root)+` partOfSpeech="N"`, wrap("Allomorphs", tag("Allomorph", attr("id", root+"Form"), shape(root))), tag("MorphemeId", "", root))
	}
	for slot := range strings.FieldsSeq(slots) {
		template += tag("Slot", ` optional="true"`+attr("morphologicalRules", slot), nameTag)
	}
	if template != "" {
		template = tag("AffixTemplate", "", nameTag, template)
	}
	attrs := ` characterDefinitionTable="table" morphologicalRuleOrder="unordered"`
	if listed != "" {
		attrs += attr("morphologicalRules", listed)
	}
	return tag("Stratum", attrs, nameTag, wrap("MorphologicalRuleDefinitions", rules), wrap("AffixTemplates", template), wrap("LexicalEntries", entries))
}

// rule has an allomorph for each form, in which ~ is the stem. After a space may come its environments.
func (g small) rule(id, attrs string, forms ...string) string {
	var subrules string
	for _, form := range forms {
		form, environments, _ := strings.Cut(form, " ")
		input, output := g.input(repeat(1, -1, inClass("Any")))
		before, after, _ := strings.Cut(form, "~")
		if before != "" {
			output = insert(before) + output
		}
		if after != "" {
			output += insert(after)
		}
		subrules += tag("MorphologicalSubrule", attr("id", g.newID("allo")), wrap("MorphologicalInput", input), wrap("MorphologicalOutput", output), environments)
	}
	return tag("MorphologicalRule", attr("id", id)+attrs, nameTag, wrap("MorphologicalSubrules", subrules), tag("MorphemeId", "", id)) + "\n"
}

func after(items ...string) string {
	return " " + wrap("RequiredEnvironments", wrap("Environment", wrap("LeftEnvironment", wrap("PhoneticTemplate", wrap("PhoneticSequence", items...)))))
}

// sameAsHermitCrab compares with hc.dll's recorded rows.
func sameAsHermitCrab(t *testing.T, files textfile.Folder) {
	t.Helper()
	grammar := filepath.Join(testkit.Dir(t, files), "grammar.xml")
	path := filepath.Join("testdata", "hermitcrab", strings.ReplaceAll(filepath.Base(t.Name()), "_", "-")+".txt")
	if *testkit.Recording {
		rows := shimtest.Batch(t, &hcdll.Engine{}, grammar, files["words.txt"], "--hc", testkit.Need(t, "HC_DLL")).Want(t, exit.OK).Rows
		testkit.Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		testkit.Must(t, os.WriteFile(path, []byte(strings.Join(rows, "\n")+"\n"), 0o666))
	}
	want := strings.Split(strings.TrimSuffix(testkit.Read(t, path), "\n"), "\n")
	shimtest.Batch(t, &Engine{}, grammar, files["words.txt"], engineFlags(t)...).Want(t, exit.OK).WantRows(t, want...)
}

func TestProjectionParsesAsHermitCrabDid(t *testing.T) {
	g := newSmall()
	for name, c := range map[string]struct{ stratum, words string }{
		"halves of two circumfixes do not pair":  {g.stratum("C", g.rule("C", "", "k~i", "t~a"), "", "sa"), "ksai tsaa ksaa tsai"},
		"each order of prefix and suffix counts": {g.stratum("P S T", g.rule("P", "", "k~")+g.rule("S", "", "~i")+g.rule("T", "", "~t"), "", "sa"), "ksa ksai ksait ksati"},
		"a rule applied twice is listed once":    {g.stratum("S", g.rule("S", ` multipleApplication="2"`, "~+i"), "", "ka"), "kai kaii kaiii"},
		"environments match segments":            {g.stratum("S", g.rule("S", "", "~i"+after(tag("Segments", "", shape("h"))), "~a"), "", "kash", "kah"), "kashi kasha kahi kaha"},
		"a class repeats in an environment":      {g.stratum("S", g.rule("S", "", "~i"+after(tag("Segments", "", shape("i")), repeat(0, -1, inClass("Consonant"))), "~a"), "", "kitks", "kiat"), "kitksi kitksa kiati kiata"},
		"a zero affix is listed before the next": {g.stratum("", g.rule("Z", "", "~")+g.rule("P", "", "k+~")+g.rule("S", "", "~+i"), "Z P S", "ta"), "ta kta tai ktai"},
		"a word may spell a boundary":            {g.stratum("S E", g.rule("S", "", "~+i")+g.rule("E", "", "^0+~"), "", "ka"), "ka+i k+ai ∅ka kai+ +"},
	} {
		t.Run(name, func(t *testing.T) {
			sameAsHermitCrab(t, textfile.Folder{"grammar.xml": g.grammar(c.stratum), "words.txt": strings.ReplaceAll(c.words, " ", "\n")})
		})
	}
}

// HermitCrab's search loses some of these analyses, or lists them otherwise from run to run. Its generator
// builds them all, which this test checks if it has the real engines.
func TestProjectionHasNoDefectOfHermitCrab(t *testing.T) {
	g := newSmall()
	overwriting := g.rule("D", ` outputPartOfSpeech="A"`, "~a") + g.rule("B", ` outputPartOfSpeech="V"`, "~t") + g.rule("C", ` requiredPartsOfSpeech="V"`, "~i")
	clitics := g.rule("B", ` requiredPartsOfSpeech="N"`, "~i") + g.rule("C", ` requiredPartsOfSpeech="V"`, "~i")
	zeros := g.rule("Y", "", "~") + g.rule("Z", "", "~")
	for name, c := range map[string]struct{ grammar, word, signature string }{
		"overwritten category":          {g.grammar(g.stratum("D B C", overwriting, "", "ks")), "ksati", "ks+D+B+C|ksati"},
		"clitics that sound alike":      {g.grammar(g.stratum("D", g.rule("D", ` outputPartOfSpeech="V"`, "~t"), "", "ka"), g.stratum("B C", clitics, "")), "kati", "ka+D+C|kati"},
		"letters traded between strata": {g.grammar(g.stratum("", g.rule("D", "", "~a", "~^0"), "D", "ka"), g.stratum("", g.rule("B", "", "~a", "~^0"), "B")), "kaaa", "ka+D+B|kaaa"},
		"zero after one segment":        {g.grammar(g.stratum("Z", g.rule("Z", "", "~"), "", "a")), "a", "a+Z|a;a|a"},
		"two zeros":                     {g.grammar(g.stratum("", zeros, "Y Z", "kat")), "kat", "kat+Y+Z|kat;kat+Y|kat;kat+Z|kat;kat|kat"},
		"zero inside a circumfix":       {g.grammar(g.stratum("", zeros+g.rule("C", "", "si~i"), "Z C", "kat")), "sikati", "C+kat|sikati;Z+C+kat|sikati"},
	} {
		t.Run(name, func(t *testing.T) {
			grammar := filepath.Join(testkit.Dir(t, textfile.Folder{"grammar.xml": c.grammar}), "grammar.xml")
			shimtest.Batch(t, &Engine{}, grammar, c.word, engineFlags(t)...).Want(t, exit.OK).WantRows(t, "0 "+c.word+" ok "+c.signature)
			t.Run("generator", func(t *testing.T) {
				checkDifferences(t, grammar, c.word, []string{"--hc", testkit.Need(t, "HC_DLL")}, []string{"--xample", testkit.Need(t, "XAMPLE")})
			})
		})
	}
}

// Scripts write grammars with no DOCTYPE and no MorphemeId, and give every rule's input the same id.
func TestScriptMadeGrammarProjects(t *testing.T) {
	g := newSmall()
	text := g.grammar(g.stratum("P S", g.rule("P", "", "k~")+g.rule("S", "", "~i"), "", "sa"))
	text = regexp.MustCompile(`<!DOCTYPE.*>|<MorphemeId>P</MorphemeId>`).ReplaceAllString(text, "")
	text = regexp.MustCompile(`"part\d+"`).ReplaceAllString(text, `"st"`)
	text = strings.NewReplacer("<MorphemeId>", "<Gloss>the ", "</MorphemeId>", "</Gloss>").Replace(text)
	grammar := filepath.Join(testkit.Dir(t, textfile.Folder{"grammar.xml": text}), "grammar.xml")
	shimtest.Batch(t, &Engine{}, grammar, "ksa", engineFlags(t)...).Want(t, exit.OK, "--ids gloss").WantRows(t, "0 ksa ok +|ksa")
	shimtest.Batch(t, &Engine{}, grammar, "ksa\nsai", append(engineFlags(t), "--ids", "gloss")...).Want(t, exit.OK).WantRows(t, "0 ksa ok P+the sa|ksa", "1 sai ok the sa+the S|sai")
}

// TestRecordedRandomGrammars covers the constructs of the generator without the real engines.
func TestRecordedRandomGrammars(t *testing.T) {
	uncovered := slices.DeleteFunc(slices.Clone(constructs), func(construct string) bool { return construct == "zero" })
	for seed := uint64(100); len(uncovered) > 0; seed++ {
		uses, files := newGenerator(seed).uses, randomCase(seed)
		rest := slices.DeleteFunc(slices.Clone(uncovered), func(construct string) bool { return uses[construct] })
		dir := testkit.Dir(t, files)
		if uses["zero"] { // hc lists those differently from run to run
			continue
		}
		if len(rest) < len(uncovered) && shimtest.Run(t, &Engine{}, "project", filepath.Join(dir, "grammar.xml"), dir).Code == exit.OK {
			uncovered = rest
			files["words.txt"] = strings.Join(strings.Split(files["words.txt"], "\n")[:20], "\n")
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { sameAsHermitCrab(t, files) })
		}
	}
}

func TestInexpressibleGrammarIsRefusedByLine(t *testing.T) {
	g := newSmall()
	plain := g.grammar(g.stratum("S", g.rule("S", "", "~i"), "", "ka"))
	for name, c := range map[string]struct{ grammar, says string }{
		"unknown element":        {strings.Replace(plain, "<Allomorphs>", "<Tone/><Allomorphs>", 1), "<Tone>: unknown element"},
		"unknown attribute":      {strings.Replace(plain, "<Stratum ", `<Stratum tone="high" `, 1), "unknown attribute tone"},
		"unknown value":          {strings.Replace(plain, `"unordered"`, `"free"`, 1), `unknown value "free"`},
		"phonology":              {strings.Replace(plain, "<Strata>", `<PhonologicalRuleDefinitions><PhonologicalRule id="p"/></PhonologicalRuleDefinitions><Strata>`, 1), `<PhonologicalRule id="p">`},
		"truncation":             {strings.Replace(plain, "</PhoneticSequence>", `</PhoneticSequence><PhoneticSequence id="cut">`+inClass("Any")+"</PhoneticSequence>", 1), "drops part of the stem"},
		"tab in an id":           {strings.Replace(plain, "<MorphemeId>S", "<MorphemeId>S\t", 1), "tab or line break"},
		"a rule after two zeros": {g.grammar(g.stratum("", g.rule("Y", "", "~")+g.rule("Z", "", "~")+g.rule("S", "", "~i"), "Y Z S", "ka")), "follow the two"},
		"two parts with one id":  {strings.Replace(plain, "</PhoneticSequence>", `</PhoneticSequence><PhoneticSequence id="part1">`+inClass("Any")+"</PhoneticSequence>", 1), "same id"},
	} {
		t.Run(name, func(t *testing.T) {
			grammar := filepath.Join(testkit.Dir(t, textfile.Folder{"grammar.xml": c.grammar}), "grammar.xml")
			shimtest.Batch(t, &Engine{}, grammar, "ka").Want(t, exit.Unsupported, "line ", c.says).WantRows(t)
		})
	}
}

func TestSuiteMatchesOrIsRefused(t *testing.T) {
	root, xample := testkit.Need(t, contract.SuiteVariable), testkit.Need(t, "XAMPLE")
	matched := 0
	for _, c := range shimtest.Oracle(t, root) {
		if result := shimtest.Batch(t, &Engine{}, c.Grammar, c.Words, "--xample", xample); result.Code != exit.Unsupported {
			result.Want(t, exit.OK).WantRows(t, c.Rows...)
			matched++
		}
	}
	if matched < 17 {
		t.Errorf("%d cases match, want at least 17", matched)
	}
}

func FuzzProjection(f *testing.F) {
	f.Add(newGenerator(3).grammar())
	f.Fuzz(func(t *testing.T, grammar string) {
		dir := testkit.Dir(t, textfile.Folder{"grammar.xml": grammar})
		result := shimtest.Run(t, &Engine{}, "project", filepath.Join(dir, "grammar.xml"), dir)
		if result.Code != exit.OK && result.Code != exit.BadFile && result.Code != exit.Unsupported {
			t.Errorf("exit %d: %s", result.Code, result.Stderr)
		}
	})
}
