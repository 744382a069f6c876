package command

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
)

// Every word exercises roots, so that label has at least as many failing words as any other.
const labelledWords = `language: Toy
words:
  - {word: kala, note: A root., exercises: [roots], parses: [{signature: "FISH|kala", rules: []}]}
  - {word: lumi, note: A root., exercises: [roots], parses: [{signature: "SNOW|lumi", rules: []}]}
  - {word: unkala, note: A prefix., parses: [{signature: "NEG+FISH|unkala", rules: [], exercises: [roots, prefixes]}]}
  - {word: kalalumi, note: "Two <b>roots</b>.", parses: [{signature: "FISH+SNOW|kalalumi", rules: [], exercises: [roots, compounds]}]}
  - {word: lumikala, note: Two roots., exercises: [roots, compounds], parses: [{signature: "SNOW+FISH|lumikala", rules: []}]}
`

func TestRunScoresWordsAndRanksWhatToFix(t *testing.T) {
	root, report := toySuite(t, textfile.Folder{toyID + "/words.yaml": labelledWords}), t.TempDir()
	printed := morphshim(t, 1, "run", root, "--adapter", slots(), "--report", report)
	testkit.Contains(t, printed, "note    Two <b>roots</b>.\n")
	const end = "words that should parse: 3 of 5 pass (60.0%)\nto fix next, by the failing words that each would fix:\n     2  compounds (2 of its 2 words fail)\n"
	if !strings.HasSuffix(printed, end) {
		t.Errorf("it does not end with the score:\n%s", printed)
	}
	html := testkit.Read(t, report, "index.html")
	testkit.Contains(t, html, "Two &lt;b&gt;roots", "<bdi>compounds</bdi>", "<bdi>unkala</bdi>", "3 of 5",
		`<a href="#construct-0"><bdi>compounds`, `id="construct-0"`, `<a href="#word-0-1"`, `<tr id="word-0-1"><th><bdi>lumikala`, "adapter: <code>")

	baseline := filepath.Join(t.TempDir(), "known.yaml")
	morphshim(t, 0, "accept", report, "--baseline", baseline)
	for _, path := range []string{root, filepath.Join(root, toyID)} {
		printed = morphshim(t, 0, "run", path, "--adapter", slots(), "--baseline", baseline)
		if !strings.HasPrefix(printed, "[KNOWN] languages/toy (known: in the baseline)\n\n") || strings.Contains(printed, "FAIL") {
			t.Errorf("a known failure does not take one line:\n%s", printed)
		}
	}
	testkit.Contains(t, morphshim(t, 1, "run", root, "--adapter", toyAdapter("exit 3")), "should parse: 0 of 5", "5  in runs that failed as a whole")
}

func TestRunTakesACaseOutsideAnySuite(t *testing.T) {
	grammar, words := toyGrammar(t, "kala\n")
	dir := filepath.Join(t.TempDir(), "mine")
	morphshim(t, 0, "record", grammar, words, dir, "--adapter", slots())
	testkit.Contains(t, morphshim(t, 0, "run", dir, "--adapter", slots()), "[PASS] mine", "should parse: 1 of 1")
}

func TestFaultyWordsFileGetsAllItsErrorsAtOnce(t *testing.T) {
	root := toySuite(t, textfile.Folder{toyID + "/words.yaml": `words:
  - kala
  - {word: lumi, expect_fail: yes}
  - {word: kalas, note: n, parses: [{signature: "FISH+PL|kala+?s"}], gloss: fish}
  - {note: n, expect_fail: true}
`})
	var got []string
	for line := range strings.Lines(morphshim(t, 2, "run", root, "--adapter", slots())) {
		_, fault, _ := strings.Cut(strings.TrimSpace(line), "words.yaml: ")
		fault, _, _ = strings.Cut(fault, ";")
		got = append(got, fault)
	}
	testkit.Equal(t, "faults", got, []string{
		`line 1: the key "language" is missing`, "line 2: an item of words must be a mapping of key: value lines",
		`line 3: the key "note" is missing`, `line 3: expect_fail is "yes"`,
		`line 4: unknown key "gloss"`, `line 4: the key "rules" is missing`, `line 5: the key "word" is missing`,
	})
}

func TestWhatIsFixedIsCountedApartAndALongRankingSaysWhatItLeavesOut(t *testing.T) {
	words := "language: Toy\nwords:\n"
	for i := range 12 {
		words += fmt.Sprintf("  - {word: w%d, note: n, expect_fail: true, exercises: [c%[1]d]}\n", i)
	}
	root, report := toySuite(t, textfile.Folder{toyID + "/words.yaml": words}), t.TempDir()
	roots, baseline := testkit.Role("roots", "R|@")+" {words} {output}", filepath.Join(report, "known.yaml")
	testkit.Contains(t, morphshim(t, 1, "run", root, "--adapter", roots, "--report", report), "2  in 2 more constructs")
	morphshim(t, 0, "accept", report, "--baseline", baseline)
	testkit.Contains(t, morphshim(t, 1, "run", root, "--adapter", slots(), "--baseline", baseline), "[FIXED] "+toyID, "0 failed, 0 skipped, 1 fixed")
}
