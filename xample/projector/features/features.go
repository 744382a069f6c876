// Package features is the fifth pass. It plans the word grammar's features: what HermitCrab carries along a
// derivation becomes registers, and each step gets a program that checks and changes them. It refuses only
// a grammar that is too large.
package features

import (
	"fmt"
	"maps"
	"slices"

	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/order"
	"morphshim/xample/projector/register"
	"morphshim/xample/projector/steps"
)

// Plan is the result of the pass.
type Plan struct {
	Programs   map[*steps.Step]*register.Program // steps that do the same share one
	Final      *register.Program                 // makes a stem a word
	SpareRoots *register.Register                // the shim starts it from MaxRoots
}

type action = *register.Action

// planner has the registers that are not found by name.
type planner struct {
	*grammar.Grammar
	*order.Order
	*steps.Steps
	machine *register.Machine
	state   *register.Of[*order.State]
	stems   []*trackedStem
	facts   map[*steps.Fact]*trackedFact
}

// Of is the pass.
func Of(g *grammar.Grammar, o *order.Order, listed *steps.Steps) (*Plan, error) {
	p := planner{Grammar: g, Order: o, Steps: listed, machine: &register.Machine{}}
	p.state = register.New(p.machine, "state", nil, &order.State{Number: -1})
	p.state.Labelled(func(s *order.State) string { return fmt.Sprint(s.POS.Or(grammar.Symbols{"any"})) })
	p.stems, p.facts = p.trackStems(), p.trackFacts()
	for count := range p.MostRoots() {
		p.spareRoots().Preset(count)
	}

	plan := &Plan{Programs: map[*steps.Step]*register.Program{}, SpareRoots: p.spareRoots().Register}
	hasZero := slices.ContainsFunc(p.All, func(s *steps.Step) bool { return s.Allomorph.IsZero() })
	hasFamily := slices.ContainsFunc(p.Roots, func(m *grammar.Morpheme) bool { return len(m.Siblings) > 0 })
	var programs []*register.Program
	known := map[string]*register.Program{}
	for _, s := range p.All {
		actions := slices.Concat(p.morphemeActions(s), p.changeActions(s), p.stemActions(s), p.factActions(s))
		if hasZero && s.Spells == nil {
			actions = append(actions, p.placeZeros(s))
		}
		if hasFamily && s.Rule().Blockable && s.Spells == nil {
			actions = append(actions, p.notBlocked())
		}
		program := &register.Program{Element: s.Allomorph.Element, Actions: actions, IsRoot: s.IsRoot()}
		key := program.Key()
		if known[key] == nil {
			known[key], programs = program, append(programs, program)
		}
		plan.Programs[s] = known[key]
	}
	plan.Final = &register.Program{Element: g.Element, Actions: p.finalActions()}
	return plan, p.machine.Solve(append(programs, plan.Final), g.Element)
}

func (p planner) feature(path grammar.Path) *register.Of[grammar.Symbols] {
	return register.Named[grammar.Symbols](p.machine, string(path))
}

func (p planner) tag(id string) *register.Of[bool] { return register.Named[bool](p.machine, "has "+id) }
func (p planner) stemName() *register.Of[string] {
	return register.Named[string](p.machine, "stem name")
}
func (p planner) spareRoots() *register.Of[int] { return register.Named[int](p.machine, "spare roots") }
func (p planner) zeros() *register.Of[steps.ZeroPlace] {
	return register.Named[steps.ZeroPlace](p.machine, "zero affix")
}

// family has the features of the root's siblings.
func (p planner) family() *register.Of[[]grammar.Features] {
	return register.Named[[]grammar.Features](p.machine, "family").Labelled(func([]grammar.Features) string { return "family" })
}

// seeFeatures lets a check read the word's value at these paths. The part of speech is a part of the state.
func (p planner) seeFeatures(paths []grammar.Path) func(register.State, grammar.Path) grammar.Symbols {
	readers := map[grammar.Path]func(register.State) grammar.Symbols{}
	for _, path := range paths {
		if path == grammar.POS {
			readers[path] = register.View(p.state, func(s *order.State) grammar.Symbols { return s.POS })
		} else {
			readers[path] = p.feature(path).Seen()
		}
	}
	return func(s register.State, path grammar.Path) grammar.Symbols { return readers[path](s) }
}

// checkTags is a check that can ask whether the word has one of these tags.
func (p planner) checkTags(key string, tags []string, check func(s register.State, has func(string) bool) bool) action {
	readers := map[string]func(register.State) bool{}
	for _, tag := range tags {
		readers[tag] = p.tag(tag).Seen()
	}
	return p.machine.Check(key, func(s register.State) bool {
		return check(s, func(tag string) bool { return readers[tag](s) })
	})
}

func (p planner) morphemeActions(s *steps.Step) (actions []action) {
	if s.IsRoot() {
		return p.rootActions(s.Allomorph)
	}
	if s.Spells != nil { // its marker has applied the rule
		return nil
	}
	for _, guard := range s.Guards {
		actions = append(actions, p.guard(s, guard))
	}
	return slices.Concat(actions, p.requirements(s.Rule()), p.ruleActions(s.Allomorph), []action{p.noteSide(s)})
}

func (p planner) rootActions(a *grammar.Allomorph) []action {
	root := a.Owner
	actions := []action{p.state.Set(p.Start[root])}
	for _, path := range root.Output.Paths() {
		if path != grammar.POS {
			actions = append(actions, p.feature(path).Set(root.Output[path]))
		}
	}
	for _, tag := range root.Tags {
		actions = append(actions, p.tag(tag).Set(true))
	}
	if a.StemName != nil {
		actions = append(actions, p.stemName().Set(a.StemName.ID))
	}
	var siblings []grammar.Features
	for _, sibling := range root.Siblings {
		siblings = append(siblings, sibling.Output)
	}
	if siblings != nil {
		actions = append(actions, p.family().Set(siblings))
	}
	return actions
}

// requirements are those of a compounding or realizational rule alone.
func (p planner) requirements(rule *grammar.Morpheme) (actions []action) {
	if tags := rule.HeadTags; len(tags) > 0 {
		hasOne := func(_ register.State, has func(string) bool) bool { return slices.ContainsFunc(tags, has) }
		actions = append(actions, p.checkTags(fmt.Sprint("any of ", tags), tags, hasOne))
	}
	if paths := rule.Realizes.Paths(); len(paths) > 0 {
		valueAt := p.seeFeatures(paths)
		actions = append(actions, p.machine.Check(fmt.Sprint("not yet realized ", paths), func(s register.State) bool {
			return slices.ContainsFunc(paths, func(path grammar.Path) bool { return valueAt(s, path) == nil })
		}))
		for _, path := range paths {
			actions = append(actions, unifyThenSet(p.feature("realized "+path), rule.Realizes[path], nil))
		}
	}
	return actions
}

func (p planner) ruleActions(a *grammar.Allomorph) []action {
	rule := a.Owner
	actions := []action{p.state.Update("apply "+rule.ID, func(s *order.State) (*order.State, bool) { return s.Next[rule], s.Next[rule] != nil })}
	for _, path := range p.Features.Paths() {
		if output := rule.Output[path].Or(rule.Realizes[path]); path != grammar.POS && rule.Required[path].Or(output) != nil {
			actions = append(actions, unifyThenSet(p.feature(path), rule.Required[path], output))
		}
	}
	changes := map[string]bool{}
	p.TagGroups.Give(a.OutputTags, changes)
	p.TagGroups.Give(rule.Tags, changes)
	for _, tag := range slices.Sorted(maps.Keys(changes)) {
		actions = append(actions, p.tag(tag).Set(changes[tag]))
	}
	if rule.StemName != nil {
		actions = append(actions, register.Require(p.stemName(), rule.StemName.ID))
	}
	if p.CanCycle(rule) && !IsCountedByTest(p.Order, rule) {
		actions = append(actions, register.Count(register.Named[int](p.machine, "uses of "+rule.ID), +1, rule.Applications))
	}
	if rule.Kind == grammar.Compounding {
		p.spareRoots().Seen() // so that each count keeps its name, for the shim
		actions = append(actions, register.Count(p.spareRoots(), -1, p.MostRoots()))
	}
	return actions
}

// IsCountedByTest is for a rule that XAmple's own tests keep to one use, which prunes its search early.
func IsCountedByTest(o *order.Order, rule *grammar.Morpheme) bool {
	return o.CanCycle(rule) && rule.Applications == 1 && rule.Kind != grammar.Compounding
}

func unifyThenSet(r *register.Of[grammar.Symbols], required, output grammar.Symbols) action {
	return r.Update(fmt.Sprint(required, " then ", output), func(value grammar.Symbols) (grammar.Symbols, bool) {
		unified, ok := value.Unify(required)
		return output.Or(unified), ok
	})
}

// noteSide keeps each derivation to one choice of entries.
func (p planner) noteSide(s *steps.Step) action {
	last, side := register.Named[steps.Side](p.machine, "last side"), s.Side()
	switch s.Follows {
	case steps.SameSide:
		return register.Replace(last, side, side, steps.Neither)
	case steps.OtherSide:
		other := steps.BySide[steps.Side]{steps.Left: steps.Right, steps.Right: steps.Left}[side]
		return register.Replace(last, side, other)
	}
	return last.Set(side)
}

// placeZeros makes zero affixes take the place that the step after them gives them.
func (p planner) placeZeros(s *steps.Step) action {
	var none steps.ZeroPlace
	if s.Allomorph.IsZero() {
		return register.Replace(p.zeros(), s.Place, none, s.Place)
	}
	return register.Replace(p.zeros(), none, none, steps.PlaceOfZeros(s.Allomorph))
}

// notBlocked rejects a word whose features an irregular sibling of its root already has.
func (p planner) notBlocked() action {
	paths := p.Features.Paths()
	siblings, valueAt := p.family().Seen(), p.seeFeatures(paths)
	return p.machine.Check("not blocked", func(s register.State) bool {
		blocks := func(sibling grammar.Features) bool {
			return !slices.ContainsFunc(paths, func(path grammar.Path) bool {
				return valueAt(s, path) != nil && !valueAt(s, path).Subsumes(sibling[path])
			})
		}
		return !slices.ContainsFunc(siblings(s), blocks)
	})
}

func (p planner) finalActions() []action {
	actions := []action{
		p.state.Update("end", func(s *order.State) (*order.State, bool) { return s, s.Complete }),
		register.Require(p.zeros(), steps.ZeroPlace{}, steps.ZeroPlace{Side: steps.Right}),
	}
	for _, c := range p.Changes {
		if isSettled := register.Require(p.promisedChange(c), noChange, applied); !slices.Contains(actions, isSettled) {
			actions = append(actions, isSettled)
		}
	}
	for _, path := range p.Features.Paths() {
		if slices.ContainsFunc(p.Used, func(rule *grammar.Morpheme) bool { return rule.Realizes[path] != nil }) {
			realized, final := p.feature("realized "+path).Seen(), p.feature(path).Seen()
			actions = append(actions, p.machine.Check(fmt.Sprint("still realized ", path), func(s register.State) bool {
				_, ok := realized(s).Unify(final(s))
				return ok
			}))
		}
	}
	for i, fact := range p.Facts {
		actions = append(actions, p.machine.Check(fmt.Sprint("fact ", i), p.facts[fact].keptPromise()))
	}
	return actions
}
