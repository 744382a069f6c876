package projector

import (
	"cmp"
	"fmt"
	"slices"
)

// control is the deterministic automaton of the orders in which HermitCrab applies rules.
type control struct {
	states []controlState
	index  map[string]int
	moves  []map[*morpheme]int

	used     []*morpheme // the rules that some derivation can apply
	follows  map[[2]*morpheme]bool
	precedes map[[2]*morpheme]bool // the first can apply some time before the second
}

type controlState struct {
	pos                  symbols
	partialRoot, partial bool
	places               []place
}

// place is a point in HermitCrab's passage through a stratum.
type place struct {
	stratum  int
	phase    phase
	template int
	next     int // the next slot, or the first rule that a linear stratum may still apply
	finality finality
}

type phase int

const (
	entering phase = iota
	amongRules
	inTemplate
	afterTemplate
)

// finality says whether the last template was final, until a rule resets it.
type finality int

const (
	unset finality = iota
	final
	nonFinal
)

const maxControlStates = 20_000

func (p *projection) buildControl() *control {
	c := &control{index: map[string]int{}, follows: map[[2]*morpheme]bool{}, precedes: map[[2]*morpheme]bool{}}
	for _, root := range p.roots {
		p.startState(c, root)
	}
	for at := 0; at < len(c.states); at++ {
		if at == maxControlStates {
			p.refuse(p.grammar.Language.First("Strata"), "the order of rules needs over %d states", maxControlStates)
			return c
		}
		for _, rule := range p.rules {
			if next := p.applyRule(c.states[at], rule); len(next.places) > 0 {
				target := c.intern(next)
				c.moves[at][rule] = target
			}
		}
	}
	c.relateRules(p.rules)
	return c
}

func (p *projection) startState(c *control, root *morpheme) int {
	key := fmt.Sprint(root.output[posPath], root.partial, root.stratum.depth)
	if _, known := c.index[key]; !known {
		start := controlState{root.output[posPath], root.partial, root.partial, []place{{stratum: root.stratum.depth}}}
		c.index[key] = c.intern(p.closure(start))
	}
	return c.index[key]
}

func (c *control) intern(state controlState) int {
	key := fmt.Sprint(state)
	if _, known := c.index[key]; !known {
		c.index[key] = len(c.states)
		c.states, c.moves = append(c.states, state), append(c.moves, map[*morpheme]int{})
	}
	return c.index[key]
}

// closure adds the places that a word reaches without a rule.
func (p *projection) closure(state controlState) controlState {
	add := func(next place) {
		if !slices.Contains(state.places, next) {
			state.places = append(state.places, next)
		}
	}
	for i := 0; i < len(state.places); i++ {
		at := state.places[i]
		if at.stratum == len(p.strata) {
			continue
		}
		switch templates := p.strata[at.stratum].templates; {
		case at.phase == inTemplate && at.next < len(templates[at.template].slots):
			if templates[at.template].slots[at.next].optional {
				at.next++
				add(at)
			}
		case at.phase == inTemplate && (state.partial || templates[at.template].final):
			add(place{stratum: at.stratum, phase: afterTemplate, finality: final})
		case at.phase == inTemplate:
			add(place{stratum: at.stratum, phase: afterTemplate, finality: nonFinal})
		case at.finality == final:
			add(place{stratum: at.stratum + 1})
		case at.phase != afterTemplate:
			applicable := false
			for index, t := range templates {
				if !state.partialRoot && t.pos.unifies(state.pos) {
					applicable = true
					add(place{stratum: at.stratum, phase: inTemplate, template: index})
				}
			}
			if state.partial || !applicable {
				add(place{stratum: at.stratum, phase: afterTemplate, finality: final})
			}
		}
	}
	slices.SortFunc(state.places, func(a, b place) int {
		return cmp.Or(a.stratum-b.stratum, int(a.phase-b.phase), a.template-b.template, a.next-b.next, int(a.finality-b.finality))
	})
	state.places = slices.Compact(state.places)
	return state
}

func (p *projection) applyRule(state controlState, rule *morpheme) controlState {
	pos, ok := state.pos.unify(rule.required[posPath])
	if !ok || rule.applications == 0 {
		return controlState{}
	}
	s := rule.stratum
	derives := len(rule.templates) == 0 && rule.kind != realizationalRule // only such rules heed finality
	next := controlState{cmp.Or(rule.output[posPath], pos), state.partialRoot, state.partial || derives && rule.partial, nil}
	for _, at := range state.places {
		if at.stratum != s.depth {
			continue
		}
		if at.phase == inTemplate {
			if slots := s.templates[at.template].slots; at.next < len(slots) && slices.Contains(slots[at.next].rules, rule) {
				at.next++
				next.places = append(next.places, at)
			}
			continue
		}
		offset := slices.Index(s.rules[at.next:], rule)
		blocked := derives && !state.partial && (at.finality == final && !rule.partial || at.finality == nonFinal && rule.partial)
		if offset < 0 || blocked || at.phase == afterTemplate && !s.unordered {
			continue
		}
		if at.phase = amongRules; !s.unordered {
			at.next += offset
		}
		if derives && !rule.partial {
			at.finality = unset
		}
		next.places = append(next.places, at)
	}
	return p.closure(next)
}

func (p *projection) isComplete(state controlState) bool {
	return state.places[len(state.places)-1].stratum == len(p.strata)
}
