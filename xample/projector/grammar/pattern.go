package grammar

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"morphshim/internal/hcxml"
)

// Item is one class, or a group of classes that repeats.
type Item struct {
	Classes     []*hcxml.Character
	Least, Most int
}

// Unbounded is the Most of an item that may repeat any number of times.
const Unbounded = -1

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

func (r *reader) readPattern(sequence *hcxml.Element, table *hcxml.Table) (p Pattern) {
	for _, element := range sequence.All("*") {
		var items []Item
		if element.Name == "OptionalSegmentSequence" {
			group := r.readRepeats(element)
			p.Identity += fmt.Sprintf("{%d %d ", group.Least, group.Most)
			for _, child := range element.All("*") {
				classes, identity := r.readClassesOf(child, table)
				group.Classes, p.Identity = append(group.Classes, classes...), p.Identity+identity
			}
			items, p.Identity = []Item{group}, p.Identity+"}"
		} else {
			classes, identity := r.readClassesOf(element, table)
			for _, class := range classes {
				items = append(items, Item{[]*hcxml.Character{class}, 1, 1})
			}
			p.Identity += identity
		}
		p.Written = append(p.Written, items...)
		for _, i := range items {
			hasSegment := slices.ContainsFunc(i.Classes, func(c *hcxml.Character) bool { return !c.IsBoundary })
			switch {
			case !hasSegment && i.Least == 0: // as FieldWorks writes around null affixes
			case !hasSegment || slices.ContainsFunc(i.Classes, func(c *hcxml.Character) bool { return c.IsBoundary }):
				r.refused.Add(element, "it requires a boundary, which XAmple does not see in a word")
			default:
				p.Items = append(p.Items, i)
			}
		}
	}
	return p
}

func (r *reader) readRepeats(element *hcxml.Element) Item {
	least, errLeast := strconv.Atoi(cmp.Or(element.Attr("min"), "0"))
	most, errMost := strconv.Atoi(cmp.Or(element.Attr("max"), "-1"))
	if errLeast != nil || errMost != nil || least < 0 || max(least, most) > maxRepeats || most != Unbounded && most < max(least, 1) {
		r.refused.Add(element, "min and max must be in order and at most %d, with max above 0 or -1", maxRepeats)
		return Item{Most: 1}
	}
	return Item{Least: least, Most: most}
}

func (r *reader) readClassesOf(element *hcxml.Element, table *hcxml.Table) (classes []*hcxml.Character, identity string) {
	switch element.Name {
	case "Segments":
		for _, n := range r.readShape(element, table) {
			classes, identity = append(classes, n.Character), identity+n.Identity()
		}
		return classes, "(" + identity + ")"
	case "SimpleContext":
		class := r.class(element, element.Attr("naturalClass"))
		return []*hcxml.Character{class}, class.Identity()
	}
	character, found := resolve(r, r.Source.Symbols, element, cmp.Or(element.Attr("segment"), element.Attr("boundary")))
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

func (r *reader) readEnvironments(owner *hcxml.Element, table *hcxml.Table) (environments []Environment, identity string) {
	const start, end = "initialBoundaryCondition", "finalBoundaryCondition"
	var identities []string
	for _, kind := range []string{"RequiredEnvironments", "ExcludedEnvironments"} {
		for _, element := range owner.All(kind, "Environment") {
			left, leftIdentity := r.readSide(element.First("LeftEnvironment", "PhoneticTemplate"), table, start, end)
			right, rightIdentity := r.readSide(element.First("RightEnvironment", "PhoneticTemplate"), table, end, start)
			slices.Reverse(left.Items)
			for _, i := range left.Items {
				slices.Reverse(i.Classes)
			}
			e := Environment{element, kind + leftIdentity + " _ " + rightIdentity, kind == "ExcludedEnvironments", left, right}
			environments, identities = append(environments, e), append(identities, e.Identity)
		}
	}
	return environments, strings.Join(symbolsOf(identities), "\n")
}

func (r *reader) readSide(template *hcxml.Element, table *hcxml.Table, outerEdge, innerEdge string) (s Side, identity string) {
	sequence := r.readPattern(template.First("PhoneticSequence"), table)
	s = Side{sequence.Items, template.Is(outerEdge)}
	if template.Is(innerEdge) {
		r.refused.Add(template, "%s on the side next to the morph", innerEdge)
	}
	if sequence.Identity != "" && IsOptional(s.Items) && !s.AtEdge {
		r.refused.Add(template, "every item of the environment is optional")
	}
	return s, fmt.Sprint(s.AtEdge, sequence.Identity)
}
