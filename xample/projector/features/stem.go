package features

import (
	"fmt"
	"slices"

	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/matcher"
	"morphshim/xample/projector/register"
	"morphshim/xample/projector/steps"
)

// stemEffect has two effects of the stem on a pattern: as it is now, and as it will be once the infix that
// one of its pieces already carries has been applied.
type stemEffect struct{ now, later matcher.Effect }

func (p planner) trackPatterns() map[*steps.Pattern]*register.Of[stemEffect] {
	registers := map[*steps.Pattern]*register.Of[stemEffect]{}
	for _, pattern := range p.Patterns {
		empty := pattern.Effect(nil)
		r := register.New(p.machine, "stem "+pattern.Element.Attr("id"), pattern.Element, stemEffect{empty, empty})
		registers[pattern] = r.Labelled(func(stemEffect) string { return "stem" })
		if pattern.Infix == nil {
			p.matches(r, pattern)
		}
	}
	return registers
}

func (planner) matches(r *register.Of[stemEffect], pattern *steps.Pattern) func(register.State) bool {
	return register.View(r, func(e stemEffect) bool { return pattern.Accepts(e.now) })
}

func (p planner) guard(g steps.Guard) action {
	matches := func(register.State) bool { return true }
	if g.Pattern != nil {
		matches = p.matches(p.patterns[g.Pattern], g.Pattern)
	}
	tags := slices.Concat(g.Subrule.RequiredTags, g.Subrule.ExcludedTags)
	return p.checkTags(fmt.Sprint(g.Fits, g.Subrule.StemConditions()), tags, func(s register.State, has func(string) bool) bool {
		return g.Fits == (p.TagGroups.Allow(g.Subrule, has) && matches(s))
	})
}

func (p planner) patternActions(s *steps.Step) (actions []action) {
	for _, pattern := range p.Patterns {
		r := p.patterns[pattern]
		if s.IsMarker() {
			isOwn := pattern.Infix == s.Allomorph
			actions = append(actions, r.Update(fmt.Sprint("infix ", isOwn), func(e stemEffect) (stemEffect, bool) {
				return stemEffect{e.later, e.later}, !isOwn || pattern.Accepts(e.now)
			}))
			continue
		}
		left, right := effectOf(pattern, s.Left), effectOf(pattern, s.Right)
		actions = append(actions, r.Update(fmt.Sprint(left, right), func(e stemEffect) (stemEffect, bool) {
			return stemEffect{matcher.Compose(left.now, e.now, right.now), matcher.Compose(left.later, e.later, right.later)}, true
		}))
	}
	return actions
}

func effectOf(pattern *steps.Pattern, pieces []steps.Piece) stemEffect {
	var bare, marked grammar.Form
	for _, piece := range pieces {
		if !piece.IsInfix {
			bare, marked = append(bare, piece.Form...), append(marked, piece.Form...)
		} else if piece.Allomorph == pattern.Infix {
			marked = append(marked, nil)
		}
	}
	if pattern.Infix != nil {
		return stemEffect{pattern.Effect(marked), pattern.Effect(nil)}
	}
	return stemEffect{pattern.Effect(bare), pattern.Effect(steps.FormOf(pieces))}
}

func (p planner) infix() *register.Of[string] { return register.Named[string](p.machine, "infix") }

// infixActions tie a host to its marker.
func (p planner) infixActions(s *steps.Step) []action {
	if s.Infix == nil {
		return nil
	}
	name := fmt.Sprint(s.Infix.Allomorph.ID, " as ", s.Infix.Number)
	if s.IsMarker() {
		return []action{register.Replace(p.infix(), "applied", name)}
	}
	return []action{register.Replace(p.infix(), name, "")}
}
