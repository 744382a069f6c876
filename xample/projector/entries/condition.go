package entries

import (
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/steps"
)

// Condition holds if any of its clauses does. Each clause becomes one allomorph line of an entry.
type Condition []Clause

// Clause needs all of the present contexts and none of the absent.
type Clause struct{ Present, Absent []Context }

// Context is one XAmple environment, each side from the entry outwards.
type Context struct{ Left, Right []Term }

// Term is a class of segments or, if that is nil, the word's edge.
type Term struct {
	Class    *hcxml.Character
	AfterGap bool // any segments may come first
}

var always = Condition{{}}

// conditionOf says where an entry may stand. As in HermitCrab, every piece of a morph must meet one of
// its environments, required or excluded alike, and none of those of the allomorphs that outrank it.
func (p planner) conditionOf(pieces []steps.Piece) Condition {
	result := always
	for i, piece := range pieces {
		a := piece.Allomorph
		if a == nil || len(a.Environments)+len(piece.Rivals) == 0 {
			continue
		}
		before, after := slices.Clone(steps.FormOf(pieces[:i])), steps.FormOf(pieces[i+1:])
		slices.Reverse(before)
		var own Condition
		for _, e := range a.Environments {
			own = append(own, p.holds(e, true, before, after)...)
		}
		if len(a.Environments) > 0 {
			result = p.both(a.Element, result, own)
		}
		for _, rival := range piece.Rivals {
			for _, e := range rival.Environments {
				result = p.both(a.Element, result, p.holds(e, false, before, after))
			}
		}
	}
	return result
}

func (p planner) both(at *hcxml.Element, a, b Condition) (product Condition) {
	if len(a)*len(b) > maxAlternatives {
		p.refused.Add(at, "its environments, with those of the allomorphs before it, can match in over %d ways", maxAlternatives)
		return nil
	}
	for _, x := range a {
		for _, y := range b {
			product = append(product, Clause{slices.Concat(x.Present, y.Present), slices.Concat(x.Absent, y.Absent)})
		}
	}
	return product
}

// holds is the condition on an entry's surroundings under which an environment is met, or is not. The
// entry itself has the nodes before and after the morph, each given outwards.
func (p planner) holds(e grammar.Environment, want bool, before, after grammar.Form) (matches Condition) {
	var contexts []Context
	alternatives := p.alternativesOf(e)
	rights := passOver(alternatives.right, after)
	for _, left := range passOver(alternatives.left, before) {
		for _, right := range rights {
			contexts = append(contexts, Context{left, right})
		}
	}
	certain := slices.ContainsFunc(contexts, func(c Context) bool { return len(c.Left)+len(c.Right) == 0 })
	switch mustMatch := want != e.Excluded; {
	case certain && mustMatch:
		return always
	case certain:
		return nil
	case !mustMatch:
		return Condition{{Absent: contexts}}
	}
	for _, c := range contexts {
		matches = append(matches, Clause{Present: []Context{c}})
	}
	return matches
}

// passOver returns what is left of alternatives once they have matched known nodes.
func passOver(alternatives [][]Term, known grammar.Form) [][]Term {
	for _, n := range known.Segments() {
		var rest [][]Term
		for _, terms := range alternatives {
			if len(terms) == 0 || terms[0].AfterGap {
				rest = append(rest, terms)
			}
			if len(terms) > 0 && terms[0].Class != nil && terms[0].Class.Subsumes(n.Character) {
				rest = append(rest, terms[1:])
			}
		}
		alternatives = rest
	}
	return alternatives
}
