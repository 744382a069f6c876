// Package steps is the fourth pass. It lists the steps by which a derivation can begin or grow: each root,
// each way to use a subrule, and each form that a change gives them. It is the last pass that refuses a
// construct, as only the listing shows which morphs a change can reach.
package steps

import (
	"fmt"
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/matcher"
)

// Steps is the result of the pass.
type Steps struct {
	All         []*Step
	Facts       []*Fact
	Changes     []*Change
	CopiedForms int // how many different forms the copies have
}

// Step is one way to begin or extend a derivation.
type Step struct {
	Allomorph *grammar.Allomorph
	Variant
	Pieces  BySide[[]Piece] // each side is one dictionary entry; a root is on the right
	NonHead *grammar.Allomorph
	Follows PreviousSide
	Place   ZeroPlace // of a zero affix

	Originals   []Original   // of a host, in order
	CopySources []CopySource // what copies take from its entries
	Applies     *Change      // of a marker
	Ending      int          // of the stems that the marker is for
	Spells      *Copy        // of a step that only spells a stretch of a copy
}

// Piece is a stretch of a word that one morph fills.
type Piece struct {
	Allomorph    *grammar.Allomorph // nil for the linking segments of a compound
	Form         grammar.Form
	Rivals       []*grammar.Allomorph // earlier allomorphs, whose environments must not be met
	ListedBefore *grammar.Allomorph   // for a morph with no nodes: the change before whose morph it is listed
}

// Pattern is a matcher, with the subrule that it was first made for.
type Pattern struct {
	*matcher.Matcher
	Element *hcxml.Element
}

// Side is where a step attaches.
type Side int

// A root or a circumfix is on neither side, as its order with other steps is plain.
const (
	Neither Side = iota
	Left
	Right
)

func (s Side) String() string { return BySide[string]{"none", "left", "right"}[s] }

// BySide has a value for each side.
type BySide[T any] [Right + 1]T

// Sides are those that a step can have an entry on.
var Sides = []Side{Left, Right}

// PreviousSide tells on which side the step before was, where the order of prefixes and suffixes is free.
type PreviousSide int

// The sides of the step before.
const (
	AnySide PreviousSide = iota
	SameSide
	OtherSide
)

// Rule is the step's rule or lexical entry.
func (s *Step) Rule() *grammar.Morpheme { return s.Allomorph.Owner }

// String has the step's allomorph, and what its entries spell, with ~ for the stem.
func (s *Step) String() string {
	stem := "~"
	if s.IsRoot() {
		stem = ""
	}
	return fmt.Sprint(s.Allomorph.ID, " ", FormOf(s.Pieces[Left]).String(), stem, FormOf(s.Pieces[Right]).String())
}

// IsRoot reports whether the step begins a derivation.
func (s *Step) IsRoot() bool { return s.Rule().Kind == grammar.Root }

// Side is where it attaches.
func (s *Step) Side() Side {
	switch {
	case s.IsRoot() || s.Pieces[Left] != nil && s.Pieces[Right] != nil:
		return Neither
	case s.Pieces[Left] != nil:
		return Left
	}
	return Right
}

// FormOf joins the forms of some pieces. The result may share their memory.
func FormOf(pieces []Piece) (whole grammar.Form) {
	for _, piece := range pieces {
		if whole == nil {
			whole = slices.Clip(piece.Form) // most entries have one piece
		} else {
			whole = append(whole, piece.Form...)
		}
	}
	return whole
}
