package randomgrammar

import (
	"slices"

	"morphshim/internal/hcxml"
)

func inClass(id string) *hcxml.Item {
	return &hcxml.Item{Element: hcxml.Element{Tag: hcxml.SimpleContext}, Class: id}
}

func repeat(least, most int, items ...*hcxml.Item) *hcxml.Item {
	return &hcxml.Item{Element: hcxml.Element{Tag: hcxml.Repeat}, Min: least, Max: most, Items: items}
}

func (m *maker) segment(l letter) *hcxml.Item {
	return &hcxml.Item{Element: hcxml.Element{Tag: hcxml.Segment}, Character: m.table.idOf(l.name)}
}

func (m *maker) boundary(name string) *hcxml.Item {
	return &hcxml.Item{Element: hcxml.Element{Tag: hcxml.BoundaryMarker}, Character: m.table.idOf(name)}
}

// items reads a pattern such as "CV?X*", in which C, V and X are a consonant, a vowel and any segment. A lower-case
// c or v is narrower, and x is a random one of all those.
func (m *maker) items(pattern string) (items []*hcxml.Item) {
	for _, sign := range []byte(pattern) {
		last := len(items) - 1
		switch sign {
		case '*':
			items[last] = repeat(0, hcxml.Unbounded, items[last])
		case '+':
			items[last] = repeat(1, hcxml.Unbounded, items[last])
		case '?':
			items[last] = repeat(0, 1, items[last])
		case '2':
			items[last] = repeat(1, 2, items[last])
		default:
			items = append(items, m.item(sign))
		}
	}
	return items
}

func (m *maker) item(sign byte) *hcxml.Item {
	switch sign {
	case 'C':
		return inClass(consonantClass)
	case 'V':
		return inClass(vowelClass)
	case 'X':
		return inClass(anyClass)
	case 'x':
		if m.chance(0.15) {
			return inClass(mixedClass)
		}
		return m.item(pick[byte](m, 'C', 'V', 'C', 'V', 'c', 'v'))
	}
	kind := sign - 'a' + 'A'
	switch m.IntN(4) {
	case 0:
		return &hcxml.Item{Element: hcxml.Element{Tag: hcxml.Segments}, Shape: m.spell(string(kind)), Table: m.table.id}
	case 1:
		return m.changeOf(kind)
	}
	return m.segment(m.letterOf(kind))
}

// passingNulls often adds what FieldWorks writes around a stem, so that a pattern passes over null affixes.
func (m *maker) passingNulls(parts [][]*hcxml.Item) {
	if m.use(Boundaries, 0.3) {
		last := len(parts) - 1
		parts[0] = slices.Insert(parts[0], 0, repeat(0, hcxml.Unbounded, m.boundary(nullBoundary), m.boundary(plusBoundary)))
		parts[last] = append(parts[last], repeat(0, hcxml.Unbounded, m.boundary(plusBoundary), m.boundary(nullBoundary)))
	}
}

// side makes one side of an environment from a pattern that is written outwards. An empty one is the word's edge.
func (m *maker) side(isLeft bool, pattern string) *hcxml.Pattern {
	items := m.items(pattern)
	if m.use(Boundaries, 0.12) && pattern != "" {
		items = slices.Insert(items, 0, m.boundary(plusBoundary))
	}
	atEdge := pattern == "" || m.chance(0.07)
	if isLeft {
		slices.Reverse(items)
	}
	return &hcxml.Pattern{AtStart: atEdge && isLeft, AtEnd: atEdge && !isLeft, Sequence: hcxml.Sequence{Items: items}}
}

// environment has a left side, a right side or both.
func (m *maker) environment(hasLeft, hasRight bool) *hcxml.Environment {
	patterns := []string{"x", "x", "x", "x", "x", "xx", "", "x?x", "C*v", "X*c", "C2"}
	e := &hcxml.Environment{}
	if hasLeft {
		e.Left = m.side(true, pick(m, patterns...))
	}
	if hasRight {
		e.Right = m.side(false, pick(m, patterns...))
	}
	return e
}

func (m *maker) anyEnvironment() *hcxml.Environment {
	sides := m.IntN(5)
	return m.environment(sides%2 == 0, sides%2 == 1 || sides == 4)
}

// environments are those of an allomorph.
func (m *maker) environments(p float64) (required, excluded []*hcxml.Environment) {
	for ; m.use(Environments, p) && len(required)+len(excluded) < 3; p = 0.2 {
		if m.chance(0.75) {
			required = append(required, m.anyEnvironment())
		} else {
			excluded = append(excluded, m.anyEnvironment())
		}
	}
	return required, excluded
}

// agree ties a feature of one class to that of another by a new alpha variable, and returns its declaration.
func (m *maker) agree(source, target *hcxml.Item, number int) *hcxml.Variable {
	features := []string{"back", "high"}
	if source.Class != vowelClass {
		features = []string{"back", "voice"}
	}
	if m.counts["rule"]%2 == 1 { // so that a rule with one variable does not always tie the same feature
		slices.Reverse(features)
	}
	v := &hcxml.Variable{Element: m.newID("variable"), Letter: []string{"α", "β"}[number], Feature: features[number]}
	source.Variables = append(source.Variables, &hcxml.VariableUse{Variable: v.ID})
	target.Variables = append(target.Variables, &hcxml.VariableUse{Variable: v.ID, IsOpposite: m.chance(0.25)})
	return v
}

// agreeAll is agree for one feature or two.
func (m *maker) agreeAll(source, target *hcxml.Item) (variables []*hcxml.Variable) {
	for number := range 1 + m.IntN(2) {
		variables = append(variables, m.agree(source, target, number))
	}
	return variables
}
