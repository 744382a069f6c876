package suite

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/testkit"
)

const wordsYAML = `language: L
generated_no_parse: [{alphabet: [a, sh], min_length: 2, max_length: 2, note: n}]
words:
  - {word: null, note: n, expect_skip: true}
  - {word: 010, note: n, parses: [{signature: "B|é", rules: []}, {signature: "A|é", rules: []}]}
  - {word: aa, note: n, parses: [{signature: "aa|aa", rules: [], guess: true}]}
variants:
  - name: guess
    morpher: {GuessRoots: true}
    words:
      - {word: null, note: n, expect_skip: true}
      - {word: 010, note: n, expect_fail: true}
      - {word: aa, note: n, parses: [{signature: "aa|aa", rules: [], guess: true}]}
`

func loadWords(t *testing.T, text string) (*Case, error) {
	return LoadCase(testkit.Dir(t, textfile.Folder{contract.GrammarFile: "", contract.WordsFile: text}))
}

func TestWordsAsUsersSaveThem(t *testing.T) {
	for way, text := range testkit.AsUsersSave(wordsYAML) {
		c, err := loadWords(t, text)
		testkit.Must(t, err)
		testkit.Equal(t, way, c.Runs[0].Words(), "null\n010\nash\nsha\nshsh\n")
		testkit.Equal(t, way, c.Runs[0].Expected[1].Signature, "A|é;B|é")
		testkit.Equal(t, way, c.Export(c.Runs[1])["expected.tsv"], "0\tnull\t0\tSKIPPED\t-\n1\t010\t0\tok\t-\n2\taa\t0\tok\taa|aa\n")
	}
}

func TestFaultyWordsNameTheCause(t *testing.T) {
	for says, change := range map[string][2]string{
		"expect_fial":    {"expect_fail", "expect_fial"},
		"exactly one of": {"expect_skip: true", "expect_skip: true, expect_fail: true"},
		"in order":       {"      - {word: aa", "      - {word: ab"},
		"case-sensitive": {"GuessRoots", "guessRoots"},
		"100,000":        {"max_length: 2", "max_length: 99"},
		"whole number":   {"language: L", "language: L\nbudget_ms: 1.9"},
		"one word":       {"language: L", "language: L\nexpect_crash: true"},
		"line 2":         {"language: L", "language: L\nlanguage: M"},
	} {
		if _, err := loadWords(t, strings.Replace(wordsYAML, change[0], change[1], 1)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

// FuzzWordsYAML checks that an adapter would read back the words of whatever loads.
func FuzzWordsYAML(f *testing.F) {
	f.Add(wordsYAML)
	f.Fuzz(func(t *testing.T, text string) {
		c, err := loadWords(t, text)
		if err != nil {
			return
		}
		var read []string
		for word, err := range contract.Words("words.txt", strings.NewReader(c.Runs[0].Words())) {
			testkit.Must(t, err)
			read = append(read, word)
		}
		if !slices.EqualFunc(read, c.Runs[0].Expected, func(word string, row contract.Row) bool { return word == row.Word }) {
			t.Errorf("%v is read as %q", c.Runs[0].Expected, read)
		}
	})
}

func TestAnEmptyListOfParsesMayStandBesideAFailure(t *testing.T) {
	_, err := loadWords(t, "language: L\nwords: [{word: a, note: n, parses: [], expect_fail: true}]")
	testkit.Must(t, err)
	_, err = loadWords(t, "language: L\nwords: [{word: a, note: n, parses: []}]")
	testkit.Contains(t, fmt.Sprint(err), "exactly one of")
}
