package projector

import "slices"

// An affix with no segment or boundary has no place in a word. A signature lists it just before the next
// affix applied, or last if there is none. So a zero is a suffix or, before a prefix, an early prefix.

func (p *projection) zeroSteps(a *allomorph, v variant) []*step {
	own := []piece{{allomorph: a}}
	steps := []*step{{allomorph: a, variant: v, right: own}}
	if slices.ContainsFunc(p.control.used, func(next *morpheme) bool {
		return p.control.before(a.owner, next) && next.has(func(a *allomorph) bool { return a.sideOfZeros() == "left" })
	}) {
		steps = append(steps, &step{allomorph: a, variant: v, left: own, listedEarly: true})
	}
	return steps
}

// sideOfZeros is where the zero affixes applied just before this one are listed. For a circumfix that
// is its longer half.
func (a *allomorph) sideOfZeros() string {
	if a.owner.kind != compoundingRule && a.left != nil && len(formOf(a.left)) >= len(formOf(a.right)) {
		return "left"
	}
	return "right"
}

// placeZeros makes zeros take the side of the step after them.
func (p *projection) placeZeros(s *step) action {
	pending := p.machine.named(zeroRegister)
	if s.allomorph.isZero() {
		return pending.replace(s.side(), "", s.side())
	}
	return pending.replace("", "", s.allomorph.sideOfZeros())
}

func (p *projection) checkZero(a *allomorph) {
	earlier := a.owner.allomorphs[:slices.Index(a.owner.allomorphs, a)+1]
	if slices.ContainsFunc(earlier, func(a *allomorph) bool { return len(a.environments) > 0 }) {
		p.refuse(a.element, "an affix with no segment or boundary has no place at which to check environments; give it a null boundary such as ^0")
	}
	// HermitCrab's generator builds no such word, so nothing says what the grammar means by it.
	for _, next := range p.control.used {
		isFollowed := func(later *morpheme) bool { return p.control.before(next, later) }
		if p.control.justBefore(a.owner, next) && next.has((*allomorph).isZero) && slices.ContainsFunc(p.control.used, isFollowed) {
			p.refuse(a.element, "it and %s have no segment or boundary, and a further rule can follow the two; give one a null boundary such as ^0", next.id)
		}
	}
}
