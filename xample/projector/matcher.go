package projector

import (
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// matcher is a deterministic automaton for a pattern that a whole stem must match.
type matcher struct {
	identity       string
	element        *hcxml.Element
	moves          [][]byte // by state, then node index; the last column is for the mark of an infix's place
	accepting      []bool
	segmentColumns []int
	infix          *allomorph // whose place the mark is, if the pattern has one
	register       *register
}

const maxMatcherStates = 200

// positions is a nondeterministic automaton. A nil class is the mark.
type positions struct {
	arcs  [][]positionArc
	skips [][]int
}

type positionArc struct {
	class  *hcxml.Character
	target int
}

func (n *positions) add() int {
	n.arcs, n.skips = append(n.arcs, nil), append(n.skips, nil)
	return len(n.arcs) - 1
}

func (n *positions) chain(from int, classes []*hcxml.Character) int {
	for _, class := range classes {
		target := n.add()
		n.arcs[from] = append(n.arcs[from], positionArc{class, target})
		from = target
	}
	return from
}

func newPositions(items []item) (n *positions, final int) {
	n = &positions{}
	final = n.add()
	for _, i := range items {
		for range i.least {
			final = n.chain(final, i.classes)
		}
		for count := i.least; count < i.most || i.most == unbounded && count == i.least; count++ {
			start := n.add()
			end, next := n.chain(start, i.classes), n.add()
			n.skips[final] = append(n.skips[final], start, next)
			n.skips[end] = append(n.skips[end], next)
			if i.most == unbounded {
				n.skips[end] = append(n.skips[end], start)
			}
			final = next
		}
	}
	return n, final
}

func (n *positions) closure(states []int) []int {
	for i := 0; i < len(states); i++ {
		for _, target := range n.skips[states[i]] {
			if !slices.Contains(states, target) {
				states = append(states, target)
			}
		}
	}
	slices.Sort(states)
	return states
}

var markItem = item{[]*hcxml.Character{nil}, 1, 1}

func (p *projection) newMatcher(at *hcxml.Element, source pattern) *matcher {
	p.checkRepeats(at, source.items)
	columns := make([]*node, len(p.nodes)+1)
	for _, n := range p.nodes {
		columns[n.index] = n
	}
	nfa, final := newPositions(source.items)
	m := &matcher{identity: source.identity, element: at}
	for column, n := range columns {
		if n != nil && isSegment(n) {
			m.segmentColumns = append(m.segmentColumns, column)
		}
	}
	sets := [][]int{nfa.closure([]int{0})}
	for state := 0; state < len(sets); state++ {
		row := make([]byte, len(columns))
		for column, n := range columns {
			var targets []int
			for _, from := range sets[state] {
				for _, arc := range nfa.arcs[from] {
					if arc.class == nil && n == nil || arc.class != nil && n != nil && arc.class.Subsumes(n.Character) {
						targets = append(targets, arc.target)
					}
				}
			}
			if targets = nfa.closure(targets); n != nil && n.IsBoundary {
				targets = sets[state]
			}
			target := slices.IndexFunc(sets, func(set []int) bool { return slices.Equal(set, targets) })
			if target < 0 && len(sets) == maxMatcherStates {
				p.refuse(at, "its pattern needs over %d states", maxMatcherStates)
				target = 0
			} else if target < 0 {
				target, sets = len(sets), append(sets, targets)
			}
			row[column] = byte(target)
		}
		m.moves, m.accepting = append(m.moves, row), append(m.accepting, slices.Contains(sets[state], final))
	}
	return m
}

// matcherFor returns nil for a pattern that every stem matches.
func (p *projection) matcherFor(at *hcxml.Element, source pattern) *matcher {
	if known := slices.IndexFunc(p.matchers, func(m *matcher) bool { return m.identity == source.identity }); known >= 0 {
		return p.matchers[known]
	}
	m := p.newMatcher(at, source)
	reached := map[byte]bool{}
	for queue := []byte{0}; len(queue) > 0; queue = queue[1:] {
		for _, column := range m.segmentColumns {
			if target := m.moves[queue[0]][column]; !reached[target] {
				reached[target], queue = true, append(queue, target)
			}
		}
	}
	for state := range reached {
		if !m.accepting[state] {
			p.matchers = append(p.matchers, m)
			return m
		}
	}
	return nil
}

// effect is the state that a form leads to from each state. A nil node is the mark.
func (m *matcher) effect(f form) string {
	states := make([]byte, len(m.moves))
	for start := range states {
		states[start] = byte(start)
		for _, n := range f {
			if row := m.moves[states[start]]; n == nil {
				states[start] = row[len(row)-1]
			} else {
				states[start] = row[n.index]
			}
		}
	}
	return string(states)
}

func (m *matcher) accepts(effect string) bool { return m.accepting[effect[0]] }

// compose is the effect of forms in a row.
func compose(effects ...string) string {
	states := []byte(effects[0])
	for _, effect := range effects[1:] {
		for i, state := range states {
			states[i] = effect[state]
		}
	}
	return string(states)
}

// canMark reports whether some stem has its infix's place inside a piece with this effect.
func (m *matcher) canMark(effect string) bool {
	for _, state := range []byte(effect) {
		for seen, queue := map[byte]bool{state: true}, []byte{state}; len(queue) > 0; queue = queue[1:] {
			if m.accepting[queue[0]] {
				return true
			}
			for _, target := range m.moves[queue[0]] {
				if !seen[target] {
					seen[target], queue = true, append(queue, target)
				}
			}
		}
	}
	return false
}

// hasTwoPlaces reports whether some stem matches with the mark in either of two places.
func (m *matcher) hasTwoPlaces() bool {
	type pair struct {
		early, late byte
		marks       int
		apart       bool // a segment stands between the two marks
	}
	mark := len(m.moves[0]) - 1
	seen := map[pair]bool{}
	for queue := []pair{{}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if seen[at] {
			continue
		}
		seen[at] = true
		switch {
		case at.marks == 0:
			queue = append(queue, pair{m.moves[at.early][mark], at.late, 1, false})
		case at.marks == 1 && at.apart:
			queue = append(queue, pair{at.early, m.moves[at.late][mark], 2, true})
		case at.marks == 2 && m.accepting[at.early] && m.accepting[at.late]:
			return true
		}
		for _, column := range m.segmentColumns {
			queue = append(queue, pair{m.moves[at.early][column], m.moves[at.late][column], at.marks, at.marks > 0})
		}
	}
	return false
}

// The register of a matcher holds two effects of the stem: as it is now, and as it will be once the
// infix that one of its pieces already carries has been applied.

func (p *projection) addMatcherRegister(m *matcher) {
	empty := m.effect(nil)
	m.register = p.machine.add(m.element, fmt.Sprint("stem ", m.element.Attr("id")), empty+empty)
	if m.infix == nil {
		m.register.view = func(value string) string { return yesNo(m.accepts(value)) }
	}
}

func (m *matcher) attach(left, right []piece) action {
	effects := func(pieces []piece) (now, later string) {
		var bare, marked, whole form
		for _, piece := range pieces {
			if whole = append(whole, piece.form...); !piece.isGuest {
				bare, marked = append(bare, piece.form...), append(marked, piece.form...)
			} else if piece.allomorph == m.infix {
				marked = append(marked, nil)
			}
		}
		if m.infix != nil {
			return m.effect(marked), m.effect(nil)
		}
		return m.effect(bare), m.effect(whole)
	}
	leftNow, leftLater := effects(left)
	rightNow, rightLater := effects(right)
	return m.register.update(strings.Join([]string{leftNow, leftLater, rightNow, rightLater}, ""), func(value string) (string, bool) {
		now, later := value[:len(m.moves)], value[len(m.moves):]
		return compose(leftNow, now, rightNow) + compose(leftLater, later, rightLater), true
	})
}

// applyInfix also checks the place, if the infix is this matcher's own.
func (m *matcher) applyInfix(infix *allomorph) action {
	isOwn := m.infix == infix
	return m.register.update(fmt.Sprint("infix ", isOwn), func(value string) (string, bool) {
		later := value[len(m.moves):]
		return later + later, !isOwn || m.accepts(value)
	})
}
