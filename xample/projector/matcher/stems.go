package matcher

import (
	"slices"

	"morphshim/xample/projector/grammar"
)

// Position is where an entry stands in a stem, which has any prefixes, a root, and any suffixes.
type Position int

// The positions.
const (
	Prefix Position = iota
	Root
	Suffix
)

// Stems knows the states in which an entry can start and end, in a matching stem made of a grammar's forms.
type Stems struct {
	*Matcher
	starts, ends [Suffix + 1]map[byte]bool
}

// Among finds those states for the forms at each position.
func (m *Matcher) Among(forms map[Position][]grammar.Form) *Stems {
	var forwards, backwards [Suffix + 1]map[[2]byte]bool
	var buffer []byte
	for position := range forwards {
		forwards[position], backwards[position] = map[[2]byte]bool{}, map[[2]byte]bool{}
		for _, f := range forms[Position(position)] {
			for from := range m.states {
				for _, to := range m.targets(f, byte(from), &buffer) {
					forwards[position][[2]byte{byte(from), to}], backwards[position][[2]byte{to, byte(from)}] = true, true
				}
			}
		}
	}
	beforeRoot := closure(map[byte]bool{0: true}, forwards[Prefix])
	afterRoot := closure(image(beforeRoot, forwards[Root]), forwards[Suffix])
	needNoRoot := closure(m.accepting(), backwards[Suffix])
	needRoot := closure(image(needNoRoot, backwards[Root]), backwards[Prefix])
	return &Stems{m, [...]map[byte]bool{beforeRoot, beforeRoot, afterRoot}, [...]map[byte]bool{needRoot, needNoRoot, needNoRoot}}
}

// targets are the states to which a form can lead from one, under any labels. They last until the buffer is used again.
func (m *Matcher) targets(f grammar.Form, from byte, buffer *[]byte) []byte {
	states, start := append((*buffer)[:0], from), 0
	for _, n := range f {
		end := len(states)
		for _, state := range states[start:end] {
			for _, a := range m.states[state].arcs[n.Index] {
				if !slices.Contains(states[end:], a.target) {
					states = append(states, a.target)
				}
			}
		}
		start = end
	}
	*buffer = states
	return states[start:]
}

func image(states map[byte]bool, moves map[[2]byte]bool) map[byte]bool {
	targets := map[byte]bool{}
	for move := range moves {
		targets[move[1]] = targets[move[1]] || states[move[0]]
	}
	return targets
}

// closure adds to states all that moves lead to.
func closure(states map[byte]bool, moves map[[2]byte]bool) map[byte]bool {
	for grown := true; grown; {
		grown = false
		for move := range moves {
			if states[move[0]] && !states[move[1]] {
				states[move[1]], grown = true, true
			}
		}
	}
	return states
}

// LastParts lists the parts in which such a stem can end, some perhaps twice.
func (s *Stems) LastParts() (parts []int) {
	for number, state := range s.states {
		if s.starts[Suffix][byte(number)] && state.end != NoPart {
			parts = append(parts, state.end)
		}
	}
	return parts
}

// Labellings lists the labels that an entry can have in such a stem.
func (s *Stems) Labellings(f grammar.Form, position Position) (labellings [][]Label) {
	var starts []byte
	for number := range s.states {
		if s.starts[position][byte(number)] {
			starts = append(starts, byte(number))
		}
	}
	s.label(f, make([]Label, 0, len(f)), starts, func(labels []Label, ends []byte) {
		if slices.ContainsFunc(ends, func(end byte) bool { return s.ends[position][end] }) {
			labellings = append(labellings, slices.Clone(labels))
		}
	})
	return labellings
}

// label yields each way to go on labelling a form from some states, with the states in which it then ends.
func (m *Matcher) label(f grammar.Form, labels []Label, states []byte, yield func(labels []Label, ends []byte)) {
	if len(labels) == len(f) {
		yield(labels, states)
		return
	}
	n := f[len(labels)]
	tried := make([]Label, 0, 8)
	for _, state := range states {
		for _, a := range m.states[state].arcs[n.Index] {
			if slices.Contains(tried, a.label) {
				continue
			}
			tried = append(tried, a.label)
			var targets []byte
			for _, from := range states {
				targets = append(targets, m.next(from, n, a.label))
			}
			m.label(f, append(labels, a.label), targets, yield)
		}
	}
}
