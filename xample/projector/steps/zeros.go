package steps

import (
	"slices"

	"morphshim/xample/projector/grammar"
)

// ZeroPlace is where a signature lists a zero affix, which has no place in the word: just before the next
// affix applied, or last if there is none.
type ZeroPlace struct {
	Side   Side
	Change string // the id of a subrule that changes the stem, whose morph can be anywhere
}

// PlaceOfZeros is for those applied just before this subrule. Of a circumfix, the longer half counts.
func PlaceOfZeros(a *grammar.Allomorph) ZeroPlace {
	switch {
	case a.IsChange && !a.IsZero():
		return ZeroPlace{Side: Right, Change: a.ID}
	case a.Owner.Kind == grammar.Compounding || a.Left == nil:
		return ZeroPlace{Side: Right}
	case a.Right == nil || len(a.Left[0].Form) >= len(a.Right[0].Form):
		return ZeroPlace{Side: Left}
	}
	return ZeroPlace{Side: Right}
}

// zeroSteps repeat a step for each place at which it can be listed.
func (l lister) zeroSteps(s Step) (steps []*Step) {
	nexts := []*grammar.Allomorph{s.Allomorph} // which stands for the end of the word
	for _, rule := range l.Used {
		if l.Before(s.Rule(), rule) {
			nexts = append(nexts, rule.Allomorphs...)
		}
	}
	for _, next := range nexts {
		zero, own := s, Piece{Allomorph: s.Allomorph}
		zero.Place, zero.Pieces = PlaceOfZeros(next), BySide[[]Piece]{}
		if zero.Place.Change != "" {
			own.ListedBefore = next
		}
		zero.Pieces[zero.Place.Side] = []Piece{own}
		if !slices.ContainsFunc(steps, func(other *Step) bool { return other.Place == zero.Place }) {
			steps = append(steps, &zero)
		}
	}
	return steps
}
