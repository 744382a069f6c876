// Package matcher runs a subrule's pattern on a stem, a piece at a time.
package matcher

import (
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
)

// Matcher is a deterministic automaton for a pattern that a whole stem must match.
type Matcher struct {
	moves          [][]byte // by state, then node index; the last column is for the mark of an infix's place
	accepting      []bool
	segmentColumns []int
}

// MaxStates is the size of the largest matcher.
const MaxStates = 200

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

func newPositions(items []grammar.Item) (n *positions, final int) {
	n = &positions{}
	final = n.add()
	for _, i := range items {
		for range i.Least {
			final = n.chain(final, i.Classes)
		}
		for count := i.Least; count < i.Most || i.Most == grammar.Unbounded && count == i.Least; count++ {
			start := n.add()
			end, next := n.chain(start, i.Classes), n.add()
			n.skips[final] = append(n.skips[final], start, next)
			n.skips[end] = append(n.skips[end], next)
			if i.Most == grammar.Unbounded {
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

// Mark stands in a pattern for the place of an infix.
var Mark = grammar.Item{Classes: []*hcxml.Character{nil}, Least: 1, Most: 1}

// New fails for a pattern that needs too many states.
func New(nodes []*grammar.Node, items []grammar.Item) (m *Matcher, ok bool) {
	columns := append(slices.Clip(nodes), nil)
	nfa, final := newPositions(items)
	m, ok = &Matcher{}, true
	for column, n := range columns {
		if n != nil && !n.IsBoundary {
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
			if target < 0 && len(sets) == MaxStates {
				target, ok = 0, false
			} else if target < 0 {
				target, sets = len(sets), append(sets, targets)
			}
			row[column] = byte(target)
		}
		m.moves, m.accepting = append(m.moves, row), append(m.accepting, slices.Contains(sets[state], final))
	}
	return m, ok
}

// AcceptsAll reports whether every stem matches.
func (m *Matcher) AcceptsAll() bool {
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
			return false
		}
	}
	return true
}

// Effect is the state that a form leads to from each state.
type Effect string

// Effect is that of a form. A nil node is the mark.
func (m *Matcher) Effect(f grammar.Form) Effect {
	states := make([]byte, len(m.moves))
	for start := range states {
		states[start] = byte(start)
		for _, n := range f {
			if row := m.moves[states[start]]; n == nil {
				states[start] = row[len(row)-1]
			} else {
				states[start] = row[n.Index]
			}
		}
	}
	return Effect(states)
}

// Accepts reports whether a stem with this effect matches.
func (m *Matcher) Accepts(effect Effect) bool { return m.accepting[effect[0]] }

// Compose is the effect of forms in a row.
func Compose(effects ...Effect) Effect {
	states := []byte(effects[0])
	for _, effect := range effects[1:] {
		for i, state := range states {
			states[i] = effect[state]
		}
	}
	return Effect(states)
}

// CanMark reports whether some stem has its infix's place inside a piece with this effect.
func (m *Matcher) CanMark(effect Effect) bool {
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

// HasTwoPlaces reports whether some stem matches with the mark in either of two places.
func (m *Matcher) HasTwoPlaces() bool {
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
