package generate

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Assorted makes the words for a small grammar, the shortest first. Each of three sources finds faults that the
// others miss: the grammar's own rules, morphs strung together against those rules, and short strings.
func (g *Generator) Assorted() []string {
	const byRules, strung, short = 44, 20, 8
	const longest = 12 // an engine's time grows steeply with a word's length
	words := g.Guess(byRules)
	words = g.addWords(words, strung, g.strungWord)
	words = g.addWords(words, short, g.shortWord)
	words = slices.DeleteFunc(words, func(word string) bool {
		characters, _ := g.Surface.Segment(word)
		return len(characters) > longest
	})
	slices.SortStableFunc(words, func(a, b string) int { return utf8.RuneCountInString(a) - utf8.RuneCountInString(b) })
	return words
}

func (g *Generator) addWords(words []string, count int, wordOf func() string) []string {
	total := len(words) + count
	for try := 0; try < 4*count && len(words) < total; try++ {
		if word := wordOf(); !g.isTaken[word] && isWord(word) {
			g.isTaken[word], words = true, append(words, word)
		}
	}
	return words
}

// strungWord applies a few rules to a root, heeding neither their order nor their conditions.
func (g *Generator) strungWord() string {
	if len(g.entries) == 0 {
		return ""
	}
	d := &derivation{grammar: g.grammar, random: g.random, goal: &part{}, isCareless: true}
	d.start(pick(g.random, g.entries))
	for range 1 + g.random.IntN(3) {
		if len(g.rules) > 0 {
			d.apply(pick(g.random, g.rules))
		}
	}
	for _, s := range g.strata {
		for _, r := range s.phonology {
			if g.random.IntN(4) > 0 {
				d.applyPhonology(r)
			}
		}
	}
	return d.spell()
}

// shortWord has any of the table's spellings, boundaries too.
func (g *Generator) shortWord() string {
	var word strings.Builder
	for range 1 + g.random.IntN(4) {
		if c := pick(g.random, g.Surface.Characters); len(c.Spellings) > 0 && (!c.IsBoundary || g.random.IntN(4) == 0) {
			word.WriteString(pick(g.random, c.Spellings))
		}
	}
	return word.String()
}
