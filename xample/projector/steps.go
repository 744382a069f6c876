package projector

import "slices"

// step is one way to begin or extend a derivation: a root, or one use of a subrule.
type step struct {
	allomorph   *allomorph
	variant     variant
	left, right []piece // each side is one dictionary entry; a root is on the right
	nonHead     *allomorph
	guest       *guest // an infix that its pieces carry or, with no pieces of its own, that it applies
	turns       *bool  // whether the step before was on the other side, where that needs recording
	listedEarly bool   // a zero affix that HermitCrab lists before its left neighbour

	actions []action
	start   map[*register]string // for a root
}

// guest is an infix's variant. Its segments are written into the entry of the morph that it splits,
// and an empty entry marks when it is applied.
type guest struct {
	allomorph *allomorph
	variant   variant
	number    int
	place     *matcher
}

func (s *step) rule() *morpheme     { return s.allomorph.owner }
func (s *step) isRoot() bool        { return s.rule().kind == rootEntry }
func (s *step) isInfixMarker() bool { return s.guest != nil && s.guest.allomorph == s.allomorph }
func (s *step) pieces() []piece     { return slices.Concat(s.left, s.right) }

// side is "left" or "right", and empty for a root or circumfix, whose order with others is plain.
func (s *step) side() string {
	switch {
	case s.isRoot() || s.left != nil && s.right != nil:
		return ""
	case s.left != nil:
		return "left"
	}
	return "right"
}

func (p *projection) planSteps() []*step {
	var steps []*step
	var guests []*guest
	for _, root := range p.roots {
		for _, a := range root.allomorphs {
			for _, v := range p.variants(a) {
				steps = append(steps, &step{allomorph: a, variant: v, right: []piece{{allomorph: a, form: a.form, rivals: v.rivals}}})
			}
		}
	}
	for _, rule := range p.control.used {
		for _, a := range rule.allomorphs {
			if rule.kind == compoundingRule {
				steps = append(steps, p.compoundSteps(a)...)
				continue
			}
			for _, v := range p.variants(a) {
				switch {
				case a.isInfix():
					g := &guest{a, v, len(guests), p.infixPlace(a)}
					guests, steps = append(guests, g), append(steps, p.infixSteps(g)...)
				case a.isZero():
					steps = append(steps, p.zeroSteps(a, v)...)
				default:
					steps = append(steps, &step{allomorph: a, variant: v, left: withRivals(a.left, v), right: withRivals(a.right, v)})
				}
			}
		}
	}
	p.guests = len(guests)
	steps = slices.DeleteFunc(steps, func(s *step) bool { return !formOf(s.pieces()).isSpellable() })
	return p.recordTurns(append(steps, p.hostSteps(steps, guests)...))
}

func withRivals(pieces []piece, v variant) []piece {
	pieces = slices.Clone(pieces)
	for i := range pieces {
		pieces[i].rivals = v.rivals
	}
	return pieces
}

// compoundSteps adds each fitting root of the rule's stratum as if it were an affix of the head.
func (p *projection) compoundSteps(subrule *allomorph) (steps []*step) {
	rule := subrule.owner
	subrules := rule.allomorphs[:slices.Index(rule.allomorphs, subrule)+1]
	var fits []*matcher
	var guards []action // the first subrule that fits both stems is the only one
	for _, candidate := range subrules {
		fits = append(fits, p.newMatcher(candidate.element, candidate.nonHeadStem))
		guards = append(guards, p.applies(candidate, candidate == subrule))
	}
	for _, root := range rule.stratum.roots {
		restricted := len(rule.nonHeadRestriction) > 0 && !slices.ContainsFunc(rule.nonHeadRestriction, func(id string) bool { return slices.Contains(root.ruleFeatures, id) })
		if restricted || !rule.nonHead.unifies(root.output) {
			continue
		}
		for _, a := range root.allomorphs {
			if own := fits[len(fits)-1]; !own.accepts(own.effect(a.form)) {
				continue
			}
			for _, v := range p.variants(a) {
				for i, m := range fits {
					if m.accepts(m.effect(a.form)) {
						v = v.guarded(guards[i])
					}
				}
				for _, id := range rule.obligatory {
					v, _ = v.promising(p.obligatoryAtom(rule, id), true)
				}
				fill := func(pieces []piece) []piece {
					pieces = slices.Clone(pieces)
					if at := slices.IndexFunc(pieces, func(piece piece) bool { return piece.isNonHead }); at >= 0 {
						pieces[at] = piece{allomorph: a, form: a.form, rivals: v.rivals}
					}
					return pieces
				}
				steps = append(steps, &step{allomorph: subrule, variant: v, nonHead: a, left: fill(subrule.left), right: fill(subrule.right)})
			}
		}
	}
	return steps
}

// recordTurns doubles the steps whose order with a step on the other side is free. HermitCrab counts
// each order as an analysis, and XAmple would merge them unless they used different entries.
func (p *projection) recordTurns(steps []*step) (recorded []*step) {
	type sidedRule struct {
		rule *morpheme
		side string
	}
	present := map[sidedRule]bool{}
	for _, s := range steps {
		if s.side() != "" {
			present[sidedRule{s.rule(), s.side()}] = true
		}
	}
	free := map[sidedRule]bool{}
	for a := range present {
		for b := range present {
			if a.side != b.side && p.control.before(a.rule, b.rule) && p.control.before(b.rule, a.rule) {
				free[a] = true
			}
		}
	}
	for _, s := range steps {
		if recorded = append(recorded, s); free[sidedRule{s.rule(), s.side()}] {
			turning := *s
			s.turns, turning.turns = new(false), new(true)
			recorded = append(recorded, &turning)
		}
	}
	return recorded
}
