package command

import (
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/testkit"
	"morphshim/internal/textfile"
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
		"     FISH+PL: kalas\n     FISH+GEN: [kalas]\n     COFFEE: kafé # drink\n  Empty:\n  Other:\n     NEG+SNOW: []\n     NEG+SNOW: unlumi\n",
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
	} {
		testkit.Contains(t, diffGold(t, 1, name, text, goldRows, "--at-least"), "marked as wrong", "extra   FISH+GEN")
	}
	diffGold(t, 0, "a.yaml", "Tests:\n  Nouns:\n    FISH+DUAL: ~kalas\n", goldRows)
	diffGold(t, 0, "rows.tsv", "0\tkalas\t0\tok\tFISH+PL|kala+?s\n", goldRows, "--at-least")
	diffGold(t, 1, "rows.tsv", "0\tkalas\t0\tok\tFISH+PL|kalas\n", goldRows, "--at-least")
	diffGold(t, 1, "rows.tsv", "0\tkalas\t0\tok\tFISH+PL|kala+?s\n1\tkafé\tSTARTED\n", goldRows, "--at-least")
}

func TestFaultyGoldNamesTheCause(t *testing.T) {
	for says, file := range map[string][2]string{
		`no \w field`:           {"a.ana", "\\a < N FISH >\n\\d kala\n"},
		"as many analyses":      {"a.ana", "\\a %3%< N FISH >%< N CAT >%\n\\w kala\n"},
		"has no root":           {"a.ana", "\\a [ N FISH ]\n\\w kala\n"},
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
