package features

import (
	"fmt"
	"slices"

	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/register"
	"morphshim/xample/projector/steps"
)

// promise is what the steps so far need a fact to be.
type promise string

const (
	open promise = ""
	yes  promise = "yes"
	no   promise = "no"
)

var promiseThat = map[bool]promise{true: yes, false: no}

// trackedFact is how the word grammar decides a fact.
type trackedFact struct {
	promised *register.Of[promise]
	holds    func(register.State) bool
	morphs   *register.Of[[]morph] // as much of the word's list of morphs as a co-occurrence rule can see
}

// morph is an item of that list.
type morph struct {
	name string // equal for a morph that HermitCrab lists only once
	id   string // as the rule knows it
}

func (m morph) String() string { return m.name }

// bystander stands for one or more morphs that the rule does not name.
var bystander = morph{name: "?"}

func (p planner) trackFacts() map[*steps.Fact]*trackedFact {
	tracked := map[*steps.Fact]*trackedFact{}
	for _, fact := range p.Facts {
		t := &trackedFact{promised: register.New(p.machine, fmt.Sprint("promise for line ", fact.Element.Line), fact.Element, open)}
		switch rule := fact.CoOccurrence; {
		case rule != nil:
			key := rule.IDOf(fact.User)
			t.morphs = register.New(p.machine, "morphs around "+key, fact.Element, []morph{})
			t.holds = register.View(t.morphs, func(word []morph) bool { return rule.IsMet(key, idsOf(word)) })
		case fact.Obligatory != "":
			paths := slices.DeleteFunc(p.Features.Paths(), func(path grammar.Path) bool { return !path.Passes(fact.Obligatory) })
			valueAt := p.seeFeatures(paths)
			t.holds = func(s register.State) bool {
				return slices.ContainsFunc(paths, func(path grammar.Path) bool { return valueAt(s, path) != nil })
			}
		default:
			inOwn, inForeign := p.inAny(fact.Regions), p.inAny(fact.Foreign)
			t.holds = func(s register.State) bool { return (fact.Regions == nil || inOwn(s)) && !inForeign(s) }
		}
		tracked[fact] = t
	}
	return tracked
}

// inAny checks that the word's features are within one of the regions.
func (p planner) inAny(regions []grammar.Features) func(register.State) bool {
	var paths []grammar.Path
	for _, region := range regions {
		paths = append(paths, region.Paths()...)
	}
	valueAt := p.seeFeatures(paths)
	return func(s register.State) bool {
		return slices.ContainsFunc(regions, func(region grammar.Features) bool {
			return !slices.ContainsFunc(region.Paths(), func(path grammar.Path) bool { return !region[path].Subsumes(valueAt(s, path)) })
		})
	}
}

func (t *trackedFact) keptPromise() func(register.State) bool {
	promised := t.promised.Seen()
	return func(s register.State) bool { return promised(s) == open || promised(s) == promiseThat[t.holds(s)] }
}

// factActions record the step's morphs, and then its promises.
func (p planner) factActions(s *steps.Step) (actions []action) {
	for _, fact := range p.Facts {
		if fact.CoOccurrence == nil {
			continue
		}
		listed := map[*grammar.Allomorph]bool{}
		left, right := p.morphsOf(fact, s.Pieces[steps.Left], listed), p.morphsOf(fact, s.Pieces[steps.Right], listed)
		if len(left)+len(right) == 0 {
			continue
		}
		actions = append(actions, p.facts[fact].morphs.Update(fmt.Sprint(left, right), func(stem []morph) (word []morph, ok bool) {
			for _, m := range slices.Concat(left, stem, right) {
				if m == bystander || !slices.Contains(word, m) {
					word = append(word, m)
				}
			}
			return slices.Compact(word), true
		}))
	}
	for _, pr := range s.Promises {
		if pr.Fact != steps.NotAlone {
			actions = append(actions, register.Replace(p.facts[pr.Fact].promised, promiseThat[pr.Holds], open, promiseThat[pr.Holds]))
		}
	}
	return actions
}

// morphsOf is what a co-occurrence rule sees of some pieces. HermitCrab lists an allomorph only at its first
// piece, so one that can occur in two steps must be known again even where the rule does not name it.
func (p planner) morphsOf(fact *steps.Fact, pieces []steps.Piece, listed map[*grammar.Allomorph]bool) (morphs []morph) {
	rule := fact.CoOccurrence
	for _, piece := range pieces {
		a := piece.Allomorph
		if a == nil || listed[a] {
			continue
		}
		listed[a] = true
		named, repeats := rule.Names(fact.User, a), a.IsChange || p.Before(a.Owner, a.Owner)
		switch {
		case named && rule.OfMorpheme && !repeats && (a.Owner.Kind != grammar.Root || p.MostRoots() == 1):
			morphs = append(morphs, morph{a.Owner.ID, a.Owner.ID})
		case named, rule.IsAdjacent() && repeats:
			morphs = append(morphs, morph{a.ID, rule.IDOf(a)})
		case rule.IsAdjacent():
			morphs = append(morphs, bystander)
		}
	}
	return morphs
}

func idsOf(word []morph) (ids []string) {
	for _, m := range word {
		ids = append(ids, m.id)
	}
	return ids
}
