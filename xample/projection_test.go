package xample

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	hc "morphshim/internal/dev/hctest"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/randomgrammar"
)

// sameAsHermitCrab compares with hc.dll's recorded rows, both the lexicon and XAmple or its recording.
func sameAsHermitCrab(t *testing.T, files textfile.Folder) {
	t.Helper()
	want := recordedRows(t, files)
	lexiconGives(t, files, want)
	grammar := filepath.Join(testkit.Dir(t, files), "grammar.xml")
	shimtest.Batch(t, &Engine{}, grammar, files["words.txt"], engineFlags(t)...).Want(t, exit.OK).WantRows(t, want...)
}

func TestProjectionParsesAsHermitCrabDid(t *testing.T) {
	for name, c := range map[string]struct {
		stratum *hcxml.Stratum
		words   string
	}{
		"halves of two circumfixes do not pair":  {hc.Stratum("C", hc.Rules{hc.Rule("C", "k~i", "t~a")}, "", "sa"), "ksai tsaa ksaa tsai"},
		"each order of prefix and suffix counts": {hc.Stratum("P S T", hc.Rules{hc.Rule("P", "k~"), hc.Rule("S", "~i"), hc.Rule("T", "~t")}, "", "sa"), "ksa ksai ksait ksati"},
		"a rule applied twice is listed once":    {hc.Stratum("S", hc.Rules{hc.Times(2, hc.Rule("S", "~+i"))}, "", "ka"), "kai kaii kaiii"},
		"environments match segments":            {hc.Stratum("S", hc.Rules{hc.Rule("S", "~i / h_", "~a")}, "", "kash", "kah"), "kashi kasha kahi kaha"},
		"a class repeats in an environment":      {hc.Stratum("S", hc.Rules{hc.Rule("S", "~i / iC*_", "~a")}, "", "kitks", "kiat"), "kitksi kitksa kiati kiata"},
		"a zero affix is listed before the next": {hc.Stratum("", hc.Rules{hc.Rule("Z", "~"), hc.Rule("P", "k+~"), hc.Rule("S", "~+i")}, "Z P S", "ta"), "ta kta tai ktai"},
		"a word may spell a boundary":            {hc.Stratum("S E", hc.Rules{hc.Rule("S", "~+i"), hc.Rule("E", "^0+~")}, "", "ka"), "ka+i k+ai ∅ka kai+ +"},
	} {
		t.Run(name, func(t *testing.T) {
			sameAsHermitCrab(t, textfile.Folder{"grammar.xml": hc.Grammar(c.stratum).XML(), "words.txt": strings.ReplaceAll(c.words, " ", "\n")})
		})
	}
}

// stemChanges each have a stratum, and words of which some parse.
var stemChanges = map[string]struct {
	stratum *hcxml.Stratum
	words   string
}{
	"a vowel changes":                     {hc.Stratum("M", hc.Rules{hc.Rule("M", "X* i X* = 1 2>a 3")}, "", "sit", "i", "kiti"), "sat a kati kita kata"},
	"a vowel changes in an affix":         {hc.Stratum("", hc.Rules{hc.Rule("S", "~+ik"), hc.Rule("M", "X* i C* = 1 2>a 3")}, "S M", "sit"), "sat sitak satik satak"},
	"a whole affix is replaced":           {hc.Stratum("", hc.Rules{hc.Rule("S", "~i"), hc.Rule("R", "X+ i = h 1")}, "S R", "kat", "ti"), "hkat ht hti hkati"},
	"a last letter is replaced":           {hc.Stratum("", hc.Rules{hc.Rule("S", "~+it"), hc.Rule("R", "X+ C = 1 +ha")}, "S R", "kas"), "kaha kasiha kasitha kaitha"},
	"a last letter is dropped":            {hc.Stratum("", hc.Rules{hc.Rule("P", "ti+~"), hc.Rule("T", "X+ C = 1 ^0"), hc.Rule("S", "~i")}, "P T S", "kas"), "ka tikai tikasi tkas"},
	"a root is doubled":                   {hc.Stratum("", hc.Rules{hc.Rule("R", "X+ = 1 + 1"), hc.Rule("P", "s~")}, "R P", "ka", "ti"), "kaka kati skaka skaska ka+ka k+aka"},
	"a derived stem is doubled":           {hc.Stratum("P S R", hc.Rules{hc.Rule("P", "s+~"), hc.Rule("S", "~+i"), hc.Rule("R", "X+ = 1 h 1")}, "", "ka"), "skaihskai skahkai skahskai skaihska kaihka"},
	"a copy is copied":                    {hc.Stratum("", hc.Rules{hc.Rule("S", "~+i"), hc.Rule("Q", "X+ = 1 1"), hc.Rule("R", "CV X* = 1 + 1 2")}, "S Q R", "kat"), "kakatikati katikakati kakatkat kikatikati"},
	"a copy spans two morphs":             {hc.Stratum("", hc.Rules{hc.Rule("P", "k+~"), hc.Rule("R", "C V X* = s 1 2 1 2 3")}, "P R", "at", "tis"), "skakat stitis skikat sktktis"},
	"a null affix is copied":              {hc.Stratum("", hc.Rules{hc.Rule("E", "^0+~"), hc.Rule("R", "NX+ = 1 t 1")}, "E R", "ka"), "katka katki"},
	"a compound is doubled":               {hc.Stratum("C R", hc.Rules{hc.Compound("C", "1 + 2"), hc.Rule("R", "X+ = 1 s 1")}, "", "ka", "ti"), "katiskati kaskati katiska katistika"},
	"the start of a compound is copied":   {hc.Stratum("C R", hc.Rules{hc.Compound("C", "1 + 2"), hc.Rule("R", "CV X* = 1 1 2")}, "", "ka", "ti"), "kaka kakati titika katiti"},
	"a letter is doubled inside":          {hc.Stratum("G", hc.Rules{hc.Rule("G", "CV C X* = 1 2 2 3")}, "", "katis"), "kattis katiss"},
	"two letters change places":           {hc.Stratum("M", hc.Rules{hc.Rule("M", "X+ V C = 1 3 2 +i")}, "", "kat"), "ktai kati"},
	"two infixes meet":                    {hc.Stratum("I J S", hc.Rules{hc.Rule("I", "C X+ = 1 is 2"), hc.Rule("J", "CV X* = 1 +h+ 2"), hc.Rule("S", "~a")}, "", "kat"), "kisat kahta kihsat kisahta kisiht"},
	"an infix has environments":           {hc.Stratum("", hc.Rules{hc.Rule("P", "t~"), hc.Rule("I", "C X+ = 1 i 2 / _C", "C X+ = 1 s 2")}, "P I", "ka", "at"), "ksa kia tika tska tsat tiat"},
	"a circumfix changes a vowel":         {hc.Stratum("", hc.Rules{hc.Rule("S", "~s"), hc.Rule("C", "C i X* = ha 1 2>a 3 t")}, "S C", "kik"), "hakakt hakakst hakikt kak"},
	"a cut passes over a null affix":      {hc.Stratum("", hc.Rules{hc.Rule("E", "^0+~"), hc.Rule("P", "s+~"), hc.Rule("I", "C NX+ = 1 i 2")}, "E P I", "ka"), "sika kia"},
	"changed letters do not run together": {hc.Stratum("T", hc.Rules{hc.Rule("T", "C V CX* = 1 3 +i")}, "", "saha", "kat"), "shai kti kt+i"},
}

func TestChangedStemsParseAsHermitCrabDid(t *testing.T) {
	for name, c := range stemChanges {
		t.Run(name, func(t *testing.T) {
			sameAsHermitCrab(t, textfile.Folder{"grammar.xml": hc.Grammar(c.stratum).XML(), "words.txt": strings.ReplaceAll(c.words, " ", "\n")})
		})
	}
}

// HermitCrab's search loses some of these analyses, or lists them otherwise from run to run. Its generator
// builds them all, which this test checks if it has the real engines.
func TestProjectionHasNoDefectOfHermitCrab(t *testing.T) {
	overwriting := hc.Rules{hc.Category("", "A", hc.Rule("D", "~a")), hc.Category("", "V", hc.Rule("B", "~t")), hc.Category("V", "", hc.Rule("C", "~i"))}
	clitics := hc.Rules{hc.Category("N", "", hc.Rule("B", "~i")), hc.Category("V", "", hc.Rule("C", "~i"))}
	zeros := hc.Rules{hc.Rule("Y", "~"), hc.Rule("Z", "~")}
	for name, c := range map[string]struct {
		grammar         hc.Language
		word, signature string
	}{
		"overwritten category":          {hc.Grammar(hc.Stratum("D B C", overwriting, "", "ks")), "ksati", "ks+D+B+C|ksati"},
		"clitics that sound alike":      {hc.Grammar(hc.Stratum("D", hc.Rules{hc.Category("", "V", hc.Rule("D", "~t"))}, "", "ka"), hc.Stratum("B C", clitics, "")), "kati", "ka+D+C|kati"},
		"letters traded between strata": {hc.Grammar(hc.Stratum("", hc.Rules{hc.Rule("D", "~a", "~^0")}, "D", "ka"), hc.Stratum("", hc.Rules{hc.Rule("B", "~a", "~^0")}, "B")), "kaaa", "ka+D+B|kaaa"},
		"a change without features":     {hc.Grammar(hc.Stratum("M", hc.Rules{hc.Rule("M", "C i C = 1 2>a 3")}, "", "sit")).With(withoutFeatures), "sat", "sit+M|sat"},
		"a dropped part of any length":  {hc.Grammar(hc.Stratum("T", hc.Rules{hc.Rule("T", "CV X+ = 1 h")}, "", "katis")), "kah", "katis+T|kah"},
		"zero after one segment":        {hc.Grammar(hc.Stratum("Z", hc.Rules{hc.Rule("Z", "~")}, "", "a")), "a", "a+Z|a;a|a"},
		"two zeros":                     {hc.Grammar(hc.Stratum("", zeros, "Y Z", "kat")), "kat", "kat+Y+Z|kat;kat+Y|kat;kat+Z|kat;kat|kat"},
		"zero inside a circumfix":       {hc.Grammar(hc.Stratum("", append(zeros, hc.Rule("C", "si~i")), "Z C", "kat")), "sikati", "C+kat|sikati;Z+C+kat|sikati"},
	} {
		t.Run(name, func(t *testing.T) {
			grammar := filepath.Join(testkit.Dir(t, textfile.Folder{"grammar.xml": c.grammar.XML()}), "grammar.xml")
			shimtest.Batch(t, &Engine{}, grammar, c.word, engineFlags(t)...).Want(t, exit.OK).WantRows(t, "0 "+c.word+" ok "+c.signature)
			t.Run("generator", func(t *testing.T) {
				checkDifferences(t, grammar, c.word, []string{"--hc", testkit.Need(t, "HC_DLL")}, []string{"--xample", testkit.Need(t, "XAMPLE")})
			})
		})
	}
}

func withoutFeatures(g hc.Language) {
	g.FeatureSystems = nil
	for _, segment := range g.Tables[0].Segments {
		segment.Values = nil
	}
}

// Scripts write grammars with no DOCTYPE and no MorphemeId, and give every rule's input the same id.
func TestScriptMadeGrammarProjects(t *testing.T) {
	text := hc.Grammar(hc.Stratum("P S", hc.Rules{hc.Rule("P", "k~"), hc.Rule("S", "~i")}, "", "sa")).XML()
	text = regexp.MustCompile(`<!DOCTYPE.*>|<MorphemeId>P</MorphemeId>`).ReplaceAllString(text, "")
	text = regexp.MustCompile(`"\w+part\d+"`).ReplaceAllString(text, `"st"`)
	text = strings.NewReplacer("<MorphemeId>", "<Gloss>the ", "</MorphemeId>", "</Gloss>").Replace(text)
	grammar := filepath.Join(testkit.Dir(t, textfile.Folder{"grammar.xml": text}), "grammar.xml")
	shimtest.Batch(t, &Engine{}, grammar, "ksa", engineFlags(t)...).Want(t, exit.OK, "--ids gloss").WantRows(t, "0 ksa ok +|ksa")
	shimtest.Batch(t, &Engine{}, grammar, "ksa\nsai", append(engineFlags(t), "--ids", "gloss")...).Want(t, exit.OK).WantRows(t, "0 ksa ok P+the sa|ksa", "1 sai ok the sa+the S|sai")
}

// recordedSeeds are grammars that project, and on which hc neither varies nor loses an analysis.
var recordedSeeds = []uint64{100, 102, 103, 106, 107, 109, 112, 113, 114, 115, 116, 117, 120, 121, 123, 124, 130, 131, 133, 134, 137, 139, 142, 144, 149, 167, 182, 211, 214, 237, 239, 405, 421}

func TestRecordedRandomGrammars(t *testing.T) {
	uncovered := mayProject.Possible()
	for _, seed := range recordedSeeds {
		files, constructs := randomCase(t, seed)
		uncovered = slices.DeleteFunc(uncovered, func(c randomgrammar.Construct) bool { return slices.Contains(constructs, c) })
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { meansAsRecorded(t, files) })
	}
	testkit.Equal(t, "constructs that are left out, as hc varies on them", randomgrammar.Join(uncovered, " "), "truncation zero-affixes")
}

// The projector's own tests have every refusal.
func TestInexpressibleGrammarIsRefusedByLine(t *testing.T) {
	for name, c := range map[string]struct {
		edit hc.Edit
		says string
	}{
		"phonology": {func(g hc.Language) {
			g.PhonologicalRules = []*hcxml.PhonologicalRule{{Element: hc.ID("p", hcxml.RewriteRule)}}
		}, `<PhonologicalRule id="p">`},
		"tab in an id": {func(g hc.Language) { g.Rule("S").MorphemeID = "S\t" }, "tab or line break"},
	} {
		t.Run(name, func(t *testing.T) {
			text := hc.Grammar(hc.Stratum("S", hc.Rules{hc.Rule("S", "~i")}, "", "ka")).With(c.edit).XML()
			grammar := filepath.Join(testkit.Dir(t, textfile.Folder{"grammar.xml": text}), "grammar.xml")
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
	if matched != 20 {
		t.Errorf("%d cases match, want the 20 that have no phonology", matched)
	}
}

func FuzzProjection(f *testing.F) {
	files, _ := randomCase(f, 3)
	f.Add(files["grammar.xml"])
	f.Fuzz(func(t *testing.T, grammar string) {
		dir := testkit.Dir(t, textfile.Folder{"grammar.xml": grammar})
		result := shimtest.Run(t, &Engine{}, "project", filepath.Join(dir, "grammar.xml"), dir)
		if result.Code != exit.OK && result.Code != exit.BadFile && result.Code != exit.Unsupported {
			t.Errorf("exit %d: %s", result.Code, result.Stderr)
		}
	})
}
