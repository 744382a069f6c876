package xample

import (
	"strings"

	"morphshim/xample/projector/alphabet"
)

// token is a spelling of a word for XAmple.
type token struct {
	text       string
	bytes      string              // the text in the folder's encoding
	boundaries []alphabet.Boundary // written in the word, but not in a projected dictionary
}

// appendTokens lists the spellings of a word that the grammar could parse. There is seldom more than one;
// the word's answer is that of the first which parses.
func (g *grammar) appendTokens(tokens []token, word string) []token {
	if g.alphabet != nil {
		text, boundaries, _, ok := g.alphabet.Spell(word)
		if !ok || !g.letters.spell(text) {
			return tokens
		}
		return append(tokens, token{text, text, boundaries})
	}
	if g.isExport { // FieldWorks writes a space as a dot, in its lexicon and in the word
		word = strings.ReplaceAll(word, " ", ".")
	}
	for _, text := range g.speller.Spellings(word) {
		if bytes, ok := g.charset.Encode(text); ok && g.letters.spell(bytes) {
			tokens = append(tokens, token{text: text, bytes: bytes})
		}
	}
	return tokens
}
