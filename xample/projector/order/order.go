// Package order is the second pass. It builds the automaton of the orders in which HermitCrab applies
// rules, and from it tells which rule can come before which.
package order

import (
	"math/big"

	"morphshim/xample/projector/grammar"
)

// Order is a grammar with the order of its rules.
type Order struct {
	*grammar.Grammar
	States []*State
	Start  map[*grammar.Morpheme]*State // of each root
	Used   []*grammar.Morpheme          // the rules that some derivation can apply

	// Rank grows along every derivation, except among rules that lead back to each other, which are Cyclic.
	Rank   map[*grammar.Morpheme]int
	Cyclic map[*grammar.Morpheme]bool

	follows  map[pair]bool // the second can apply right after the first
	precedes map[pair]bool // the second can apply some time after the first
}

type pair [2]*grammar.Morpheme

// Before reports whether one derivation can apply a and later b, given how often a rule may apply.
func (o *Order) Before(a, b *grammar.Morpheme) bool {
	return o.precedes[pair{a, b}] && (a != b || a.Applications > 1)
}

// JustBefore is Before with no rule between.
func (o *Order) JustBefore(a, b *grammar.Morpheme) bool {
	return o.follows[pair{a, b}] && o.Before(a, b)
}

// CanCycle reports whether only its count keeps a rule from applying again.
func (o *Order) CanCycle(rule *grammar.Morpheme) bool { return o.precedes[pair{rule, rule}] }

// MostUses bounds how often one word has the rule.
func (o *Order) MostUses(rule *grammar.Morpheme) int {
	if o.CanCycle(rule) {
		return rule.Applications
	}
	return 1
}

// MostRoots is how many roots the compounding rules allow a word, whatever MaxRoots is.
func (o *Order) MostRoots() int {
	roots := 1
	for _, rule := range o.Used {
		if rule.Kind == grammar.Compounding {
			roots += o.MostUses(rule)
		}
	}
	return roots
}

// Any reports whether an allomorph of a used rule passes a test.
func (o *Order) Any(test func(*grammar.Allomorph) bool) bool {
	for _, rule := range o.Used {
		if rule.Has(test) {
			return true
		}
	}
	return false
}

// rulesAfter visits each rule that can apply from some states on, and says whether it can apply at once.
func rulesAfter(from []*State, visit func(rule *grammar.Morpheme, atOnce bool)) {
	var queue []*State
	seen := map[*State]bool{}
	reach := func(s *State) {
		if !seen[s] {
			seen[s], queue = true, append(queue, s)
		}
	}
	for _, s := range from {
		reach(s)
	}
	for at, given := 0, len(queue); at < len(queue); at++ {
		for rule, target := range queue[at].Next {
			visit(rule, at < given)
			reach(target)
		}
	}
}

func (o *Order) relateRules() {
	o.follows, o.precedes = map[pair]bool{}, map[pair]bool{}
	for _, first := range o.Rules {
		var targets []*State
		for _, s := range o.States {
			if s.Next[first] != nil {
				targets = append(targets, s.Next[first])
			}
		}
		if len(targets) > 0 {
			o.Used = append(o.Used, first)
		}
		rulesAfter(targets, func(second *grammar.Morpheme, atOnce bool) {
			p := pair{first, second}
			o.precedes[p], o.follows[p] = true, o.follows[p] || atOnce
		})
	}
}

// rankRules counts, in the transitive closure of precedes, the rules that lead one way to each rule.
func (o *Order) rankRules() {
	leadsTo := make([]big.Int, len(o.Used))
	for i, from := range o.Used {
		for j, to := range o.Used {
			if o.precedes[pair{from, to}] {
				leadsTo[i].SetBit(&leadsTo[i], j, 1)
			}
		}
	}
	for via := range leadsTo {
		for from := range leadsTo {
			if leadsTo[from].Bit(via) == 1 {
				leadsTo[from].Or(&leadsTo[from], &leadsTo[via])
			}
		}
	}
	o.Rank, o.Cyclic = map[*grammar.Morpheme]int{}, map[*grammar.Morpheme]bool{}
	for i, rule := range o.Used {
		o.Cyclic[rule] = leadsTo[i].Bit(i) == 1
		for other := range o.Used {
			if leadsTo[other].Bit(i) == 1 && leadsTo[i].Bit(other) == 0 {
				o.Rank[rule]++
			}
		}
	}
}
