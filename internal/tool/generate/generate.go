// Package generate makes test words from a HermitCrab grammar: words that should parse, and near misses that
// break one constraint. It only guesses. What a word's answer is, an engine says.
package generate

import (
	"math/rand/v2"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
)

// Generator makes words in rounds. The answers to each show which parts of the grammar no word has reached yet.
type Generator struct {
	*grammar
	random *rand.Rand

	isTaken    map[string]bool
	pending    map[string][]guess // of the current round, by word
	byMorpheme map[string][]*part

	isSpent                 map[attempt]bool // it gives no new word
	faultsMade, faultsSpent [faultCount]int

	made, parsed int
}

// guess is how a word was made.
type guess struct {
	used    []*part
	isMeant bool // to parse
}

// New returns a generator whose words depend only on the grammar, the seed and the answers.
func New(xml *hcxml.Grammar, seed uint64) *Generator {
	g := &Generator{
		grammar: newGrammar(xml), random: rand.New(rand.NewPCG(seed, 0)),
		isTaken: map[string]bool{}, isSpent: map[attempt]bool{}, byMorpheme: map[string][]*part{},
	}
	for _, p := range g.parts {
		g.byMorpheme[p.morpheme] = append(g.byMorpheme[p.morpheme], p)
	}
	return g
}

// Ask has the reference parse some words. A word without an answer has no row.
type Ask func(words []string) (map[string]contract.Row, error)

// Each round costs the reference a load of the grammar, so few words get few rounds.
const leastRounds, mostRounds, wordsInRound = 3, 6, 33

// Run makes count different words, or fewer if the grammar has no more.
func (g *Generator) Run(count int, ask Ask) (words []string, err error) {
	if len(g.entries) == 0 {
		return nil, nil
	}
	for left := min(max(leastRounds, count/wordsInRound), mostRounds); left > 0; left-- {
		round := g.round((count - g.made + left - 1) / left)
		if len(round) == 0 {
			continue
		}
		rows, err := ask(round)
		if err != nil {
			return nil, err
		}
		for _, word := range round {
			g.noteAnswer(word, rows[word])
		}
		words = append(words, round...)
	}
	return words, nil
}

// Guess makes up to count words at once, without any answers.
func (g *Generator) Guess(count int) []string {
	if len(g.entries) == 0 {
		return nil
	}
	return g.round(count)
}

// round makes words that are meant to parse, and then near misses. Where one kind runs out, the other fills up.
func (g *Generator) round(size int) []string {
	g.pending = map[string][]guess{}
	words := g.makeWords(nil, (size+1)/2, g.wellFormed)
	words = g.makeWords(words, size, g.nearMiss)
	words = g.makeWords(words, size, g.wellFormed)
	g.made += len(words)
	return words
}
