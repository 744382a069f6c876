// Package generate makes test words from a HermitCrab grammar: words that should parse, and near misses that
// break one constraint. It only guesses. What a word's answer is, an engine says.
package generate

import (
	"math/rand/v2"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
)

// Generator makes words in rounds, and learns from the answers to each round.
type Generator struct {
	*grammar
	random *rand.Rand

	isTaken     map[string]bool
	pending     map[string][]guess // of the current round, by word
	failures    map[*part]int      // how often a word that was made for the part did not parse
	respellings []respelling
	byMorpheme  map[string][]*part

	isSpent                 map[attempt]bool // it gives no new word
	faultsMade, faultsSpent [faultCount]int

	made, parsed       int
	meant, meantParsed int // of the last round: the words that were meant to parse, and those that did
}

// guess is how a word was made.
type guess struct {
	goal     *part
	used     []*part
	spelling string // before any change that was only a trial
	isMeant  bool   // to parse
}

// New returns a generator whose words depend only on the grammar, the seed and the answers.
func New(xml *hcxml.Grammar, seed uint64) *Generator {
	g := &Generator{
		grammar: readGrammar(xml), random: rand.New(rand.NewPCG(seed, 0)),
		isTaken: map[string]bool{}, isSpent: map[attempt]bool{}, failures: map[*part]int{}, byMorpheme: map[string][]*part{},
	}
	for _, p := range g.parts {
		g.byMorpheme[p.morpheme] = append(g.byMorpheme[p.morpheme], p)
	}
	return g
}

// Ask has the reference parse some words. A word without an answer has no row.
type Ask func(words []string) (map[string]contract.Row, error)

// Each round costs the reference a load of the grammar.
const rounds = 6

// Run makes count different words, or fewer if the grammar has so few that most would be misses.
func (g *Generator) Run(count int, ask Ask) (words []string, err error) {
	if len(g.entries) == 0 {
		return nil, nil
	}
	for left := rounds; left > 0; left-- {
		round := g.round((count - g.made + left - 1) / left)
		if len(round) == 0 {
			continue
		}
		rows, err := ask(round)
		if err != nil {
			return nil, err
		}
		for _, word := range round {
			g.learn(word, rows[word])
		}
		words = append(words, round...)
	}
	return words, nil
}

// Guess makes up to count words at once, without any answers to learn from.
func (g *Generator) Guess(count int) []string {
	if len(g.entries) == 0 {
		return nil
	}
	g.pending = map[string][]guess{}
	return g.makeWords(g.makeWords(nil, count/2, g.wellFormed), count, g.nearMiss)
}

// round aims at half of all words parsing. Once a small grammar has no more words that parse, it makes only
// as many others as keep them under three quarters.
func (g *Generator) round(size int) []string {
	const missesPerParse = 1.8
	g.pending = map[string][]guess{}
	success := (float64(g.meantParsed) + 1) / (float64(g.meant) + 1)
	mayFail := missesPerParse*float64(g.parsed) - float64(g.made-g.parsed)
	netLoss := 1 - success - missesPerParse*success // of a word that is meant to parse

	meant := min(size*4/5, max(size/3, (g.made+size)*3/5-g.parsed))
	if netLoss > 0 {
		meant = min(meant, max(g.worthTrying(), int(mayFail/netLoss/2)))
	}
	words := g.makeWords(nil, max(meant, min(size, 1)), g.wellFormed)
	isExhausted := len(words) < meant
	if g.made == 0 {
		netLoss = 0 // there is no measure of success yet
		mayFail = float64(len(words))
	}
	g.meant, g.meantParsed = len(words), 0
	words = g.makeWords(words, min(size, len(words)+int(mayFail-netLoss*float64(len(words)))), g.nearMiss)
	if !isExhausted && netLoss <= 0 {
		before := len(words)
		words = g.makeWords(words, size, g.wellFormed)
		g.meant += len(words) - before
	}
	g.made += len(words)
	return words
}

// mostTrials is how many words are spent on a part that no parsed word reaches.
const mostTrials = 24

// worthTrying is how many words the parts that are still unreached deserve.
func (g *Generator) worthTrying() (count int) {
	for _, p := range g.parts {
		if !p.isReached && (p.owner == nil || p.owner.isReached) {
			count += min(mostTrials/4, max(0, mostTrials-g.failures[p]))
		}
	}
	return count
}
