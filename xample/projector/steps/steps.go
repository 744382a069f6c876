// Package steps is the fourth pass. It lists the steps by which a derivation can begin or grow: each root,
// and each way to use a subrule. It refuses only a grammar that is too large.
package steps

import (
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/matcher"
	"morphshim/xample/projector/order"
	"morphshim/xample/projector/refusal"
)

// Steps is the result of the pass.
type Steps struct {
	*order.Order
	All      []*Step
	Facts    []*Fact
	Patterns []*Pattern
	Infixes  int
}

// Step is one way to begin or extend a derivation.
type Step struct {
	Allomorph *grammar.Allomorph
	Variant
	Left, Right []Piece // each side is one dictionary entry; a root is on the right
	NonHead     *grammar.Allomorph
	Infix       *Infix // that its pieces carry or, with no pieces of its own, that it applies
	Turn        Turn
	ListedEarly bool // a zero affix that HermitCrab lists before its left neighbour
}

// Piece is a stretch of a word that one morph fills.
type Piece struct {
	Allomorph *grammar.Allomorph // nil for the linking segments of a compound
	Form      grammar.Form
	Rivals    []*grammar.Allomorph // earlier allomorphs, whose environments must not be met
	IsInfix   bool                 // inside the piece of another morph
}

// Pattern is a pattern that some stems match and others do not.
type Pattern struct {
	*matcher.Matcher
	Element *hcxml.Element
	Infix   *grammar.Allomorph // whose place it marks
}

// Side is where a step attaches.
type Side string

// A root or a circumfix is on neither side, as its order with other steps is plain.
const (
	Neither Side = ""
	Left    Side = "left"
	Right   Side = "right"
)

// Turn tells on which side the step before was, where the order of prefixes and suffixes is free.
type Turn int

// The turns.
const (
	Unrecorded Turn = iota
	SameSide
	OtherSide
)

// Rule is the step's rule or lexical entry.
func (s *Step) Rule() *grammar.Morpheme { return s.Allomorph.Owner }

// IsRoot reports whether the step begins a derivation.
func (s *Step) IsRoot() bool { return s.Rule().Kind == grammar.Root }

// Side is where it attaches.
func (s *Step) Side() Side {
	switch {
	case s.IsRoot() || s.Left != nil && s.Right != nil:
		return Neither
	case s.Left != nil:
		return Left
	}
	return Right
}

// FormOf joins the forms of some pieces.
func FormOf(pieces []Piece) (whole grammar.Form) {
	for _, piece := range pieces {
		whole = append(whole, piece.Form...)
	}
	return whole
}

type lister struct {
	*Steps
	refused  refusal.List
	facts    map[string]*Fact
	patterns map[string]*Pattern // by identity; nil if every stem matches
}

// List is the pass.
func List(o *order.Order) (*Steps, error) {
	l := lister{&Steps{Order: o}, refusal.List{}, map[string]*Fact{}, map[string]*Pattern{}}
	var steps []*Step
	var infixes []*Infix
	for _, m := range slices.Concat(o.Roots, o.Used) {
		for _, a := range m.Allomorphs {
			if m.Kind == grammar.Compounding {
				steps = append(steps, l.compoundSteps(a)...)
				continue
			}
			for _, v := range l.variants(a) {
				own := Piece{Allomorph: a, Form: a.Form, Rivals: v.Rivals}
				switch {
				case m.Kind == grammar.Root:
					steps = append(steps, &Step{Allomorph: a, Variant: v, Right: []Piece{own}})
				case a.IsInfix():
					infix := &Infix{a, v, len(infixes), l.infixPlace(a)}
					infixes, steps = append(infixes, infix), append(steps, l.infixSteps(infix)...)
				case a.IsZero():
					steps = append(steps, l.zeroSteps(a, v)...)
				default:
					steps = append(steps, &Step{Allomorph: a, Variant: v, Left: piecesOf(a.Left, own, own), Right: piecesOf(a.Right, own, own)})
				}
			}
		}
	}
	steps = slices.DeleteFunc(steps, func(s *Step) bool { return !FormOf(slices.Concat(s.Left, s.Right)).IsSpellable() })
	l.All, l.Infixes = l.recordTurns(append(steps, l.hostSteps(steps, infixes)...)), len(infixes)
	return l.Steps, l.refused.Err()
}

// piecesOf makes each inserted form a piece like own.
func piecesOf(outputs []grammar.Output, own, nonHead Piece) (pieces []Piece) {
	for _, o := range outputs {
		own.Form = o.Form
		if o.IsNonHead {
			pieces = append(pieces, nonHead)
		} else {
			pieces = append(pieces, own)
		}
	}
	return pieces
}

func (l lister) newMatcher(at *hcxml.Element, items []grammar.Item) *matcher.Matcher {
	m, ok := matcher.New(l.Nodes, items)
	if !ok {
		l.refused.Add(at, "its pattern needs over %d states", matcher.MaxStates)
	}
	return m
}

// pattern returns nil if every stem matches.
func (l lister) pattern(at *hcxml.Element, source grammar.Pattern) *Pattern {
	p, known := l.patterns[source.Identity]
	if known {
		return p
	}
	if m := l.newMatcher(at, source.Items); !m.AcceptsAll() {
		p = &Pattern{Matcher: m, Element: at}
		l.Patterns = append(l.Patterns, p)
	}
	l.patterns[source.Identity] = p
	return p
}

// compoundSteps adds each fitting root of the rule's stratum as if it were an affix of the head.
func (l lister) compoundSteps(subrule *grammar.Allomorph) (steps []*Step) {
	rule := subrule.Owner
	var nonHeads []*matcher.Matcher
	var guards []Guard // the first subrule that fits both stems is the only one
	for _, candidate := range subrule.WithEarlier() {
		nonHeads = append(nonHeads, l.newMatcher(candidate.Element, candidate.NonHead.Items))
		guards = append(guards, l.fits(candidate, candidate == subrule))
	}
	for _, root := range rule.Stratum.Roots {
		hasTag := slices.ContainsFunc(rule.NonHeadTags, func(tag string) bool { return slices.Contains(root.Tags, tag) })
		if len(rule.NonHeadTags) > 0 && !hasTag || !rule.NonHead.Unifies(root.Output) {
			continue
		}
		for _, a := range root.Allomorphs {
			if own := nonHeads[len(nonHeads)-1]; !own.Accepts(own.Effect(a.Form)) {
				continue
			}
			for _, v := range l.variants(a) {
				for i, m := range nonHeads {
					if m.Accepts(m.Effect(a.Form)) {
						v = v.guarded(guards[i])
					}
				}
				v = v.promisingAll(l.obligatory(rule))
				link, nonHead := Piece{}, Piece{Allomorph: a, Form: a.Form, Rivals: v.Rivals}
				steps = append(steps, &Step{
					Allomorph: subrule, Variant: v, NonHead: a, Left: piecesOf(subrule.Left, link, nonHead), Right: piecesOf(subrule.Right, link, nonHead),
				})
			}
		}
	}
	return steps
}

// zeroSteps are for an affix that has no place in a word. A signature lists it just before the next affix
// applied, or last if there is none. So it is a suffix or, before a prefix, an early prefix.
func (l lister) zeroSteps(a *grammar.Allomorph, v Variant) []*Step {
	own := []Piece{{Allomorph: a}}
	steps := []*Step{{Allomorph: a, Variant: v, Right: own}}
	if l.Any(func(next *grammar.Allomorph) bool { return l.Before(a.Owner, next.Owner) && SideOfZeros(next) == Left }) {
		steps = append(steps, &Step{Allomorph: a, Variant: v, Left: own, ListedEarly: true})
	}
	return steps
}

// SideOfZeros is where the zero affixes applied just before this one are listed. For a circumfix that
// is its longer half.
func SideOfZeros(a *grammar.Allomorph) Side {
	if a.Owner.Kind != grammar.Compounding && a.Left != nil && (a.Right == nil || len(a.Left[0].Form) >= len(a.Right[0].Form)) {
		return Left
	}
	return Right
}

// recordTurns doubles the steps whose order with a step on the other side is free. HermitCrab counts
// each order as an analysis, and XAmple would merge them unless they used different entries.
func (l lister) recordTurns(steps []*Step) (recorded []*Step) {
	type sidedRule struct {
		rule *grammar.Morpheme
		side Side
	}
	present, free := map[sidedRule]bool{}, map[sidedRule]bool{}
	for _, s := range steps {
		if s.Side() != Neither {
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
		if free[sidedRule{s.Rule(), s.Side()}] {
			turning := *s
			s.Turn, turning.Turn = SameSide, OtherSide
			recorded = append(recorded, &turning)
		}
	}
	return recorded
}
