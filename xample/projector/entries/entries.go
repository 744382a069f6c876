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
	IsPrefix  bool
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
	mostNulls := map[*grammar.Morpheme]int{}
	for _, s := range plan.All {
		both := []Entry{{s, true, s.Left, nil, p.conditionOf(s.Left)}, {s, false, s.Right, nil, p.conditionOf(s.Right)}}
		if len(both[0].Where) == 0 || len(both[1].Where) == 0 || plan.Programs[s].Impossible {
			continue
		}
		nulls := 0
		for _, e := range both {
			if e.Pieces == nil {
				continue
			}
			form := steps.FormOf(e.Pieces)
			p.checkSpelling(s.Allomorph.Element, form)
			if len(form.Segments()) == 0 {
				nulls++
			}
			e.Spellings = p.spellings(s.Allomorph.Element, form)
			lexicon.Entries = append(lexicon.Entries, e)
		}
		mostNulls[s.Rule()] = max(mostNulls[s.Rule()], nulls)
	}
	for _, rule := range plan.Used {
		lexicon.MostNulls += mostNulls[rule] * plan.MostUses(rule)
	}
	return lexicon, p.refused.Err()
}

// checkSpelling is for a word with a boundary in it, which is checked against the form's own segments.
func (p planner) checkSpelling(at *hcxml.Element, f grammar.Form) {
	table := p.Alphabet.Table
	if slices.ContainsFunc(table.Characters, func(c *hcxml.Character) bool { return c.IsBoundary }) && p.RunsTogether(f) {
		p.refused.Add(at, "its segments run together into other segments when spelled as %q", f)
	}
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
