package generate

import (
	"slices"
	"strings"

	"morphshim/internal/contract"
)

// makeWords adds words until there are so many, or no new one comes. Parts that no parsed word has reached go first.
func (g *Generator) makeWords(words []string, total int, wordFor func(*part) (string, bool)) []string {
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
		if i < len(goals) && usedNow[goal] {
			continue
		}
		if word, found := wordFor(goal); found {
			words, barren = append(words, word), 0
			for _, p := range g.pending[word][0].used {
				usedNow[p] = true
			}
		}
	}
	return words
}

// attempt is a kind of word for one part.
type attempt struct {
	goal  *part
	fault fault
}

func (g *Generator) wellFormed(goal *part) (string, bool) { return g.wordFor(goal, noFault, tries) }

// tries is how many derivations may lead nowhere before a kind of word is given up.
const tries = 20

// nearMiss makes the fault that has been made least, as a constraint that few words have is the easiest to overlook.
func (g *Generator) nearMiss(goal *part) (string, bool) {
	var faults []fault
	for _, index := range g.random.Perm(int(faultCount) - 1) {
		faults = append(faults, fault(index+1))
	}
	slices.SortStableFunc(faults, func(a, b fault) int { return g.faultsMade[a] - g.faultsMade[b] })
	for _, f := range faults {
		if g.isSpent[attempt{goal, f}] {
			continue
		}
		const manyParts = 100
		count := tries
		if g.faultsSpent[f] > manyParts && g.faultsMade[f] == 0 {
			count = 2 // the grammar may have no such constraint at all
		}
		if word, found := g.wordFor(goal, f, count); found {
			g.faultsMade[f]++
			return word, true
		}
		g.isSpent[attempt{goal, f}] = true
		g.faultsSpent[f]++
	}
	return "", false
}

func (g *Generator) wordFor(goal *part, f fault, tries int) (string, bool) {
	for range tries {
		d := &derivation{grammar: g.grammar, random: g.random, goal: goal, fault: f}
		if !d.run() {
			continue
		}
		word, made := d.spell(), guess{used: d.used, isMeant: f == noFault}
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

// isWord reports whether a word list can hold the text.
func isWord(text string) bool {
	return text != "" && text == strings.Trim(strings.TrimSpace(text), "\uFEFF") && !contract.BreaksRow(text) && contract.CheckWord([]byte(text)) == nil
}
