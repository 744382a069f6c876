// Package entries is the sixth pass. It plans the dictionary: an entry for each side of each step that some
// word can take, with its spellings and string environments. It refuses only a grammar that is too large.
package entries

import (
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

const maxSpellings = 512

type planner struct {
	*features.Plan
	refused    refusal.List
	spelledOut map[string]sides // by the identity of an environment
}

// Of is the pass.
func Of(plan *features.Plan) (*Lexicon, error) {
	p := planner{plan, refusal.List{}, map[string]sides{}}
	lexicon := &Lexicon{Plan: plan}
	sizes := map[*steps.Step]int{}
	for _, s := range plan.All {
		both := []Entry{{s, steps.Left, s.Pieces[steps.Left], nil, p.conditionOf(s.Pieces[steps.Left])}, {s, steps.Right, s.Pieces[steps.Right], nil, p.conditionOf(s.Pieces[steps.Right])}}
		if len(both[0].Where) == 0 || len(both[1].Where) == 0 || plan.Programs[s].Impossible {
			continue
		}
		nulls := 0
		for _, e := range both {
			if e.Pieces == nil {
				continue
			}
			form := steps.FormOf(e.Pieces)
			if len(form.Segments()) == 0 {
				nulls++
			}
			e.Spellings = p.spellings(s.Allomorph.Element, form)
			lexicon.Entries = append(lexicon.Entries, e)
		}
		sizes[s] = nulls
	}
	lexicon.MostNulls = p.mostInWord(func(s *steps.Step) int { return sizes[s] })
	return lexicon, p.refused.Err()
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
	// A copy has at most what the stem has, and the ends of the entries that its parts cut.
	for level := 0; copied > 0 && level <= p.Changes[len(p.Changes)-1].Level; level++ {
		most := 0
		for _, c := range p.Changes {
			copies := len(slices.DeleteFunc(slices.Clone(steps.Sides), func(side steps.Side) bool { return !c.Copies(side) }))
			if c.Level == level {
				most = max(most, copies*(total+copied*len(c.Parts)))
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
