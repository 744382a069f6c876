// Package generate makes test words from a HermitCrab grammar: words that should parse, and near misses that
// break one constraint. It only guesses. What a word's answer is, an engine says.
package generate

import (
	"math/rand/v2"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
)

// Generator makes words in rounds, and learns from the answers to each round.
type Generator struct {
	*grammar
	random *rand.Rand

	isTaken     map[string]bool
	pending     map[string][]guess // of the current round, by word
	isForced    map[*part]bool     // anyWordFor has had its try
	failures    map[*part]int      // how often a word that was made for the part did not parse
	respellings []respelling
	byMorpheme  map[string][]*part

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
		isTaken: map[string]bool{}, isForced: map[*part]bool{}, failures: map[*part]int{}, byMorpheme: map[string][]*part{},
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
	return g.makeWords(g.makeWords(nil, count/2, wellFormed), count, g.anyFault)
}

func wellFormed() fault { return noFault }

func (g *Generator) anyFault() fault { return 1 + fault(g.random.IntN(int(faultCount)-1)) }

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
	words := g.makeWords(nil, max(meant, min(size, 1)), wellFormed)
	isExhausted := len(words) < meant
	if g.made == 0 {
		netLoss = 0 // there is no measure of success yet
		mayFail = float64(len(words))
	}
	g.meant, g.meantParsed = len(words), 0
	words = g.makeWords(words, min(size, len(words)+int(mayFail-netLoss*float64(len(words)))), g.anyFault)
	if !isExhausted && netLoss <= 0 {
		before := len(words)
		words = g.makeWords(words, size, wellFormed)
		g.meant += len(words) - before
	}
	g.made += len(words)
	return words
}

// mostTrials is how many words are spent on a part that no parsed word reaches.
const mostTrials = 12

// worthTrying is how many words the parts that are still unreached deserve.
func (g *Generator) worthTrying() (count int) {
	for _, p := range g.parts {
		if !p.isReached && g.failures[p] < mostTrials {
			count++
		}
	}
	return count
}

// makeWords adds words until there are so many, or no new one comes. Parts that no parsed word has reached go first.
func (g *Generator) makeWords(words []string, total int, nextFault func() fault) []string {
	goals := sample(g.random, g.parts, len(g.parts), nil)
	rank := func(p *part) int {
		if p.isReached {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(goals, func(a, b *part) int { return rank(a) - rank(b) })
	const patience = 60 // goals in a row that give no new word
	usedNow := map[*part]bool{}
	for i, barren := 0, 0; len(words) < total && barren < patience+len(goals); i, barren = i+1, barren+1 {
		goal := goals[i%len(goals)]
		if i < len(goals) && usedNow[goal] && g.failures[goal] == 0 {
			continue
		}
		word, found := g.wordFor(goal, nextFault())
		if !found && !goal.isReached && i < len(goals) {
			word, found = g.anyWordFor(goal)
		}
		if found {
			words, barren = append(words, word), 0
			for _, p := range g.pending[word][0].used {
				usedNow[p] = true
			}
		}
	}
	return words
}

// anyWordFor is for a part that no well-formed word seems to have, such as a bound root that takes no affix.
func (g *Generator) anyWordFor(goal *part) (word string, found bool) {
	if g.isForced[goal] {
		return "", false
	}
	g.isForced[goal] = true
	for _, f := range []fault{wrongCompany, outOfEnvironment, wrongFeature, wrongCategory} {
		if word, found = g.wordFor(goal, f); found {
			break
		}
	}
	return word, found
}

func (g *Generator) wordFor(goal *part, f fault) (string, bool) {
	const tries, failuresBeforeTrials = 20, 2
	failures := g.failures[goal]
	for try := range tries {
		d := &derivation{grammar: g.grammar, random: g.random, goal: goal, fault: f}
		if !d.run() {
			continue
		}
		spelling := d.spell()
		word := spelling
		isStuck := !goal.isReached && failures > 0 && failures < mostTrials && (failures >= failuresBeforeTrials || try == tries-1)
		if respelled := g.respell(spelling); f == noFault && !g.isTaken[respelled] {
			word = respelled
		} else if f == noFault && isStuck && g.isTaken[word] && word != "" && g.hasPhonology() {
			d.vary()
			word = d.spell()
		}
		made := guess{goal, d.used, spelling, f == noFault}
		if known := g.pending[word]; len(known) > 0 && len(known) < tries {
			g.pending[word] = append(known, made) // a homophone
		}
		if !g.isTaken[word] && isWord(word) {
			g.isTaken[word], g.pending[word] = true, []guess{made}
			return word, true
		}
	}
	return "", false
}

func (g *Generator) hasPhonology() bool {
	return slices.ContainsFunc(g.strata, func(s *stratum) bool { return len(s.phonology) > 0 })
}

// isWord reports whether a word list can hold the text.
func isWord(text string) bool {
	return text != "" && text == strings.Trim(strings.TrimSpace(text), "\uFEFF") && !contract.BreaksRow(text) && contract.CheckWord([]byte(text)) == nil
}

func (g *Generator) learn(word string, row contract.Row) {
	var analyses []string
	if row.Status == contract.OK {
		analyses = row.Entries()
	}
	if len(analyses) > 0 {
		g.parsed++
		if g.pending[word][0].isMeant {
			g.meantParsed++
		}
	}
	for _, entry := range analyses {
		for id := range strings.SplitSeq(contract.IDsOf(entry), "+") {
			if parts := g.byMorpheme[id]; len(parts) == 1 && id != "" {
				parts[0].isReached = true
			}
		}
	}
	for _, made := range g.pending[word] {
		if !made.isMeant {
			continue
		}
		if !slices.ContainsFunc(analyses, made.isIn) {
			g.failures[made.goal]++
			continue
		}
		for _, p := range made.used {
			p.isReached = true
		}
		if word != made.spelling {
			g.learnRespelling(made.spelling, word)
		}
	}
}

// isIn reports whether an analysis has all the morphemes that the word was made of.
func (made guess) isIn(entry string) bool {
	ids := "+" + contract.IDsOf(entry) + "+"
	return !slices.ContainsFunc(made.used, func(p *part) bool { return p.morpheme != "" && !strings.Contains(ids, "+"+p.morpheme+"+") })
}

// Coverage is what the generated words reached.
type Coverage struct {
	Words, Parsed      int
	Morphemes, Reached int
	Unreached          []string // such as "subrule pastTenseD"; not the forms of a morpheme that is itself listed
}

// Coverage is by the reference's answers so far.
func (g *Generator) Coverage() Coverage {
	c := Coverage{Words: g.made, Parsed: g.parsed}
	forms := map[*part]int{}
	for _, p := range g.parts {
		forms[p.owner]++
	}
	for _, p := range g.parts {
		if p.morpheme != "" {
			c.Morphemes++
		}
		if p.morpheme != "" && p.isReached {
			c.Reached++
		}
		if !p.isReached && (p.owner == nil || p.owner.isReached && forms[p.owner] > 1) {
			c.Unreached = append(c.Unreached, p.kind+" "+p.name)
		}
	}
	return c
}
