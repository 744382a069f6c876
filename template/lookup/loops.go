package lookup

import (
	"maps"
	"slices"
)

// graph has the targets of arcs, by their source.
type graph map[int][]int

// components numbers the nodes so that two have one number if each leads to the other (Tarjan's
// algorithm). An arc is on a loop if its ends have one number.
func (g graph) components() map[int]int {
	order, lowest, component := map[int]int{}, map[int]int{}, map[int]int{}
	var open []int
	var visit func(node int)
	visit = func(node int) {
		order[node] = len(order) + 1
		lowest[node] = order[node]
		firstOpen := len(open)
		open = append(open, node)
		for _, next := range g[node] {
			if order[next] == 0 {
				visit(next)
			}
			if component[next] == 0 {
				lowest[node] = min(lowest[node], lowest[next])
			}
		}
		if lowest[node] == order[node] {
			for _, member := range open[firstOpen:] {
				component[member] = order[node]
			}
			open = open[:firstOpen]
		}
	}
	for _, node := range slices.Sorted(maps.Keys(g)) {
		if order[node] == 0 {
			visit(node)
		}
	}
	return component
}

func (g graph) hasLoop() bool {
	component := g.components()
	for source, targets := range g {
		if slices.ContainsFunc(targets, func(target int) bool { return component[target] == component[source] }) {
			return true
		}
	}
	return false
}

// silentArc is an arc of a transducer that reads no input. A loop of them gives a word endless
// analyses if it writes something, and its flag diacritics let it be taken again and again.
type silentArc struct {
	source, target int
	flag           *flag // nil if it has none
	writes         bool
}

// onLoops keeps the arcs that are on a loop which writes, grouped by the states that lead to each other.
func onLoops(arcs []silentArc) (groups [][]silentArc) {
	g := graph{}
	for _, arc := range arcs {
		g[arc.source] = append(g[arc.source], arc.target)
	}
	component := g.components()
	byComponent := map[int][]silentArc{}
	for _, arc := range arcs {
		if number := component[arc.source]; number == component[arc.target] {
			byComponent[number] = append(byComponent[number], arc)
		}
	}
	for _, number := range slices.Sorted(maps.Keys(byComponent)) {
		if slices.ContainsFunc(byComponent[number], func(arc silentArc) bool { return arc.writes }) {
			groups = append(groups, byComponent[number])
		}
	}
	return groups
}

// endlessLoop starts and ends at a state. A path that can pass its flags twice can do so forever.
type endlessLoop struct {
	flags  []*flag
	states []int // its own state first, then those that this leads to and back from, the nearest first
}

// endlessLoops is not complete if the flags of some loop combine in too many ways.
func endlessLoops(arcs []silentArc) (loops []endlessLoop, complete bool) {
	complete = true
	for _, group := range onLoops(arcs) {
		unrolled, stateOf, isWhole := withFlagValues(group)
		complete = complete && isWhole
		found := map[int][][]*flag{}
		for _, endless := range onLoops(unrolled) {
			writing := endless[slices.IndexFunc(endless, func(arc silentArc) bool { return arc.writes })]
			_, flagsOnTheWay := shortestPaths(endless, writing.target)
			state, flags := stateOf[writing.source], slices.Concat(writing.flags(), flagsOnTheWay[writing.source])
			if !slices.ContainsFunc(found[state], func(known []*flag) bool { return slices.Equal(known, flags) }) {
				found[state] = append(found[state], flags)
				states, _ := shortestPaths(group, state)
				loops = append(loops, endlessLoop{flags, states})
			}
		}
	}
	return loops, complete
}

func (a silentArc) flags() []*flag {
	if a.flag == nil {
		return nil
	}
	return []*flag{a.flag}
}

// shortestPaths lists the states that one leads to, the nearest first, and the flags on the way to each.
func shortestPaths(arcs []silentArc, from int) (states []int, flags map[int][]*flag) {
	arcsAt := map[int][]silentArc{}
	for _, arc := range arcs {
		arcsAt[arc.source] = append(arcsAt[arc.source], arc)
	}
	states, flags = []int{from}, map[int][]*flag{from: nil}
	for at := 0; at < len(states); at++ {
		for _, arc := range arcsAt[states[at]] {
			if _, reached := flags[arc.target]; !reached {
				flags[arc.target] = slices.Concat(flags[arc.source], arc.flags())
				states = append(states, arc.target)
			}
		}
	}
	return states, flags
}
