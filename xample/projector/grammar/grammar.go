// Package grammar is the first pass. It goes over the model of a HermitCrab grammar, refuses any element that XAmple has
// nothing for, and links the rest: ids become pointers, and shapes become nodes.
package grammar

import (
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/alphabet"
)

// Grammar is the active part of a HermitCrab grammar.
type Grammar struct {
	Element      *hcxml.Element // to blame for the size of the whole
	Alphabet     *alphabet.Alphabet
	Nodes        []*Node // every node of every form
	Strata       []*Stratum
	Roots, Rules []*Morpheme // in the order of the file
	Features     Features    // every path that occurs, with all its feature's symbols
	TagGroups    hcxml.RuleFeatureGroups
}

// Stratum is one level of a grammar. A word passes through each in turn.
type Stratum struct {
	Depth     int
	Table     *hcxml.Table
	Unordered bool
	Rules     []*Morpheme // those that apply outside templates, in order
	Templates []*Template
	Roots     []*Morpheme
}

// Template is a row of slots, the innermost first.
type Template struct {
	POS   Symbols
	Final bool
	Slots []Slot
}

// Slot is filled by one of its rules.
type Slot struct {
	Rules    []*Morpheme
	Optional bool
}

// Kind tells the morphemes apart.
type Kind int

// The kinds of morpheme.
const (
	Root Kind = iota
	Affix
	Realizational
	Compounding
)

// Morpheme is a lexical entry or a rule.
type Morpheme struct {
	*hcxml.Element
	MorphemeID   string
	Kind         Kind
	Stratum      *Stratum
	Allomorphs   []*Allomorph
	Partial      bool
	Output       Features // for an entry, its own features
	Tags         []string // that it gives the word
	CoOccurrence []*CoOccurrence
	Siblings     []*Morpheme // of an entry: the others of its family in its stratum

	// Of a rule.
	Required, Realizes Features
	Obligatory         []string
	StemName           *StemName
	Applications       int
	Blockable          bool
	Templates          []*Template // that have it in a slot

	// Of a compounding rule. Each stem needs one of its tags.
	NonHead               Features
	HeadTags, NonHeadTags []string
}

// Allomorph is a root's form or a rule's subrule.
type Allomorph struct {
	Element      *hcxml.Element
	ID           string
	Owner        *Morpheme
	Environments []Environment
	CoOccurrence []*CoOccurrence
	constraints  string // equal for neighbours that fluctuate freely

	// Of a root.
	Form     Form
	Bound    bool
	StemName *StemName

	Subrule
}

// CoOccurrence is a morpheme or allomorph co-occurrence rule.
type CoOccurrence struct {
	*hcxml.CoOccurrence
	OfMorpheme bool
	NamesRoot  bool
}

// Has reports whether one of the morpheme's allomorphs passes a test.
func (m *Morpheme) Has(test func(*Allomorph) bool) bool {
	return slices.ContainsFunc(m.Allomorphs, test)
}

// Fluctuates reports whether nothing decides between the i-th allomorph and the later j-th.
func (m *Morpheme) Fluctuates(i, j int) bool {
	return !slices.ContainsFunc(m.Allomorphs[i:j+1], func(a *Allomorph) bool { return a.constraints != m.Allomorphs[i].constraints })
}

// WithEarlier lists the allomorphs of its morpheme up to and including this one.
func (a *Allomorph) WithEarlier() []*Allomorph {
	return a.Owner.Allomorphs[:slices.Index(a.Owner.Allomorphs, a)+1]
}

// IDOf is what the rule knows an allomorph by.
func (c *CoOccurrence) IDOf(a *Allomorph) string {
	if c.OfMorpheme {
		return a.Owner.ID
	}
	return a.ID
}

// TestsPlaceOf reports whether the rule, when it is checked for user, depends on where a stands.
func (c *CoOccurrence) TestsPlaceOf(user, a *Allomorph) bool {
	return c.IsAdjacent() || !c.IsAnywhere() && c.Names(user, a)
}

// Names reports whether the rule, when it is checked for user, tells a from any other morph.
func (c *CoOccurrence) Names(user, a *Allomorph) bool {
	return c.IDOf(a) == c.IDOf(user) || slices.Contains(c.Others, c.IDOf(a))
}
