// Package entries is the sixth pass. It plans the dictionary: an entry for each side of each step that some
// word can take, with its spellings and string environments. It refuses only a grammar that is too large.
package entries

import (
	"math"
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/features"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/refusal"
	"morphshim/xample/projector/steps"
)

// Lexicon is the result of the pass, and all that the writer needs.
type Lexicon struct {
	*features.Plan
	Entries   []Entry
	MostNulls int // of a word's entries that have no letters
}

// Entry is a root, a prefix or a suffix.
type Entry struct {
	Step      *steps.Step
	Side      steps.Side
	Pieces    []steps.Piece
	Spellings []string // several where a node stands for several segments
	Where     Condition
}

const (
	maxSpellings = 512
	maxNullRows  = 100_000
)

type planner struct {
	*features.Plan
	refused    refusal.List
	spelledOut map[string]sides // by the identity of an environment
}

// Of is the pass.
func Of(plan *features.Plan) (*Lexicon, error) {
	p := planner{plan, refusal.List{}, map[string]sides{}}
	lexicon := &Lexicon{Plan: plan}
	empty, onlyBoundaries := map[*steps.Step]int{}, map[*steps.Step]int{} // apart, as only the latter are copied
	for _, s := range plan.All {
		where := steps.BySide[Condition]{always, p.conditionOf(s.Pieces[steps.Left]), p.conditionOf(s.Pieces[steps.Right])}
		if len(where[steps.Left]) == 0 || len(where[steps.Right]) == 0 || plan.Programs[s].Impossible {
			continue
		}
		for _, side := range steps.Sides {
			form := steps.FormOf(s.Pieces[side])
			switch {
			case s.Pieces[side] == nil:
				continue
			case form == nil:
				empty[s]++
			case len(form.Segments()) == 0:
				onlyBoundaries[s]++
			}
			lexicon.Entries = append(lexicon.Entries, Entry{s, side, s.Pieces[side], p.spellings(s.Allomorph.Element, form), where[side]})
		}
	}
	lexicon.MostNulls = p.mostInWord(func(s *steps.Step) int { return empty[s] }) + p.mostInWord(func(s *steps.Step) int { return onlyBoundaries[s] })
	p.checkNullCopies(lexicon)
	return lexicon, p.refused.Err()
}

// checkNullCopies bounds XAmple's search, which tries every row of a rule's null prefixes before any letter.
func (p planner) checkNullCopies(l *Lexicon) {
	nulls := map[*grammar.Morpheme]float64{}
	for _, e := range l.Entries {
		if rule := e.Step.Rule(); e.Step.Spells != nil && e.Side == steps.Left && slices.Contains(e.Spellings, "") {
			nulls[rule]++
			if math.Pow(nulls[rule], float64(l.MostNulls)) > maxNullRows {
				p.refused.Add(rule.Element, "the null affixes and boundaries that it copies can stand in over %d orders", maxNullRows)
			}
		}
	}
}

// mostInWord bounds the sum of some size over the steps of one word.
func (p planner) mostInWord(size func(*steps.Step) int) int {
	root, copied, largest := 0, 0, map[*grammar.Morpheme]int{}
	for _, s := range p.All {
		switch {
		case s.IsRoot():
			root = max(root, size(s))
		case s.Spells != nil:
			copied = max(copied, size(s))
		default:
			largest[s.Rule()] = max(largest[s.Rule()], size(s))
		}
	}
	total := root
	for _, rule := range p.Used {
		total += largest[rule] * p.MostUses(rule)
	}
	// A copy has at most what the stem has, the ends of the entries that its parts cut, and what is inserted beyond it.
	for level := 0; copied > 0 && level <= p.Changes[len(p.Changes)-1].Level; level++ {
		most := 0
		for _, c := range p.Changes {
			copies := len(slices.DeleteFunc(slices.Clone(steps.Sides), func(side steps.Side) bool { return !c.Copies(side) }))
			if c.Level == level {
				most = max(most, copies*(total+copied*(len(c.Parts)+1)))
			}
		}
		total += most
	}
	return total
}

func (p planner) spellings(at *hcxml.Element, f grammar.Form) []string {
	spellings := []string{""}
	for _, n := range f.Segments() {
		if len(spellings)*len(n.Surfaces) > maxSpellings {
			p.refused.Add(at, "its segments can be spelled in over %d ways", maxSpellings)
			return nil
		}
		var longer []string
		for _, start := range spellings {
			for _, surface := range n.Surfaces {
				longer = append(longer, start+p.Alphabet.Codes[surface])
			}
		}
		spellings = longer
	}
	return spellings
}
