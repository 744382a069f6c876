package projector

import "math/big"

func (c *control) relateRules(rules []*morpheme) {
	for _, first := range rules {
		var queue []int
		seen := map[int]bool{}
		reach := func(state int) {
			if !seen[state] {
				seen[state], queue = true, append(queue, state)
			}
		}
		for _, moves := range c.moves {
			if target, applies := moves[first]; applies {
				reach(target)
			}
		}
		if len(queue) > 0 {
			c.used = append(c.used, first)
		}
		for at, adjacent := 0, len(queue); at < len(queue); at++ {
			for second, target := range c.moves[queue[at]] {
				pair := [2]*morpheme{first, second}
				c.precedes[pair], c.follows[pair] = true, c.follows[pair] || at < adjacent
				reach(target)
			}
		}
	}
}

// before reports whether one derivation can apply a and later b, given how often a rule may apply.
func (c *control) before(a, b *morpheme) bool {
	return c.precedes[[2]*morpheme{a, b}] && (a != b || a.applications > 1)
}

// justBefore is before with no rule between.
func (c *control) justBefore(a, b *morpheme) bool {
	return c.follows[[2]*morpheme{a, b}] && c.before(a, b)
}

// canCycle reports whether only its count keeps a rule from applying again.
func (c *control) canCycle(rule *morpheme) bool { return c.precedes[[2]*morpheme{rule, rule}] }

// mostUses bounds how often one word has the rule.
func (c *control) mostUses(rule *morpheme) int {
	if c.canCycle(rule) {
		return rule.applications
	}
	return 1
}

// orderClasses gives each rule a number that grows along every derivation, except among rules that lead
// back to each other, which share one and are marked as cyclic.
func (c *control) orderClasses() (rank map[*morpheme]int, cyclic map[*morpheme]bool) {
	leadsTo := make([]big.Int, len(c.used))
	for i, from := range c.used {
		for j, to := range c.used {
			if c.precedes[[2]*morpheme{from, to}] {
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
	rank, cyclic = map[*morpheme]int{}, map[*morpheme]bool{}
	for i, rule := range c.used {
		cyclic[rule] = leadsTo[i].Bit(i) == 1
		for other := range c.used {
			if leadsTo[other].Bit(i) == 1 && leadsTo[i].Bit(other) == 0 {
				rank[rule]++
			}
		}
	}
	return rank, cyclic
}
