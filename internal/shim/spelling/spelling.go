// Package spelling finds the ways in which a grammar may have a word. Unicode can write one text in
// several ways, such as é as one character or two, but engines match bytes. Real grammars are composed,
// decomposed, a mixture, or neither.
package spelling

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"morphshim/internal/base/textfile"
)

// Alphabet is the characters that a grammar is written with.
type Alphabet map[rune]bool

// Add takes in the characters of a text.
func (a Alphabet) Add(text string) {
	var ascii [utf8.RuneSelf]bool // spares a map lookup for most of a large file
	for _, r := range text {
		if r >= utf8.RuneSelf {
			a[r] = true
		} else if !ascii[r] {
			a[r], ascii[r] = true, true
		}
	}
}

func (a Alphabet) spells(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !a[r] })
}

// Speller spells words for one grammar. Several goroutines may use it.
type Speller struct {
	alphabet   Alphabet
	composites map[rune][]rune // the alphabet's characters that decompose, by their first part
	plainASCII bool            // none of them stands for an ASCII character, as the Kelvin sign does for K
	letters    sync.Map        // the ways to write each letter with its marks
}

const (
	maxSpellings = 64 // of one word
	maxParts     = 5  // of one letter with its marks, beyond which only the normal forms are tried
)

// New takes a nil alphabet if that is unknown. Words are then spelled as typed, composed and decomposed.
func New(alphabet Alphabet) *Speller {
	s := &Speller{alphabet: alphabet, composites: map[rune][]rune{}, plainASCII: true}
	for r := range alphabet {
		if parts := []rune(textfile.NFD(string(r))); utf8.ValidRune(r) && parts[0] != r {
			s.composites[parts[0]] = append(s.composites[parts[0]], r)
			slices.Sort(s.composites[parts[0]])
			s.plainASCII = s.plainASCII && (len(parts) > 1 || parts[0] >= utf8.RuneSelf)
		}
	}
	return s
}

// Spellings lists the word as typed, and then the same word in the alphabet's characters. If the alphabet
// cannot write it at all, the normal forms are listed, as the grammar may take any character.
func (s *Speller) Spellings(word string) []string {
	if spellings := s.Respell(word); spellings != nil {
		return spellings
	}
	return []string{word}
}

// Respell is Spellings, but nil if there is only the word as typed, as there mostly is.
func (s *Speller) Respell(word string) []string {
	if s.plainASCII && utf8.RuneCountInString(word) == len(word) {
		return nil
	}
	var others []string
	if s.alphabet != nil {
		others = s.mixtures(word)
	}
	if len(others) == 1 && others[0] == word {
		return nil
	}
	spellings := []string{word}
	for _, text := range append([]string{textfile.NFC(word), textfile.NFD(word)}, others...) {
		if !slices.Contains(spellings, text) && (len(others) == 0 || s.alphabet.spells(text)) {
			spellings = append(spellings, text)
		}
	}
	return spellings
}

// mixtures spells each letter of the word in each of its ways.
func (s *Speller) mixtures(word string) []string {
	mixtures := []string{""}
	copied := 0
	for at := 0; at < len(word); {
		size := max(1, norm.NFC.NextBoundaryInString(word[at:], true))
		letter := word[at : at+size]
		at += size
		if size == 1 && s.plainASCII && s.alphabet[rune(letter[0])] {
			continue
		}
		ways := s.waysToWrite(letter)
		if len(ways) == 1 && ways[0] == letter {
			continue
		}
		var longer []string
		for _, start := range mixtures {
			for _, way := range ways {
				longer = append(longer, start+word[copied:at-size]+way)
			}
		}
		mixtures, copied = longer[:min(len(longer), maxSpellings)], at
	}
	for i := range mixtures {
		mixtures[i] += word[copied:]
	}
	return mixtures
}

func (s *Speller) waysToWrite(letter string) []string {
	if known, found := s.letters.Load(letter); found {
		return known.([]string)
	}
	decomposed := textfile.NFD(letter)
	parts := []rune(decomposed)
	if len(parts) > maxParts {
		return nil
	}
	var ways []string
	var extend func(start string, rest []rune)
	extend = func(start string, rest []rune) {
		if len(rest) == 0 && textfile.NFD(start) == decomposed && !slices.Contains(ways, start) {
			ways = append(ways, start)
		}
		for _, part := range rest {
			for _, next := range append([]rune{part}, s.composites[part]...) {
				if left, fits := remove(rest, next); fits && s.alphabet[next] {
					extend(start+string(next), left)
				}
			}
		}
	}
	extend("", parts)
	s.letters.Store(strings.Clone(letter), ways)
	return ways
}

// remove takes a character's parts out of a list, if it has them all.
func remove(parts []rune, character rune) (rest []rune, ok bool) {
	rest = slices.Clone(parts)
	for _, part := range textfile.NFD(string(character)) {
		at := slices.Index(rest, part)
		if at < 0 {
			return nil, false
		}
		rest = slices.Delete(rest, at, at+1)
	}
	return rest, true
}
