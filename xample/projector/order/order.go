// Package order is the second pass. It builds the automaton of the orders in which HermitCrab applies
// rules, and from it tells which rule can come before which.
package order

import (
	"math/big"
	"slices"

	"morphshim/xample/projector/grammar"
)

// Order is the result of the pass.
type Order struct {
	States []*State
	Start  map[*grammar.Morpheme]*State // of each root
	Used   []*grammar.Morpheme          // the rules that some derivation can apply

	Rank          map[*grammar.Morpheme]int // grows along every derivation, except among rules that lead to each other
	ChangesBefore map[*grammar.Morpheme]int // bounds how often a stem has been changed when a rule applies

	follows  map[pair]bool // the second can apply right after the first
	precedes map[pair]bool // the second can apply some time after the first
	leads    map[pair]bool // the transitive closure of that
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

// Leads reports whether a chain of rules, each of which can come before the next, goes from a to b.
func (o *Order) Leads(a, b *grammar.Morpheme) bool { return o.leads[pair{a, b}] }

// TakesBareRoots reports whether no affix or compound can have added to the stems that a rule takes.
func (o *Order) TakesBareRoots(rule *grammar.Morpheme) bool {
	return !o.Any(func(a *grammar.Allomorph) bool { return !a.IsChange && !a.IsZero() && o.Leads(a.Owner, rule) })
}

// After tells which rules a word can take after it has had a root or a rule.
func (o *Order) After(m *grammar.Morpheme) func(*grammar.Morpheme) bool {
	start := o.Start[m]
	if start == nil {
		return func(rule *grammar.Morpheme) bool { return o.Before(m, rule) }
	}
	if start.later == nil {
		start.later = map[*grammar.Morpheme]bool{}
		visitRules([]*State{start}, func(rule *grammar.Morpheme, _ bool) { start.later[rule] = true })
	}
	return func(rule *grammar.Morpheme) bool { return start.later[rule] }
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

// visitRules visits each rule that can apply from some states on, and says whether it can apply at once.
func visitRules(from []*State, visit func(rule *grammar.Morpheme, atOnce bool)) {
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

func (o *Order) relateRules(rules []*grammar.Morpheme) {
	o.follows, o.precedes = map[pair]bool{}, map[pair]bool{}
	for _, first := range rules {
		var targets []*State
		for _, s := range o.States {
			if s.Next[first] != nil {
				targets = append(targets, s.Next[first])
			}
		}
		if len(targets) > 0 {
			o.Used = append(o.Used, first)
		}
		visitRules(targets, func(second *grammar.Morpheme, atOnce bool) {
			p := pair{first, second}
			o.precedes[p], o.follows[p] = true, o.follows[p] || atOnce
		})
	}
}

func (o *Order) rankRules() {
	o.leads, o.Rank, o.ChangesBefore = map[pair]bool{}, map[*grammar.Morpheme]int{}, map[*grammar.Morpheme]int{}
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
	for i, from := range o.Used {
		for j, to := range o.Used {
			if leadsTo[i].Bit(j) == 0 {
				continue
			}
			o.leads[pair{from, to}] = true
			if leadsTo[j].Bit(i) == 0 {
				o.Rank[to]++
			}
		}
	}
	byRank := slices.SortedFunc(slices.Values(o.Used), func(a, b *grammar.Morpheme) int { return o.Rank[a] - o.Rank[b] })
	for _, rule := range byRank {
		earlier, inCycle := 0, 0
		for _, other := range o.Used {
			switch {
			case !o.Leads(other, rule) || !other.Has(func(a *grammar.Allomorph) bool { return a.IsChange }):
			case other == rule:
				inCycle += o.MostUses(rule) - 1
			case o.Leads(rule, other):
				inCycle += o.MostUses(other)
			default:
				earlier = max(earlier, o.ChangesBefore[other]+1)
			}
		}
		o.ChangesBefore[rule] = earlier + inCycle
	}
}
