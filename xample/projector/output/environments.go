package output

import (
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/alphabet"
	"morphshim/xample/projector/entries"
)

// stringClasses writes environments, and declares each natural class as the surface segments that it has.
type stringClasses struct {
	alphabet     *alphabet.Alphabet
	references   map[string]string // by the identity of a class
	declarations string
}

// noSegment is a code that no word has.
const noSegment = "=;"

// environments uses that XAmple wants any one / environment, but the absence of every ~/ one.
func (s *stringClasses) environments(c entries.Clause) (text string) {
	for i, present := range c.Present {
		if i == 0 {
			text += s.context("/", "_", present)
		} else {
			text += s.context("~/", "~_", present)
		}
	}
	for _, absent := range c.Absent {
		text += s.context("~/", "_", absent)
	}
	return text
}

func (s *stringClasses) context(marker, bar string, c entries.Context) string {
	words := func(terms []entries.Term) (outwards []string) {
		for _, t := range terms {
			if t.AfterGap {
				outwards = append(outwards, "...")
			}
			outwards = append(outwards, s.reference(t.Class))
		}
		return outwards
	}
	left := words(c.Left)
	slices.Reverse(left)
	return "\n   " + strings.Join(slices.Concat([]string{marker}, left, []string{bar}, words(c.Right)), " ")
}

func (s *stringClasses) reference(class *hcxml.Character) string {
	if class == nil {
		return "#"
	}
	identity := class.Identity()
	if s.references[identity] != "" {
		return s.references[identity]
	}
	var codes []string
	reference := noSegment
	for _, surface := range s.alphabet.Distinct {
		if class.Subsumes(surface) {
			codes, reference = append(codes, s.alphabet.Codes[surface]), s.alphabet.Codes[surface]
		}
	}
	if len(codes) > 1 {
		name := fmt.Sprint("Class", len(s.references)+1)
		s.declarations += fmt.Sprintf("\\scl %s %s\n", name, strings.Join(codes, " "))
		reference = "[" + name + "]"
	}
	s.references[identity] = reference
	return reference
}
