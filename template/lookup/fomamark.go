package lookup

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
)

// writeMarked copies a foma file, adding a detour for each endless loop.
func writeMarked(source, path string, nets []*fomaNet, loops [][]endlessLoop) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	var props, sigma []string
	var states [][]fomaArc
	var arc fomaArc
	done := 0
	err = eachFomaLine(source, func(section string, line []byte) error {
		switch {
		case done == len(nets):
			return errors.New(source + " changed while it was being read; run again")
		case section == fomaEnd:
			m := marker{nets[done], nets[done].freeSymbol, states}
			if len(nets) > 1 {
				m.passMarkOn()
			}
			m.addDetours(loops[done])
			m.write(out, props, sigma)
			sigma, states = nil, nil
			done++
		case string(line) == section:
		case section == fomaProps:
			props = strings.Split(string(line), " ")
		case section == fomaSigma:
			sigma = append(sigma, string(line))
		case section == fomaStates && arc.read(line) == nil && arc.state >= 0:
			if states == nil {
				states = make([][]fomaArc, nets[done].freeState)
			}
			if arc.state < len(states) {
				states[arc.state] = append(states[arc.state], arc)
			}
		}
		return nil
	})
	return errors.Join(err, out.Flush(), file.Close())
}

// marker changes one network. A state without arcs has one line, whose target is -1.
type marker struct {
	net    *fomaNet
	mark   int // the symbol for cyclicMark
	states [][]fomaArc
}

func (m *marker) addArc(state, upper, lower, target int) {
	isFinal := len(m.states[state]) > 0 && m.states[state][0].isFinal
	arcs := slices.DeleteFunc(m.states[state], func(arc fomaArc) bool { return arc.target < 0 })
	m.states[state] = append(arcs, fomaArc{upper: upper, lower: lower, target: target, isFinal: isFinal})
}

func (m *marker) addState(arcs []fomaArc) int {
	m.states = append(m.states, arcs)
	return len(m.states) - 1
}

// passMarkOn lets the mark through a network that flookup composes with another.
func (m *marker) passMarkOn() {
	for state := range m.states {
		m.addArc(state, m.mark, m.mark, state)
	}
}

// addDetours gives each loop a path that passes its flags twice and writes the mark. So flookup itself
// finds the words for which the loop is endless.
func (m *marker) addDetours(loops []endlessLoop) {
	var waysOut []int
	for _, loop := range loops {
		waysOut = append(waysOut, m.copyWithoutLoops(loop.states))
	}
	for i, loop := range loops {
		state := loop.states[0]
		for _, f := range slices.Repeat(loop.flags, 2) {
			next := m.addState(nil)
			m.addArc(state, f.symbol, f.symbol, next)
			state = next
		}
		if m.net.inverse {
			m.addArc(state, fomaEpsilon, m.mark, waysOut[i])
		} else {
			m.addArc(state, m.mark, fomaEpsilon, waysOut[i])
		}
	}
}

// copyWithoutLoops copies a loop's states without the silent arcs that lead back, and returns the first
// copy. A detour must not rejoin the loop: flookup can run forever where two loops share a state.
func (m *marker) copyWithoutLoops(states []int) int {
	copies := map[int]int{}
	for i, state := range states {
		copies[state] = len(m.states) + i
	}
	for _, state := range states {
		added := m.addState([]fomaArc{{upper: -1, lower: -1, target: -1, isFinal: m.states[state][0].isFinal}})
		for _, arc := range m.states[state] {
			target, inLoop := copies[arc.target]
			if !inLoop || !m.net.isSilent(arc) {
				m.addArc(added, arc.upper, arc.lower, arc.target)
			} else if target > added {
				m.addArc(added, arc.upper, arc.lower, target)
			}
		}
	}
	return copies[states[0]]
}

func (m *marker) write(out io.Writer, props, sigma []string) {
	lines := 1 // the last has only -1
	for _, arcs := range m.states {
		lines += len(arcs)
	}
	const arcCount, stateCount, lineCount, sortedBits = 1, 2, 3, 11
	for i := range props {
		switch old, _ := strconv.Atoi(props[i]); i {
		case arcCount, lineCount:
			props[i] = strconv.Itoa(lines)
		case stateCount:
			props[i] = strconv.Itoa(len(m.states))
		case sortedBits: // the arcs are no longer known to be sorted
			props[i] = strconv.Itoa(old & 3)
		}
	}
	sigma = append(sigma, fmt.Sprint(m.mark, " ", cyclicMark))
	fmt.Fprintln(out, strings.Join([]string{fomaHeader, fomaProps, strings.Join(props, " "), fomaSigma, strings.Join(sigma, "\n"), fomaStates}, "\n"))
	for state, arcs := range m.states {
		for i, arc := range arcs {
			switch {
			case i > 0:
				fmt.Fprintln(out, arc.upper, arc.lower, arc.target)
			case arc.isFinal:
				fmt.Fprintln(out, state, arc.upper, arc.lower, arc.target, 1)
			default:
				fmt.Fprintln(out, state, arc.upper, arc.lower, arc.target, 0)
			}
		}
	}
	fmt.Fprintf(out, "-1 -1 -1 -1 -1\n%s\n", fomaEnd)
}
