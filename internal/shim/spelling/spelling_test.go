package spelling

import (
	"math/rand/v2"
	"slices"
	"testing"

	"morphshim/internal/base/textfile"
)

// However a grammar writes a word, and however a user types it, the grammar's way is among the spellings.
func TestTheGrammarsSpellingIsFound(t *testing.T) {
	letters := []string{"k", "K", "\u212A", "é", "e\u0301", "e\u0341", "\u1F71", "\u03AC", "\u095B", "\u091C\u093C", "\u0628\u0651\u064E", "\u1EC7", "ê\u0323", "한", "\u1112\u1161\u11AB"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		written := letters[random.IntN(len(letters))] + letters[random.IntN(len(letters))]
		alphabet := Alphabet{}
		alphabet.Add(written + letters[random.IntN(len(letters))])
		for _, typed := range []string{written, textfile.NFC(written), textfile.NFD(written)} {
			spellings := New(alphabet).Spellings(typed)
			isOtherWord := func(text string) bool { return textfile.NFD(text) != textfile.NFD(typed) }
			if spellings[0] != typed || !slices.Contains(spellings, written) || slices.ContainsFunc(spellings, isOtherWord) {
				t.Fatalf("%+q, typed as %+q, is spelled %+q", written, typed, spellings)
			}
		}
	}
}
