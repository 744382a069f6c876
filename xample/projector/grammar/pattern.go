package grammar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// Item is one class, or a group of classes that repeats.
type Item struct {
	Classes     []*hcxml.Character
	Least, Most int
}

// Unbounded is the Most of an item that may repeat any number of times.
const Unbounded = hcxml.Unbounded

const maxRepeats = 64

// Pattern is a sequence over segments. Boundaries are optional wherever they stand in a word, so
// patterns pass over them.
type Pattern struct {
	Items    []Item
	Written  []Item // with the optional boundaries, which decide in which part of a stem a boundary is
	Identity string // equal where HermitCrab finds two patterns equal
}

// Join is the patterns in a row.
func Join(parts ...Pattern) (whole Pattern) {
	for _, part := range parts {
		whole = Pattern{Items: slices.Concat(whole.Items, part.Items), Identity: whole.Identity + "/" + part.Identity}
	}
	return whole
}

// Admits reports whether a segment can be in what the pattern matches.
func (p Pattern) Admits(n *Node) bool {
	return slices.ContainsFunc(p.Items, func(i Item) bool {
		return slices.ContainsFunc(i.Classes, func(c *hcxml.Character) bool { return c.Subsumes(n.Character) })
	})
}

// IsOptional reports whether the items can match nothing.
func IsOptional(items []Item) bool {
	return !slices.ContainsFunc(items, func(i Item) bool { return i.Least > 0 })
}

// MatchesAnySegment reports whether an item is one class that every segment of every form is in.
func (g *Grammar) MatchesAnySegment(i Item) bool {
	return len(i.Classes) == 1 && !slices.ContainsFunc(g.Nodes, func(n *Node) bool { return !n.IsBoundary && !i.Classes[0].Subsumes(n.Character) })
}

func (r *reader) readPattern(sequence *hcxml.Sequence, table *hcxml.Table) (p Pattern) {
	isBoundary := func(c *hcxml.Character) bool { return c.IsBoundary }
	isSegment := func(c *hcxml.Character) bool { return !c.IsBoundary }
	for _, source := range sequence.Items {
		items, identity := r.readItem(source, table)
		p.Written, p.Identity = append(p.Written, items...), p.Identity+identity
		for _, i := range items {
			hasSegment := slices.ContainsFunc(i.Classes, isSegment)
			switch {
			case !hasSegment && i.Least == 0: // as FieldWorks writes around null affixes
			case !hasSegment || slices.ContainsFunc(i.Classes, isBoundary):
				r.refused.Add(&source.Element, "it requires a boundary, which XAmple does not see in a word")
			default:
				p.Items = append(p.Items, i)
			}
		}
	}
	return p
}

// readItem makes one item of a repeat, and one for each segment of anything else.
func (r *reader) readItem(source *hcxml.Item, table *hcxml.Table) (items []Item, identity string) {
	if source.Tag != hcxml.Repeat {
		classes, identity := r.readClassesOf(source, table)
		for _, class := range classes {
			items = append(items, Item{Classes: []*hcxml.Character{class}, Least: 1, Most: 1})
		}
		return items, identity
	}
	group := Item{Least: source.Min, Most: source.Max}
	isInOrder := group.Most == Unbounded || group.Most >= max(group.Least, 1)
	if group.Least < 0 || !isInOrder || max(group.Least, group.Most) > maxRepeats {
		r.refused.Add(&source.Element, "min and max must be in order and at most %d, with max above 0 or -1", maxRepeats)
		group = Item{Most: 1}
	}
	for _, child := range source.Items {
		classes, childIdentity := r.readClassesOf(child, table)
		group.Classes, identity = append(group.Classes, classes...), identity+childIdentity
	}
	return []Item{group}, fmt.Sprintf("{%d %d %s}", group.Least, group.Most, identity)
}

func (r *reader) readClassesOf(source *hcxml.Item, table *hcxml.Table) (classes []*hcxml.Character, identity string) {
	switch source.Tag {
	case hcxml.Segments:
		for _, n := range r.readShape(&source.Element, source.Shape, source.Table, table) {
			classes, identity = append(classes, n.Character), identity+n.Identity()
		}
		return classes, "(" + identity + ")"
	case hcxml.SimpleContext:
		class := r.context(source)
		return []*hcxml.Character{class}, class.Identity()
	}
	character, found := resolve(r, r.source.Characters, &source.Element, source.Character)
	if !found {
		return nil, ""
	}
	return []*hcxml.Character{character}, character.Identity()
}

// Environment is a condition on what surrounds a morph in the finished word.
type Environment struct {
	Element     *hcxml.Element
	Identity    string
	Excluded    bool
	Left, Right Side
}

// Side has its items in order from the morph outwards.
type Side struct {
	Items  []Item
	AtEdge bool // the word ends after them
}

func (r *reader) readEnvironments(required, excluded []*hcxml.Environment, table *hcxml.Table) (environments []Environment, identity string) {
	var identities []string
	for i, source := range slices.Concat(required, excluded) {
		e := Environment{Element: &source.Element, Excluded: i >= len(required)}
		var leftIdentity, rightIdentity string
		e.Left, leftIdentity = r.readSide(source.Left, table, true)
		e.Right, rightIdentity = r.readSide(source.Right, table, false)
		e.Identity = fmt.Sprint(e.Excluded, " ", leftIdentity, " _ ", rightIdentity)
		environments, identities = append(environments, e), append(identities, e.Identity)
	}
	return environments, strings.Join(symbolsOf(identities), "\n")
}

func (r *reader) readSide(source *hcxml.Pattern, table *hcxml.Table, isLeft bool) (s Side, identity string) {
	source = cmp.Or(source, &hcxml.Pattern{})
	sequence := r.readPattern(&source.Sequence, table)
	s = Side{Items: sequence.Items, AtEdge: source.AtEnd}
	hasInnerEdge := source.AtStart
	if isLeft {
		s.AtEdge, hasInnerEdge = source.AtStart, source.AtEnd
		slices.Reverse(s.Items)
		for _, i := range s.Items {
			slices.Reverse(i.Classes)
		}
	}
	if hasInnerEdge {
		r.refused.Add(&source.Element, "a boundary condition on the side next to the morph")
	}
	if sequence.Identity != "" && IsOptional(s.Items) && !s.AtEdge {
		r.refused.Add(&source.Element, "every item of the environment is optional")
	}
	return s, fmt.Sprint(s.AtEdge, sequence.Identity)
}
