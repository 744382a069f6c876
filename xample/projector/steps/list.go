package steps

import (
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/matcher"
	"morphshim/xample/projector/order"
	"morphshim/xample/projector/refusal"
)

type lister struct {
	*grammar.Grammar
	*order.Order
	*Steps
	refused     refusal.List
	facts       map[string]*Fact
	patterns    map[string]*Pattern // by identity; nil if every stem matches
	copies      map[copyKey]*Copy
	formNumbers map[string]int
}

// List is the pass.
func List(g *grammar.Grammar, o *order.Order) (*Steps, error) {
	l := lister{
		Grammar: g, Order: o, Steps: &Steps{}, refused: refusal.List{},
		facts: map[string]*Fact{}, patterns: map[string]*Pattern{}, copies: map[copyKey]*Copy{}, formNumbers: map[string]int{},
	}
	for _, m := range slices.Concat(g.Roots, o.Used) {
		for _, a := range m.Allomorphs {
			l.add(a)
		}
	}
	l.listChanges()
	if len(l.refused) > 0 {
		return nil, l.refused
	}
	l.All = l.splitByPreviousSide(slices.DeleteFunc(l.All, func(s *Step) bool { return !FormOf(slices.Concat(s.Pieces[:]...)).IsSpellable() }))
	return l.Steps, nil
}

func (l lister) add(a *grammar.Allomorph) {
	if a.Owner.Kind == grammar.Compounding {
		l.All = append(l.All, l.compoundSteps(a)...)
		return
	}
	variants := l.variants(a)
	if a.IsChange && len(variants) > 0 {
		l.addChanges(l.newRewrite(a), variants)
		return
	}
	for _, v := range variants {
		s, own := Step{Allomorph: a, Variant: v}, Piece{Allomorph: a, Form: a.Form, Rivals: v.Rivals}
		switch {
		case a.IsZero():
			l.All = append(l.All, l.zeroSteps(s)...)
		case s.IsRoot():
			s.Pieces[Right] = []Piece{own}
			l.All = append(l.All, &s)
		default:
			s.Pieces = piecesOf(a, own, own)
			l.All = append(l.All, &s)
		}
	}
}

// piecesOf makes each inserted form a piece like own.
func piecesOf(a *grammar.Allomorph, own, nonHead Piece) (pieces BySide[[]Piece]) {
	edges := BySide[[]grammar.Output]{Left: a.Left, Right: a.Right}
	for side, outputs := range edges {
		for _, o := range outputs {
			own.Form = o.Form
			if o.Part == grammar.NonHeadRoot {
				pieces[side] = append(pieces[side], nonHead)
			} else {
				pieces[side] = append(pieces[side], own)
			}
		}
	}
	return pieces
}

func (l lister) newPattern(at *hcxml.Element, parts [][]grammar.Item, choice matcher.Choice, canonical func(matcher.Label) matcher.Label) *Pattern {
	m, ok := matcher.New(l.Nodes, parts, choice, canonical)
	if !ok {
		l.refused.Add(at, "its pattern needs over %d states", matcher.MaxStates)
	}
	return &Pattern{m, at}
}

// pattern returns nil if every stem matches.
func (l lister) pattern(at *hcxml.Element, source grammar.Pattern) *Pattern {
	p, known := l.patterns[source.Identity]
	if !known {
		p = l.newPattern(at, [][]grammar.Item{source.Items}, matcher.Greedy, func(matcher.Label) matcher.Label { return matcher.Label{} })
		if !slices.Contains(p.Ends(l.Nodes, matcher.Label{}), matcher.NoPart) {
			p = nil
		}
		l.patterns[source.Identity] = p
	}
	return p
}

// matches is for a whole stem.
func (p *Pattern) matches(f grammar.Form) bool {
	return p == nil || p.End(p.Effect(f, matcher.Unlabelled)) != matcher.NoPart
}

// compoundSteps adds each fitting root of the rule's stratum as if it were an affix of the head.
func (l lister) compoundSteps(subrule *grammar.Allomorph) (steps []*Step) {
	rule := subrule.Owner
	var nonHeads []*Pattern
	var guards []Guard // the first subrule that fits both stems is the only one
	for _, candidate := range subrule.WithEarlier() {
		nonHeads = append(nonHeads, l.pattern(candidate.Element, candidate.NonHead))
		guards = append(guards, l.fits(candidate, candidate == subrule))
	}
	for _, root := range rule.Stratum.Roots {
		hasTag := slices.ContainsFunc(rule.NonHeadTags, func(tag string) bool { return slices.Contains(root.Tags, tag) })
		if len(rule.NonHeadTags) > 0 && !hasTag || !rule.NonHead.Unifies(root.Output) {
			continue
		}
		for _, a := range root.Allomorphs {
			if !nonHeads[len(nonHeads)-1].matches(a.Form) {
				continue
			}
			for _, v := range l.variants(a) {
				for i, m := range nonHeads {
					if m.matches(a.Form) {
						v = v.guarded(guards[i])
					}
				}
				v = v.promisingAll(l.obligatory(rule))
				link, nonHead := Piece{}, Piece{Allomorph: a, Form: a.Form, Rivals: v.Rivals}
				steps = append(steps, &Step{
					Allomorph: subrule, Variant: v, NonHead: a, Pieces: piecesOf(subrule, link, nonHead),
				})
			}
		}
	}
	return steps
}

// splitByPreviousSide doubles the steps whose order with a step on the other side is free. HermitCrab counts
// each order as an analysis, and XAmple would merge them unless they used different entries.
func (l lister) splitByPreviousSide(steps []*Step) (recorded []*Step) {
	type sidedRule struct {
		rule *grammar.Morpheme
		side Side
	}
	present, free := map[sidedRule]bool{}, map[sidedRule]bool{}
	for _, s := range steps {
		if s.Side() != Neither && s.Spells == nil {
			present[sidedRule{s.Rule(), s.Side()}] = true
		}
	}
	for a := range present {
		for b := range present {
			free[a] = free[a] || a.side != b.side && l.Before(a.rule, b.rule) && l.Before(b.rule, a.rule)
		}
	}
	for _, s := range steps {
		recorded = append(recorded, s)
		if free[sidedRule{s.Rule(), s.Side()}] && s.Spells == nil {
			other := *s
			s.Follows, other.Follows = SameSide, OtherSide
			recorded = append(recorded, &other)
		}
	}
	return recorded
}
