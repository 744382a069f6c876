package features

import (
	"fmt"
	"slices"

	"morphshim/xample/projector/matcher"
	"morphshim/xample/projector/register"
	"morphshim/xample/projector/steps"
)

// stem is the stem as a pattern sees it once the word has had some changes. A host's spelling is already
// that of the finished word, so each level has a register of its own.
type stem struct {
	pattern *steps.Pattern
	level   int
	change  *steps.Change // whose pattern it is
}

type trackedStem struct {
	stem
	effect *register.Of[matcher.Effect]
}

// The change that a word's hosts have promised for a level is one of these, or its number plus 1.
const (
	noChange = 0
	applied  = -1
)

func (p planner) changes() *register.Of[int] { return register.Named[int](p.machine, "changes") }

func (p planner) promisedChange(c *steps.Change) *register.Of[int] {
	return register.Named[int](p.machine, fmt.Sprint("change ", c.Level+1))
}

// levels is the range of how many changes a word can have had when it takes a step.
func (p planner) levels(s *steps.Step) (least, most int) {
	if s.Applies != nil {
		return s.Applies.Level, s.Applies.Level
	}
	return 0, p.ChangesBefore[s.Rule()]
}

func (p planner) trackStems() (tracked []*trackedStem) {
	track := func(s stem) {
		if s.pattern != nil && !slices.ContainsFunc(tracked, func(t *trackedStem) bool { return t.stem == s }) {
			r := register.New(p.machine, "stem "+s.pattern.Element.ID, s.pattern.Element, s.pattern.Effect(nil, nil))
			tracked = append(tracked, &trackedStem{s, r.Labelled(func(matcher.Effect) string { return "stem" })})
		}
	}
	for _, s := range p.All {
		for _, g := range s.Guards {
			for level, most := p.levels(s); level <= most; level++ {
				track(stem{g.Pattern, level, nil})
			}
		}
	}
	for _, c := range p.Changes {
		track(stem{c.Pattern, c.Level, c})
	}
	return tracked
}

// seeEnding lets a check read where the stem ends in its pattern, or NoPart if it does not match.
func (p planner) seeEnding(s stem) func(register.State) int {
	t := p.stems[slices.IndexFunc(p.stems, func(t *trackedStem) bool { return t.stem == s })]
	return register.View(t.effect, func(e matcher.Effect) int {
		if s.change != nil {
			return s.change.Ending(s.pattern.End(e))
		}
		return s.pattern.End(e)
	})
}

func (p planner) guard(s *steps.Step, g steps.Guard) action {
	least, most := p.levels(s)
	matches := func(register.State) bool { return true }
	if g.Pattern != nil {
		endings, changes := map[int]func(register.State) int{}, p.changes().Seen()
		for level := least; level <= most; level++ {
			endings[level] = p.seeEnding(stem{g.Pattern, level, nil})
		}
		matches = func(state register.State) bool {
			if least == most {
				return endings[most](state) != matcher.NoPart
			}
			return endings[min(changes(state), most)](state) != matcher.NoPart
		}
	}
	tags := slices.Concat(g.Subrule.RequiredTags, g.Subrule.ExcludedTags)
	return p.checkTags(fmt.Sprint(g.Fits, least, most, g.Subrule.StemConditions()), tags, func(state register.State, has func(string) bool) bool {
		return g.Fits == (p.TagGroups.Allow(g.Subrule.RequiredTags, g.Subrule.ExcludedTags, has) && matches(state))
	})
}

// changeActions tie hosts to their marker, which checks that they are the right ones.
func (p planner) changeActions(s *steps.Step) (actions []action) {
	if c := s.Applies; c != nil {
		ending := p.seeEnding(stem{c.Pattern, c.Level, c})
		actions = append(actions,
			register.Replace(p.changes(), c.Level+1, c.Level),
			register.Replace(p.promisedChange(c), applied, noChange, c.Number+1),
			p.machine.Check(fmt.Sprint("change ", c.Number, s.Ending), func(state register.State) bool { return ending(state) == s.Ending }))
	}
	for _, t := range s.Originals {
		actions = append(actions, register.Replace(p.promisedChange(t.Change), t.Change.Number+1, noChange, t.Change.Number+1))
	}
	return actions
}

// stemActions add the step's nodes to each stem.
func (p planner) stemActions(s *steps.Step) (actions []action) {
	for _, t := range p.stems {
		if t.change != nil && !s.CanBeIn(t.change, p.Order) {
			continue
		}
		left, right := t.pattern.Effect(s.At(steps.Left, t.level, t.change)), t.pattern.Effect(s.At(steps.Right, t.level, t.change))
		actions = append(actions, t.effect.Update(string(left+right), func(e matcher.Effect) (matcher.Effect, bool) {
			return left.Then(e).Then(right), true
		}))
	}
	return actions
}
