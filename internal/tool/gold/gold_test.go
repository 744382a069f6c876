package gold

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/adaptertest"
	"morphshim/internal/dev/testkit"
)

// goldFiles say the same: kalas has two analyses, kafé one, and unlumi has a circumfix.
var goldFiles = map[string]string{
	"text.aaa": `\_sh v3.0
\a %2%< N FISH > PL%< N FISH >
  GEN%
\d %2%kala-s%kala-s%
\w kalas
\f \\id one\n
	\\a not a field

\a < N COFFEE >
\w kafe` + "\u0301" + `

\a NEG < N SNOW > NEG
\w unlumi

\a < N FISH > PL
\w kalas
`,
	"gold.tsv":  "word\tanalysis\n# checked\nkalas\tFISH+PL\nkalas\tFISH+GEN\t\t\nkafé \tCOFFEE\nunlumi\tNEG+SNOW\n",
	"sheet.txt": "Analysis\tNote\tWord\n\"FISH+PL\"\t\t\"kalas\"\nFISH+GEN\tchecked\tkalas\nCOFFEE\t\tkafé\nNEG+SNOW\t\tunlumi\n",
	"nouns.yaml": "Config:\n  hfst:\n    Morph: a.hfst\n\nTests:\n\t\t\n  Noun - kala : # a\tcomment\n\t# another\n" +
		"     FISH+PL: kalas\n     FISH+GEN: [kalas]\n     COFFEE: kafé # drink\n  Empty:\n  Other:\n     NEG+ICE: []\n     NEG+SNOW: unlumi\n",
}

const goldRows = "0\tkalas\t1\tok\tFISH+GEN|kala+?s;FISH+PL|kala+?s\n1\tkafé\t1\tok\tCOFFEE|kafé\n2\tunlumi\t1\tok\tNEG+SNOW|un+?lumi\n"

// diffGold returns what is printed, with any error.
func diffGold(t *testing.T, code int, name, gold, rows string, options ...func(*Diff)) string {
	t.Helper()
	dir, diff := testkit.Dir(t, textfile.Folder{name: gold, "out.tsv": rows}), &Diff{Most: 100}
	for _, option := range options {
		option(diff)
	}
	var printed strings.Builder
	err := diff.Run(&printed, []string{filepath.Join(dir, name), filepath.Join(dir, "out.tsv")})
	if got := adaptertest.Exit(err); got != code {
		t.Errorf("%s: exit %d, want %d: %v\n%s", name, got, code, err, printed.String())
	}
	return printed.String() + fmt.Sprint(err)
}

func atLeast(d *Diff) { d.AtLeast = true }

func inLatin(d *Diff) { d.Charset.Set("windows-1252") }

func TestDiffReadsEachKindOfGoldAsUsersSaveIt(t *testing.T) {
	for name, text := range goldFiles {
		clean := diffGold(t, 0, name, text, goldRows)
		testkit.Contains(t, clean, "recall: 100.0%", "(4 of 4)", "(3 of 3)", "words expected: 3")
		for way, saved := range testkit.AsUsersSave(text) {
			testkit.Equal(t, name+" with "+way, diffGold(t, 0, name, saved, goldRows), clean)
		}

		further := strings.Replace(goldRows, "COFFEE|kafé", "COFFEE|kafé;TEA|kafé", 1)
		testkit.Contains(t, diffGold(t, 1, name, text, further), "extra   TEA")
		diffGold(t, 0, name, text, further, atLeast)
		fewer := strings.NewReplacer("FISH+GEN|kala+?s;", "", "COFFEE|kafé", "-").Replace(goldRows)
		testkit.Contains(t, diffGold(t, 1, name, text, fewer, atLeast), "missing FISH+GEN", "recall: 50.0%", "coverage: 66.6%")
		testkit.Contains(t, diffGold(t, 1, name, text, "0\tkalas\tSTARTED\n", atLeast), "kalas: no row", "recall: 0.0%")

		read, err := Read(filepath.Join(testkit.Dir(t, textfile.Folder{name: text}), name), Options{})
		testkit.Must(t, err)
		testkit.Equal(t, "words", textfile.NFC(strings.Join(read.Words(), " ")), "kalas kafé unlumi")
	}
}

func TestAtLeastNeverAllowsWhatIsMarkedAsWrong(t *testing.T) {
	for name, text := range map[string]string{
		"a.yaml": "Tests:\n  Nouns:\n    FISH+PL: kalas\n    FISH+GEN: [~kalas]\n",
		"b.tsv":  "kalas\tFISH+PL\nkalas\t~FISH+GEN\n",
		"c.tsv":  "kalas\t-\n",
		"d.tsv":  "0\tkalas\t0\tok\t-\n",
		"e.tsv":  "kalas\t~ FISH+GEN\n",
		"f.yaml": "Tests:\n  Nouns:\n    FISH<GEN>: ~ kalas\n",
	} {
		testkit.Contains(t, diffGold(t, 1, name, text, goldRows, atLeast), "marked as wrong", "extra   FISH+GEN")
	}
	diffGold(t, 0, "a.yaml", "Tests:\n  Nouns:\n    FISH+DUAL: ~kalas\n", goldRows)
	diffGold(t, 0, "rows.tsv", "0\tkalas\t0\tok\tFISH+PL|kala+?s\n", goldRows, atLeast)
	diffGold(t, 1, "rows.tsv", "0\tkalas\t0\tok\tFISH+PL|kalas\n", goldRows, atLeast)
	diffGold(t, 1, "rows.tsv", "0\tkalas\t0\tok\tFISH+PL|kala+?s\n1\tkafé\tSTARTED\n", goldRows, atLeast)
}

// rowOf is an output of one row.
func rowOf(word, signature string) string { return "0\t" + word + "\t0\tok\t" + signature + "\n" }

func TestGoldMeansWhatItsWriterMeant(t *testing.T) {
	for _, c := range []struct {
		name, gold, rows string
		code             int
		says             string
	}{
		{"a.yaml", "Tests:\n  N:\n    mol<n><pl>: mols\n", rowOf("mols", "mol+n+pl|mols"), 0, ""},
		{"a.tsv", "mols\tmol+n+pl\n", rowOf("mols", "mol<n><pl>|mols"), 0, ""},
		{"a.tsv", "# word\tanalysis\ncats\tcat\n#dog\tdog+V\n", rowOf("cats", "cat|cats"), 0, "comments: 2"},
		{"a.tsv", "\"#\"\tHASH\n", rowOf("#", "-"), 1, "missing HASH"},
		{"a.yaml", "Tests:\n  M:\n    '|+PUNCT': '|'\n", rowOf("|", "|+PUNCT||"), 0, ""},
		{"a.tsv", "tep\the|she; it\ntep\tyou\n", rowOf("tep", "he|she; it|tep;you|tep"), 0, ""},
		{"a.tsv", "w\tAGR[1>3]\n", rowOf("w", "AGR[3>1]|w"), 1, ""},
		{"a.tsv", "w\tA\nw\t-\n", rowOf("w", "A|w"), 1, "also says"},
		{"a.tsv", "w\tA\n", rowOf("w", "A|w") + "1\tw\tSTARTED\n", 1, "no row"},
		{"a.yaml", "Tests:\n  N:\n    cat+Pl: catz\n    cat+Pl: cats\n", rowOf("cats", "cat+Pl|cats"), 0, "repeated keys"},

		{"a.ana", "\\a %2%< N fish >%< V fish >%\n\\w mol\n", rowOf("mol", "fish|mol"), 1, "missing fish"},
		{"a.ana", "\\a < N fish >\n\\w mol\n\n\\a < V fish >\n\\w mol\n", rowOf("mol", "fish|mol"), 1, "missing fish"},
		{"a.ana", "\\a < N fish >\n\\d mol\n\\w mol\n", rowOf("mol", "fish|mol;fish|mol"), 1, "extra   fish"},
		{"a.ana", "\\a AV < V write >\n\\d um-sulat\n\\w sumulat\n", rowOf("sumulat", "write+AV|sumulat"), 0, ""},
		{"a.ana", "\\a AV < V write >\n\\d um-sulat\n\\w umsulat\n", rowOf("umsulat", "write+AV|umsulat"), 1, ""},
		{"a.ana", "\\a < W die > CAUS CAUS\n\\w wanuchici\n", rowOf("wanuchici", "die+CAUS+CAUS|wanuchici"), 0, ""},
		{"a.ana", "\\a < W die > CAUS CAUS\n\\d wanu-chi-ci\n\\w wanuchici\n", rowOf("wanuchici", "die+CAUS|wanuchici"), 1, ""},
		{"a.ana", "\\a < N a N b >\n\\w ab\n", rowOf("ab", "b+a|ab"), 1, ""},
		{"a.ana", "\\a /2/[ N a ] X/[ V a ] X/\n\\d /2/a=x/a=x/\n\\w ax\n", rowOf("ax", "a+X|ax;a+X|ax"), 0, ""},
	} {
		testkit.Contains(t, diffGold(t, c.code, c.name, c.gold, c.rows), c.says)
	}
	diffGold(t, 1, "rows.tsv", rowOf("w", "A|w;A|w"), rowOf("w", "A|w"), atLeast)
	diffGold(t, 1, "rows.tsv", "0\tw\t0\tSKIPPED\t-\n", rowOf("w", "-"), atLeast)
	diffGold(t, 2, "rows.tsv", rowOf("w", "A|w")+"1 v 0 ok B|v\n", rowOf("w", "A|w"), atLeast)
}

func TestGoldInAnotherEncoding(t *testing.T) {
	const latin = "\\a < N COFFEE >\n\\w kaf\xe9\n"
	testkit.Contains(t, diffGold(t, 2, "a.ana", latin, goldRows), "--encoding")
	diffGold(t, 0, "a.ana", latin, goldRows, inLatin)
	testkit.Contains(t, diffGold(t, 2, "a.ana", goldFiles["text.aaa"], goldRows, inLatin), "is Unicode")
}

func TestFaultyGoldNamesTheCause(t *testing.T) {
	for says, file := range map[string][2]string{
		`no \w field`:           {"a.ana", "\\a < N FISH >\n\\d kala\n"},
		"as many analyses":      {"a.ana", "\\a %3%< N FISH >%< N CAT >%\n\\w kala\n"},
		"has no root":           {"a.ana", "\\a N FISH\n\\w kala\n"},
		"UTF-8":                 {"a.ana", "\\a < N COFFEE >\n\\w kaf\xe9\n"},
		"line 2 is":             {"a.tsv", "kala\tFISH\nkalas FISH+PL\n"},
		"Tests: section":        {"words.yaml", "language: Toy\n"},
		"FISH has no form":      {"a.yaml", "Tests:\n  Nouns:\n    CAT: mishe\n    FISH:\n"},
		"has no words":          {"a.yaml", "Tests:\n  Nouns:\n"},
		"line 2: FISH must be ": {"a.yaml", "Tests:\n  FISH: kala\n"},
	} {
		testkit.Contains(t, diffGold(t, 2, file[0], file[1], goldRows), says)
	}
}

func TestTwoOutputs(t *testing.T) {
	diff := func(code int, expected, actual string) string {
		t.Helper()
		return diffGold(t, code, "a", expected, actual)
	}
	const expected = goldRows + "3\tzebra\t0\tSKIPPED\t-\n"
	for _, saved := range testkit.AsUsersSave(expected) {
		diff(0, expected, saved)
	}
	diff(0, "0\tw\t1\tok\tA|w;B|w\n", "7\tw\tSTARTED\n7\tw\t9\tok\tB|w;A|w\n")
	testkit.Contains(t, diff(1, "0\tw\t1\tok\tA|w\n", "0\tw\t1\tok\tA|w;A|w\n"), "extra")
	diff(1, expected, strings.Replace(expected, "SKIPPED", "ok", 1))
	diff(1, expected, expected+"8\tmore\t0\tok\t-\n")
	testkit.Contains(t, diff(2, "", ""), "nothing was compared")

	const good, crashed = "0\tv\t1\tok\tA|v\n", "1\tw\tSTARTED\n"
	testkit.Contains(t, diff(1, good+crashed, good+crashed), "w: no answer in ", "a or in ")
	testkit.Contains(t, diff(1, good+crashed, good), "w: no answer in ")
	testkit.Contains(t, diff(1, good+"1\tw\t1\tTIMEOUT\t-\n", good+"1\tw\t1\tTIMEOUT\t-\n"), "w: no answer in ")
	testkit.Contains(t, diff(1, "0\tw\t1\tok\ta;N;PL|w;b;V;SG|w\n", "0\tw\t1\tok\ta;V;PL|w;b;N;SG|w\n"), "missing a;N;PL|w")
	diff(0, "0\t;\t1\tok\t;+A|;;B|;\n", "0\t;\t1\tok\tB|;;;+A|;\n")
	testkit.Contains(t, diff(0, "0\tw\t1\tok\t+|w\n", "0\tw\t1\tok\t+|w\n"), "only shapes and counts")
	testkit.Contains(t, diff(0, "0\tw\t1\tok\tA+|w\n", "0\tw\t1\tok\tA+|w\n"), "an id is empty")
	diff(1, "0\tw\t1\tok\tAGR[1>3]|w\n", "0\tw\t1\tok\tAGR[3>1]|w\n")
	diff(0, "0\tw\t1\tok\tAGR[1>3]|[w(ch)]\n", "0\tw\t1\tok\tAGR[1>3]|[(ch)w]\n")
}
