package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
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

func diffGold(t *testing.T, code int, name, gold, rows string, flags ...string) string {
	t.Helper()
	dir := testkit.Dir(t, textfile.Folder{name: gold, "out.tsv": rows})
	return morphshim(t, code, append([]string{"diff", filepath.Join(dir, name), filepath.Join(dir, "out.tsv")}, flags...)...)
}

func TestDiffReadsEachKindOfGoldAsUsersSaveIt(t *testing.T) {
	for name, text := range goldFiles {
		clean := diffGold(t, 0, name, text, goldRows)
		testkit.Contains(t, clean, "recall: 100.0%", "(4 of 4)", "(3 of 3)", "words expected: 3")
		for way, saved := range testkit.AsUsersSave(text) {
			testkit.Equal(t, name+" with "+way, diffGold(t, 0, name, saved, goldRows), clean)
		}

		further := strings.Replace(goldRows, "COFFEE|kafé", "COFFEE|kafé;TEA|kafé", 1)
		testkit.Contains(t, diffGold(t, 1, name, text, further), "extra   TEA")
		diffGold(t, 0, name, text, further, "--at-least")
		fewer := strings.NewReplacer("FISH+GEN|kala+?s;", "", "COFFEE|kafé", "-").Replace(goldRows)
		testkit.Contains(t, diffGold(t, 1, name, text, fewer, "--at-least"), "missing FISH+GEN", "recall: 50.0%", "coverage: 66.6%")
		testkit.Contains(t, diffGold(t, 1, name, text, "0\tkalas\tSTARTED\n", "--at-least"), "kalas: no row", "recall: 0.0%")

		dir := testkit.Dir(t, textfile.Folder{name: text})
		morphshim(t, 0, "export", filepath.Join(dir, name), dir)
		testkit.Equal(t, "words", textfile.NFC(testkit.Read(t, dir, "words.txt")), "kalas\nkafé\nunlumi\n")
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
		testkit.Contains(t, diffGold(t, 1, name, text, goldRows, "--at-least"), "marked as wrong", "extra   FISH+GEN")
	}
	diffGold(t, 0, "a.yaml", "Tests:\n  Nouns:\n    FISH+DUAL: ~kalas\n", goldRows)
	diffGold(t, 0, "rows.tsv", "0\tkalas\t0\tok\tFISH+PL|kala+?s\n", goldRows, "--at-least")
	diffGold(t, 1, "rows.tsv", "0\tkalas\t0\tok\tFISH+PL|kalas\n", goldRows, "--at-least")
	diffGold(t, 1, "rows.tsv", "0\tkalas\t0\tok\tFISH+PL|kala+?s\n1\tkafé\tSTARTED\n", goldRows, "--at-least")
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
	diffGold(t, 1, "rows.tsv", rowOf("w", "A|w;A|w"), rowOf("w", "A|w"), "--at-least")
	diffGold(t, 1, "rows.tsv", "0\tw\t0\tSKIPPED\t-\n", rowOf("w", "-"), "--at-least")
	diffGold(t, 2, "rows.tsv", rowOf("w", "A|w")+"1 v 0 ok B|v\n", rowOf("w", "A|w"), "--at-least")
}

// The folder has an infix, a circumfix, a repeated suffix, and analyses that differ only in category, cut or properties.
var anaFolder = textfile.Folder{
	"xample.cmd": "ad.ctl\ncd.tab\n\nlex.dic\n\nintx.ctl\n",
	"ad.ctl":     "\\ca N V\n\\maxp 1\n\\maxi 1\n\\maxs 2\n\\mp old\n\\rd { }\n",
	"intx.ctl":   "\\dsc =\n\\ambig !\n",
	"cd.tab":     `\unified \lx` + "\n" + `\ch "\lx" "M"` + "\n" + `\ch "\a" "A"` + "\n" + `\ch "\c" "C"` + "\n" + `\ch "\t" "T"` + "\n" + `\ch "\l" "L"` + "\n" + `\ch "\p" "P"` + "\n",
	"lex.dic": strings.ReplaceAll(`\lx fish,\a mol,\c N,\t root,\lx fish,\a mol,\c V,\t root,\lx write,\a sulat,\a sula,\c V,\t root,`+
		`\lx dog,\a kur,\c N,\t root,\lx dog,\a kur,\c N,\p old,\t root,\lx AV,\a um,\c V/V,\t infix,\l root / s _,`+
		`\lx CAUS,\a ti,\a i,\c V/V,\t suffix,\lx NEG,\a ne,\c N/N,\t prefix,\lx NEG,\a pa,\c N/N,\t suffix,`, ",", "\n"),
	"words.txt": "mol\nsumulat\nsulati\nsumulattiti\nmoltii\nnemolpa\nkur\nzzz\n",
}

func TestXAmplesOwnOutputPassesWhateverItsFlags(t *testing.T) {
	program := testkit.Need(t, "XAMPLE")
	if filepath.Ext(program) == ".so" || filepath.Ext(program) == ".dll" {
		t.Skip("XAMPLE is the library, which has no flags")
	}
	testkit.Must(t, install())
	dir, output := testkit.Dir(t, anaFolder), filepath.Join(t.TempDir(), "out.tsv")
	runIn(t, dir, []string{"xample-shim", "batch", dir, "words.txt", output, "--xample", program})
	rows := testkit.Read(t, output)
	for _, flags := range []string{"-w dw", "-w dw -x p", "-w w", "-w w -x p", "-w d", "-x p"} {
		bare := exec.Command(program, strings.Fields("-q -u -f xample.cmd -i words.txt -o gold.ana "+flags)...)
		bare.Dir = dir
		bare.Run() // it exits 2, as a word fails
		gold := testkit.Read(t, dir, "gold.ana")
		testkit.Contains(t, diffGold(t, 0, "gold.ana", gold, rows), "recall: 100.0%", "words expected: 8")
		for _, lost := range []string{"fish|mol;", "write+AV|sumulat", "dog|kur"} {
			testkit.Contains(t, rows, lost)
			diffGold(t, 1, "gold.ana", gold, strings.Replace(strings.Replace(rows, lost, "", 1), "\t\n", "\t-\n", 1))
		}
		testkit.Must(t, os.Remove(filepath.Join(dir, "gold.ana")))
	}
}

func TestGoldInAnotherEncoding(t *testing.T) {
	const latin = "\\a < N COFFEE >\n\\w kaf\xe9\n"
	testkit.Contains(t, diffGold(t, 2, "a.ana", latin, goldRows), "--encoding")
	diffGold(t, 0, "a.ana", latin, goldRows, "--encoding", "windows-1252")
	testkit.Contains(t, diffGold(t, 2, "a.ana", goldFiles["text.aaa"], goldRows, "--encoding", "windows-1252"), "is Unicode")
	dir := testkit.Dir(t, textfile.Folder{"a.ana": latin})
	morphshim(t, 0, "export", filepath.Join(dir, "a.ana"), dir, "--encoding", "windows-1252")
	testkit.Equal(t, "words", testkit.Read(t, dir, "words.txt"), "kafé\n")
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
