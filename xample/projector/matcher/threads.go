package matcher

import (
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
)

// program is a nondeterministic automaton. It accepts just past its last instruction.
type program []instruction

// instruction takes a node of its class and goes on to the next. Without a class it jumps, by preference
// to the first target.
type instruction struct {
	class     *hcxml.Character
	isLastRun bool // it is the repeat that GreedyButNotAtEnd would not leave empty
	part      int
	jumps     []int
}

// thread is one way to match the nodes so far. A list of them has the preferred one first.
type thread struct {
	at, part  int
	agrees    bool // with the labels of those nodes
	inLastRun bool
}

// move is a thread after a further node, and the label that it gives that node.
type move struct {
	thread
	label Label
}

func compile(parts [][]grammar.Item, choice Choice) (p program) {
	for part, items := range parts {
		for _, i := range items {
			for count := 0; count < i.Most || i.Most == grammar.Unbounded && count <= i.Least; count++ {
				start, isLoop := len(p), i.Most == grammar.Unbounded && count == i.Least
				if count >= i.Least {
					p = append(p, instruction{})
				}
				for _, class := range i.Classes {
					p = append(p, instruction{class: class, part: part})
				}
				if isLoop {
					p = append(p, instruction{jumps: []int{start}})
				}
				if count >= i.Least {
					p[start].jumps = []int{start + 1, len(p)}
				}
			}
		}
	}
	if choice == GreedyButNotAtEnd {
		for at := len(p) - 1; ; at-- {
			if p[at].class != nil && !p[at].class.IsBoundary {
				p[at].isLastRun = true
				break
			}
		}
	}
	return p
}

// reach lists, in order of preference, the instructions that jumps lead to.
func (p program) reach(at int, reached []int) []int {
	if slices.Contains(reached, at) {
		return reached
	}
	reached = append(reached, at)
	if at < len(p) {
		for _, target := range p[at].jumps {
			reached = p.reach(target, reached)
		}
	}
	return reached
}

// step gives the threads a node. A boundary that no instruction takes stays in the part before it.
func (p program) step(threads []thread, n *grammar.Node) (moves []move) {
	add := func(from thread, at, part int, isLastRun bool) {
		to := thread{at: at, part: part, agrees: from.agrees, inLastRun: from.inLastRun || isLastRun}
		if !slices.ContainsFunc(moves, func(m move) bool { return m.at == at && m.part == part && m.inLastRun == to.inLastRun }) {
			moves = append(moves, move{to, Label{From: from.part, To: part}})
		}
	}
	for _, t := range threads {
		for _, at := range p.reach(t.at, nil) {
			if at < len(p) && p[at].class != nil && p[at].class.Subsumes(n.Character) {
				add(t, at+1, p[at].part, p[at].isLastRun)
			}
		}
		if n.IsBoundary {
			add(t, t.at, max(t.part, 0), false)
		}
	}
	return moves
}

// survivors are the threads after some moves. Those behind the last that agrees can no longer matter, unless one
// may yet be preferred for getting into the last run.
func (p program) survivors(moves []move, agrees func(Label) bool) (threads []thread) {
	count := 0
	for _, m := range moves {
		m.agrees = m.agrees && agrees(m.label)
		threads = append(threads, m.thread)
		if m.agrees {
			count = len(threads)
		}
	}
	if count > 0 && slices.ContainsFunc(p, func(i instruction) bool { return i.isLastRun }) {
		return threads
	}
	return threads[:count]
}

// end is the last part of the preferred match, if that agrees with the labels.
func (p program) end(threads []thread) int {
	accepts := func(t thread) bool { return slices.Contains(p.reach(t.at, nil), len(p)) }
	first := slices.IndexFunc(threads, func(t thread) bool { return t.inLastRun && accepts(t) })
	if first < 0 {
		first = slices.IndexFunc(threads, accepts)
	}
	if first < 0 || !threads[first].agrees {
		return NoPart
	}
	return threads[first].part
}

// isAmbiguous reports whether the segments of some stem can be shared out among the parts in two ways.
func isAmbiguous(nodes []*grammar.Node, parts [][]grammar.Item) bool {
	type pair struct {
		a, b   thread
		differ bool
	}
	p, start := compile(parts, Greedy), thread{agrees: true}
	seen := map[pair]bool{}
	for queue := []pair{{a: start, b: start}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if at.differ && p.end([]thread{at.a}) != NoPart && p.end([]thread{at.b}) != NoPart {
			return true
		}
		for _, n := range grammar.Form(nodes).Segments() {
			for _, a := range p.step([]thread{at.a}, n) {
				for _, b := range p.step([]thread{at.b}, n) {
					if next := (pair{a.thread, b.thread, at.differ || a.part != b.part}); !seen[next] {
						seen[next], queue = true, append(queue, next)
					}
				}
			}
		}
	}
	return false
}
