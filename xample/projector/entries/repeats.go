package entries

import (
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/steps"
)

// sides are the ways in which each side of an environment can match.
type sides struct{ left, right [][]Term }

const maxAlternatives = 400

func (p planner) alternativesOf(e grammar.Environment) sides {
	if _, known := p.spelledOut[e.Identity]; !known {
		p.spelledOut[e.Identity] = sides{p.alternatives(e.Element, e.Left), p.alternatives(e.Element, e.Right)}
	}
	return p.spelledOut[e.Identity]
}

// alternatives spells a side's repeats out, as XAmple cannot repeat a class.
func (p planner) alternatives(at *hcxml.Element, s grammar.Side) (alternatives [][]Term) {
	type draft struct {
		terms []Term
		gap   bool
	}
	drafts := []draft{{}}
	for index, i := range s.Items {
		most, isGap := i.Most, i.Most == grammar.Unbounded && p.MatchesAnySegment(i)
		if isGap || !s.AtEdge && grammar.IsOptional(s.Items[index+1:]) {
			most = i.Least
		} else if most == grammar.Unbounded {
			most = max(i.Least, p.longestRun(i.Classes)/len(i.Classes))
		}
		var longer []draft
		for _, d := range drafts {
			for count := 0; count <= most; count++ {
				if count >= i.Least {
					longer = append(longer, draft{d.terms, d.gap || isGap})
				}
				for _, class := range i.Classes {
					d = draft{terms: append(slices.Clip(d.terms), Term{class, d.gap})}
				}
			}
		}
		drafts = longer
		if len(drafts) > maxAlternatives {
			p.refused.Add(at, "its repeats can match in over %d ways", maxAlternatives)
			return nil
		}
	}
	for _, d := range drafts {
		if s.AtEdge && !d.gap {
			d.terms = append(slices.Clip(d.terms), Term{})
		}
		alternatives = append(alternatives, d.terms)
	}
	return alternatives
}

// longestRun bounds the segments of some classes that any word of the grammar has in a row.
func (p planner) longestRun(classes []*hcxml.Character) int {
	// A modified copy can be in the classes where its original is not, so then every segment counts.
	countsAll := p.Any(func(a *grammar.Allomorph) bool {
		return slices.ContainsFunc(slices.Concat(a.Left, a.Right), func(o grammar.Output) bool { return o.Class != nil })
	})
	partial := 0 // the longest run in an entry that also has other segments
	whole := p.mostInWord(func(s *steps.Step) (total int) {
		for _, pieces := range s.Pieces {
			run, segments := 0, steps.FormOf(pieces).Segments()
			for _, n := range segments {
				run++
				if !countsAll && !slices.ContainsFunc(classes, func(c *hcxml.Character) bool { return c.Subsumes(n.Character) }) {
					run = 0
				}
				partial = max(partial, run)
			}
			if run == len(segments) {
				total += run
			}
		}
		return total
	})
	return whole + 2*partial
}
