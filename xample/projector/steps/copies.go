package steps

import (
	"fmt"
	"slices"

	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/matcher"
)

// Copy is the stretch that one entry gives to a copy at the edge of a stem. A step of its own spells it.
type Copy struct {
	Of     *grammar.Allomorph
	Form   grammar.Form
	Number int // the same for the same form
	CopyFacts
}

// CopyFacts are what holds wherever a word has a stretch of a copy. They keep XAmple's search small.
type CopyFacts struct {
	NeverFirst, NeverLast bool                // in its copy
	after                 []*grammar.Morpheme // changes that the word has had
}

// CopySource says which stretch the copy on one side takes from an entry of a step. The marker's stretch ends the copy.
type CopySource struct {
	Change    *Change
	To, Entry Side
	Copy      *Copy // nil if the marker adds nothing to the copy
}

type copyKey struct {
	of   *grammar.Allomorph
	side Side
	form int
}

// Copies reports whether the change makes a copy on one side of the stem.
func (c *Change) Copies(side Side) bool { return len(c.copies[side]) > 0 }

// HasCopy is Copies for either side.
func (c *Change) HasCopy() bool { return c.Copies(Left) || c.Copies(Right) }

// copyOf adds a step for a stretch that is new. It is nil for an empty one.
func (l lister) copyOf(c *Change, side Side, f grammar.Form, known CopyFacts) *Copy {
	if f == nil {
		return nil
	}
	nodes := fmt.Sprint([]*grammar.Node(f))
	if _, found := l.formNumbers[nodes]; !found {
		l.formNumbers[nodes] = len(l.formNumbers)
	}
	key := copyKey{of: c.Allomorph, side: side, form: l.formNumbers[nodes]}
	if l.copies[key] == nil {
		l.copies[key] = &Copy{Of: c.Allomorph, Form: f, Number: key.form, CopyFacts: known}
		s := &Step{Allomorph: c.Allomorph, Spells: l.copies[key]}
		s.Pieces[side] = []Piece{{Allomorph: c.Allomorph, Form: f}}
		l.All = append(l.All, s)
	}
	copied := l.copies[key]
	copied.NeverFirst, copied.NeverLast = copied.NeverFirst && known.NeverFirst, copied.NeverLast && known.NeverLast
	copied.after = slices.DeleteFunc(copied.after, func(rule *grammar.Morpheme) bool { return !slices.Contains(known.after, rule) })
	return copied
}

// copiedFrom is what the copy on one side takes from an entry.
func (c *Change) copiedFrom(s *Step, entry, to Side) (copied grammar.Form) {
	form, labelAt := s.At(entry, c.Level, c)
	labels := make([]matcher.Label, len(form))
	for i := range labels {
		labels[i] = labelAt(i)
	}
	c.write(c.copies[to], form, labels, func(n *grammar.Node, _ int) { copied = append(copied, n) })
	return copied
}

func (l lister) collectSources(c *Change, stems []*Step, to Side) {
	copiesEveryRoot := !slices.ContainsFunc(stems, func(s *Step) bool { return s.IsRoot() && c.copiedFrom(s, Right, to) == nil })
	// Where nothing is ever dropped, an entry that follows a copied one is copied too.
	copiesToEnd := !l.Any((*grammar.Allomorph).DropsPart) && grammar.AreParts(c.copies[to], c.copies[to][0].Part, len(c.Parts))
	for _, s := range stems {
		for _, entry := range Sides {
			known := CopyFacts{
				NeverFirst: copiesEveryRoot && s.position(entry) == matcher.Suffix,
				NeverLast:  copiesEveryRoot && entry == Left || copiesToEnd && entry == Right && s.IsBeforeCopy(),
				after:      s.changesBefore(c),
			}
			if copied := l.copyOf(c, to, c.copiedFrom(s, entry, to), known); copied != nil {
				s.CopySources = append(slices.Clip(s.CopySources), CopySource{Change: c, To: to, Entry: entry, Copy: copied})
			}
		}
	}
}
