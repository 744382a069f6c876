package command

import (
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
)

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
