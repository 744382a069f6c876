package order

import (
	"cmp"
	"fmt"
	"slices"

	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/refusal"
)

// State is a state of the deterministic automaton.
type State struct {
	Number   int
	Next     map[*grammar.Morpheme]*State
	Complete bool // the word may end here
	progress
	later map[*grammar.Morpheme]bool // the rules that can still apply, once that is known
}

func (s *State) String() string { return fmt.Sprint("state ", s.Number) }

// progress is what decides which rules a word can still take.
type progress struct {
	POS                  grammar.Symbols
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

// allows lets only a partial rule follow a final template, and only another rule a non-final one.
func (f finality) allows(rule *grammar.Morpheme) bool {
	if rule.Partial {
		return f != nonFinal
	}
	return f != final
}

const maxStates = 20_000

// Of is the pass.
func Of(g *grammar.Grammar) (*Order, error) {
	o := &Order{Start: map[*grammar.Morpheme]*State{}}
	known := map[string]*State{}
	stateOf := func(p progress) *State {
		given := fmt.Sprint(p)
		if known[given] == nil {
			p = p.closure(g.Strata)
			closed := fmt.Sprint(p)
			if known[closed] == nil {
				complete := p.places[len(p.places)-1].stratum == len(g.Strata)
				known[closed] = &State{Number: len(o.States), Next: map[*grammar.Morpheme]*State{}, Complete: complete, progress: p}
				o.States = append(o.States, known[closed])
			}
			known[given] = known[closed]
		}
		return known[given]
	}
	for _, root := range g.Roots {
		o.Start[root] = stateOf(progress{
			POS: root.Output[grammar.POS], partialRoot: root.Partial, partial: root.Partial, places: []place{{stratum: root.Stratum.Depth}},
		})
	}
	for at := 0; at < len(o.States); at++ {
		if at == maxStates {
			refused := refusal.List{}
			refused.Add(g.Element, "the order of rules needs over %d states", maxStates)
			return nil, refused
		}
		for _, rule := range g.Rules {
			if next := o.States[at].apply(rule); len(next.places) > 0 {
				o.States[at].Next[rule] = stateOf(next)
			}
		}
	}
	o.relateRules(g.Rules)
	o.rankRules()
	return o, nil
}

// closure adds the places that a word reaches without a rule.
func (p progress) closure(strata []*grammar.Stratum) progress {
	add := func(next place) {
		if !slices.Contains(p.places, next) {
			p.places = append(p.places, next)
		}
	}
	for i := 0; i < len(p.places); i++ {
		at := p.places[i]
		if at.stratum == len(strata) {
			continue
		}
		switch templates := strata[at.stratum].Templates; {
		case at.phase == inTemplate && at.next < len(templates[at.template].Slots):
			if templates[at.template].Slots[at.next].Optional {
				at.next++
				add(at)
			}
		case at.phase == inTemplate && (p.partial || templates[at.template].Final):
			add(place{stratum: at.stratum, phase: afterTemplate, finality: final})
		case at.phase == inTemplate:
			add(place{stratum: at.stratum, phase: afterTemplate, finality: nonFinal})
		case at.finality == final:
			add(place{stratum: at.stratum + 1})
		case at.phase != afterTemplate:
			applicable := false
			for index, t := range templates {
				if _, fits := t.POS.Unify(p.POS); fits && !p.partialRoot {
					applicable = true
					add(place{stratum: at.stratum, phase: inTemplate, template: index})
				}
			}
			if p.partial || !applicable {
				add(place{stratum: at.stratum, phase: afterTemplate, finality: final})
			}
		}
	}
	slices.SortFunc(p.places, func(a, b place) int {
		return cmp.Or(a.stratum-b.stratum, int(a.phase-b.phase), a.template-b.template, a.next-b.next, int(a.finality-b.finality))
	})
	p.places = slices.Compact(p.places)
	return p
}

// apply leaves no places if the rule cannot apply.
func (p progress) apply(rule *grammar.Morpheme) progress {
	pos, fits := p.POS.Unify(rule.Required[grammar.POS])
	if !fits || rule.Applications == 0 {
		return progress{}
	}
	s := rule.Stratum
	derives := len(rule.Templates) == 0 && rule.Kind != grammar.Realizational // only such rules heed finality
	next := progress{POS: rule.Output[grammar.POS].Or(pos), partialRoot: p.partialRoot, partial: p.partial || derives && rule.Partial}
	for _, at := range p.places {
		if at.stratum != s.Depth {
			continue
		}
		if at.phase == inTemplate {
			if slots := s.Templates[at.template].Slots; at.next < len(slots) && slices.Contains(slots[at.next].Rules, rule) {
				at.next++
				next.places = append(next.places, at)
			}
			continue
		}
		offset := slices.Index(s.Rules[at.next:], rule)
		switch {
		case offset < 0:
			continue
		case at.phase == afterTemplate && !s.Unordered: // a linear stratum's rules all come before its template
			continue
		case derives && !p.partial && !at.finality.allows(rule):
			continue
		}
		at.phase = amongRules
		if !s.Unordered {
			at.next += offset
		}
		if derives && !rule.Partial {
			at.finality = unset
		}
		next.places = append(next.places, at)
	}
	return next
}
