// Package matcher runs a subrule's pattern on a stem, one entry at a time.
//
// A pattern has one or more parts. A label on each node of the stem claims which part it is in, and the
// matcher accepts only the claims of the match that HermitCrab prefers: see Choice.
package matcher

import (
	"fmt"
	"slices"

	"morphshim/xample/projector/grammar"
)

// Label has the part that a node is in, and that of the node before it.
type Label struct{ From, To int }

// NoPart is the part before a stem's first node, and the End of a stem that does not match.
const NoPart = -1

// MaxStates is the size of the largest matcher.
const MaxStates = 200

// Matcher is a deterministic automaton. It starts in state 0, and state 1 is dead.
type Matcher struct{ states []*state }

const dead = 1

// state is where a stem's first nodes lead.
type state struct {
	end        int  // the part in which the stem ends, if it ends here
	hasSegment bool // not only boundaries lead here
	threads    []thread
	arcs       [][]arc // for each node
}

type arc struct {
	label  Label
	target byte
}

// New makes a matcher that cannot tell apart labels of which canonical gives the same. It fails for a
// pattern that needs too many states.
func New(nodes []*grammar.Node, parts [][]grammar.Item, choice Choice, canonical func(Label) Label) (m *Matcher, ok bool) {
	p := compile(parts, choice)
	m = &Matcher{}
	known := map[string]int{}
	stateOf := func(threads []thread, hasSegment bool) byte {
		if len(parts) == 1 { // then the threads' order does not matter
			slices.SortFunc(threads, func(a, b thread) int { return a.at - b.at })
		}
		key := fmt.Sprint(threads, hasSegment)
		if _, found := known[key]; !found {
			known[key] = len(m.states)
			m.states = append(m.states, &state{end: p.end(threads), hasSegment: hasSegment, threads: threads, arcs: make([][]arc, len(nodes))})
		}
		return byte(known[key])
	}
	stateOf([]thread{{part: NoPart, agrees: true}}, false)
	stateOf(nil, false)
	for at := 0; at < len(m.states); at++ {
		s := m.states[at]
		for _, n := range nodes {
			moves := p.step(s.threads, n)
			for _, own := range moves {
				label := canonical(own.label)
				if !own.agrees || slices.ContainsFunc(s.arcs[n.Index], func(a arc) bool { return a.label == label }) {
					continue
				}
				threads := p.survivors(moves, func(l Label) bool { return canonical(l) == label })
				s.arcs[n.Index] = append(s.arcs[n.Index], arc{label, stateOf(threads, s.hasSegment || !n.IsBoundary)})
			}
		}
		if len(m.states) > MaxStates {
			return &Matcher{[]*state{{arcs: make([][]arc, len(nodes))}, m.states[dead]}}, false
		}
	}
	m.cutDeadEnds()
	return m, true
}

// cutDeadEnds removes the arcs after which nothing matches. The ways to label a form would multiply along them.
func (m *Matcher) cutDeadEnds() {
	backwards := map[[2]byte]bool{}
	for from, s := range m.states {
		for _, a := range slices.Concat(s.arcs...) {
			backwards[[2]byte{a.target, byte(from)}] = true
		}
	}
	live := closure(m.accepting(), backwards)
	for _, s := range m.states {
		for i := range s.arcs {
			s.arcs[i] = slices.DeleteFunc(s.arcs[i], func(a arc) bool { return !live[a.target] })
		}
	}
}

func (m *Matcher) accepting() map[byte]bool {
	accepting := map[byte]bool{}
	for number, s := range m.states {
		accepting[byte(number)] = s.end != NoPart
	}
	return accepting
}

func (m *Matcher) next(from byte, n *grammar.Node, label Label) byte {
	for _, a := range m.states[from].arcs[n.Index] {
		if a.label == label {
			return a.target
		}
	}
	return dead
}

// Effect is the state that a form leads to from each state.
type Effect string

// Effect is that of a form whose i-th node has the label labelAt(i).
func (m *Matcher) Effect(f grammar.Form, labelAt func(int) Label) Effect {
	states := make([]byte, len(m.states))
	for start := range states {
		states[start] = byte(start)
		for i, n := range f {
			states[start] = m.next(states[start], n, labelAt(i))
		}
	}
	return Effect(states)
}

// Unlabelled serves as labelAt for a pattern of one part.
func Unlabelled(int) Label { return Label{} }

// Then is the effect of two forms in a row.
func (e Effect) Then(next Effect) Effect {
	states := []byte(e)
	for i, from := range states {
		states[i] = next[from]
	}
	return Effect(states)
}

// End is the part in which a stem with this effect ends, or NoPart if it does not match.
func (m *Matcher) End(e Effect) int { return m.states[e[0]].end }

// Ends lists the parts in which a stem can end, or NoPart if it can fail, given the label of all its nodes.
func (m *Matcher) Ends(nodes []*grammar.Node, label Label) (ends []int) {
	queue := []byte{0}
	for at := 0; at < len(queue); at++ {
		if s := m.states[queue[at]]; s.hasSegment || queue[at] == dead {
			ends = append(ends, s.end)
		}
		for _, n := range nodes {
			if target := m.next(queue[at], n, label); !slices.Contains(queue, target) {
				queue = append(queue, target)
			}
		}
	}
	return ends
}
