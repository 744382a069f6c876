package projector

import "slices"

// HermitCrab has nowhere to mark an affix with no segment or boundary. It lists one just before the next
// affix applied, or last if there is none. So a zero is a suffix or, before a prefix, an early prefix.

func (p *projection) zeroSteps(a *allomorph, v variant) []*step {
	own := []piece{{allomorph: a}}
	steps := []*step{{allomorph: a, variant: v, right: own}}
	if slices.ContainsFunc(p.control.used, func(next *morpheme) bool {
		return p.control.justBefore(a.owner, next) && next.has(func(a *allomorph) bool { return a.left != nil })
	}) {
		steps = append(steps, &step{allomorph: a, variant: v, left: own, listedEarly: true})
	}
	return steps
}

// placeZeros makes the step after a zero take the zero's side.
func (p *projection) placeZeros(s *step) action {
	if s.allomorph.isZero() {
		return p.machine.named(zeroRegister).replace(s.side(), "")
	}
	return p.machine.named(zeroRegister).replace("", "", s.side())
}

func endsInOneNode(a *allomorph) bool {
	if a.right != nil {
		last := a.right[len(a.right)-1]
		return len(last.form) == 1 && last.allomorph != nil
	}
	return a.owner.kind == rootEntry && len(a.form) == 1
}

func (p *projection) checkZero(a *allomorph) {
	const fix = "; give it a null boundary such as ^0"
	earlier := a.owner.allomorphs[:slices.Index(a.owner.allomorphs, a)+1]
	if slices.ContainsFunc(earlier, func(a *allomorph) bool { return len(a.environments) > 0 }) {
		p.refuse(a.element, "an affix with no segment or boundary has no place at which to check environments"+fix)
	}
	for _, m := range slices.Concat(p.roots, p.control.used) {
		if (m.kind == rootEntry && m.stratum.depth <= a.owner.stratum.depth || p.control.before(m, a.owner)) && m.has(endsInOneNode) {
			p.refuse(a.element, "HermitCrab drops %s, which is one segment long, from the list when an affix with no segment or boundary follows"+fix, m.id)
			break
		}
	}
	for _, other := range p.control.used {
		unplaced := other.kind == compoundingRule || other.has(func(next *allomorph) bool { return next.isZero() || next.left != nil && next.right != nil })
		if unplaced && p.control.justBefore(a.owner, other) || other.has((*allomorph).isInfix) && (p.control.before(a.owner, other) || p.control.before(other, a.owner)) {
			p.refuse(a.element, "HermitCrab loses the place of an affix with no segment or boundary in a word with %s"+fix, other.id)
		}
	}
}
