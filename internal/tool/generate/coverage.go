package generate

import (
	"slices"
	"strings"

	"morphshim/internal/contract"
)

// noteAnswer marks the parts that a parsed word has reached.
func (g *Generator) noteAnswer(word string, row contract.Row) {
	var analyses []string
	if row.Status == contract.OK {
		analyses = row.Entries()
	}
	if len(analyses) > 0 {
		g.parsed++
	}
	for _, entry := range analyses {
		for id := range strings.SplitSeq(contract.IDsOf(word, entry), "+") {
			if parts := g.byMorpheme[id]; len(parts) == 1 && id != "" {
				parts[0].isReached = true
			}
		}
	}
	for _, made := range g.pending[word] {
		isFound := func(entry string) bool { return made.isIn(contract.IDsOf(word, entry)) }
		if made.isMeant && slices.ContainsFunc(analyses, isFound) {
			for _, p := range made.used {
				p.isReached = true
			}
		}
	}
}

// isIn reports whether an analysis has all the morphemes that the word was made of.
func (made guess) isIn(ids string) bool {
	ids = "+" + ids + "+"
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
