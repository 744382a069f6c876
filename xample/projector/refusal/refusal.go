// Package refusal collects what a pass cannot express, so that the user sees all of it at once.
package refusal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// List is a set of refusals. As an error it has one on each line, in the order of the grammar.
type List map[refusal]bool

type refusal struct {
	line int
	text string
}

// Add refuses an element.
func (l List) Add(at *hcxml.Element, format string, args ...any) {
	name := at.Tag
	if at.ID != "" {
		name += fmt.Sprintf(" id=%q", at.ID)
	}
	l[refusal{at.Line, "<" + name + ">: " + fmt.Sprintf(format, args...)}] = true
}

// Err is nil for an empty list.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l
}

func (l List) Error() string {
	var text strings.Builder
	byLine := func(a, b refusal) int { return cmp.Or(a.line-b.line, cmp.Compare(a.text, b.text)) }
	for _, r := range slices.SortedFunc(maps.Keys(l), byLine) {
		fmt.Fprintf(&text, "\n  line %d: %s", r.line, r.text)
	}
	return text.String()
}
