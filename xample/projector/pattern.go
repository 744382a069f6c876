package projector

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"morphshim/internal/hcxml"
)

// item is one class, or a group of classes that repeats.
type item struct {
	classes     []*hcxml.Character
	least, most int
}

const (
	unbounded  = -1
	maxRepeats = 64
)

// pattern is a sequence over segments. Boundaries are optional wherever they stand in a word, so
// patterns pass over them.
type pattern struct {
	items    []item
	identity string // equal where HermitCrab finds two patterns equal
}

func (a pattern) then(b pattern) pattern {
	return pattern{slices.Concat(a.items, b.items), a.identity + "/" + b.identity}
}

func (a pattern) isNullable() bool {
	return !slices.ContainsFunc(a.items, func(i item) bool { return i.least > 0 })
}

func (p *projection) readPattern(sequence *hcxml.Element, table *hcxml.Table) pattern {
	var result pattern
	for _, element := range sequence.All("*") {
		if element.Name != "OptionalSegmentSequence" {
			classes, identity := p.readClassesOf(element, table)
			for _, class := range classes {
				if class.IsBoundary {
					p.refuse(element, "it requires a boundary, which XAmple does not see in a word")
				}
				result.items = append(result.items, item{[]*hcxml.Character{class}, 1, 1})
			}
			result.identity += identity
			continue
		}
		group := p.readRepeats(element)
		result.identity += fmt.Sprintf("{%d %d ", group.least, group.most)
		for _, child := range element.All("*") {
			classes, identity := p.readClassesOf(child, table)
			group.classes = append(group.classes, classes...)
			result.identity += identity
		}
		result.identity += "}"
		isBoundary := func(c *hcxml.Character) bool { return c.IsBoundary }
		switch hasSegment := slices.ContainsFunc(group.classes, func(c *hcxml.Character) bool { return !c.IsBoundary }); {
		case !hasSegment && group.least == 0: // as FieldWorks writes around null affixes
		case !hasSegment || slices.ContainsFunc(group.classes, isBoundary):
			p.refuse(element, "it requires a boundary, which XAmple does not see in a word")
		default:
			result.items = append(result.items, group)
		}
	}
	return result
}

func (p *projection) readRepeats(element *hcxml.Element) item {
	least, errLeast := strconv.Atoi(cmp.Or(element.Attr("min"), "0"))
	most, errMost := strconv.Atoi(cmp.Or(element.Attr("max"), "-1"))
	if errLeast != nil || errMost != nil || least < 0 || max(least, most) > maxRepeats || most != unbounded && most < max(least, 1) {
		p.refuse(element, "min and max must be in order and at most %d, with max above 0 or -1", maxRepeats)
		return item{most: 1}
	}
	return item{least: least, most: most}
}

func (p *projection) readClassesOf(element *hcxml.Element, table *hcxml.Table) (classes []*hcxml.Character, identity string) {
	switch element.Name {
	case "Segments":
		for _, n := range p.readShape(element, table) {
			classes = append(classes, n.Character)
			identity += n.Identity()
		}
		return classes, "(" + identity + ")"
	case "SimpleContext":
		classes = append(classes, p.class(element, element.Attr("naturalClass")))
	default:
		character, found := resolve(p, p.grammar.Symbols, element, cmp.Or(element.Attr("segment"), element.Attr("boundary")))
		if !found {
			return nil, ""
		}
		classes = append(classes, character)
	}
	return classes, classes[0].Identity()
}

// matchesAnySegment reports whether an item is one class that every segment of every form is in.
func (p *projection) matchesAnySegment(i item) bool {
	for _, n := range p.nodes {
		if len(i.classes) != 1 || isSegment(n) && !i.classes[0].Subsumes(n.Character) {
			return false
		}
	}
	return true
}

// checkRepeats refuses two unlimited repeats in a row, which HermitCrab lets interleave.
func (p *projection) checkRepeats(at *hcxml.Element, items []item) {
	for i := 1; i < len(items); i++ {
		a, b := items[i-1], items[i]
		if a.most == unbounded && b.most == unbounded && a.least+b.least > 0 && !p.matchesAnySegment(a) && !p.matchesAnySegment(b) {
			p.refuse(at, "two unlimited repeats in a row, which HermitCrab lets interleave")
		}
	}
}
