package projector

import (
	"fmt"
	"slices"
)

// infixPlace is a matcher for stems that have the mark where the infix belongs.
func (p *projection) infixPlace(a *allomorph) *matcher {
	if known := slices.IndexFunc(p.matchers, func(m *matcher) bool { return m.infix == a }); known >= 0 {
		return p.matchers[known]
	}
	m := p.newMatcher(a.element, a.beforeInfix.then(pattern{[]item{markItem}, a.id}).then(a.afterInfix))
	if m.infix = a; m.hasTwoPlaces() {
		p.refuse(a.element, "its input parts can split one stem in two ways; tie the infix to one place")
	}
	p.matchers = append(p.matchers, m)
	return m
}

// infixSteps are the marker and, for a stem that has nothing after the place, a plain suffix.
func (p *projection) infixSteps(g *guest) []*step {
	a := g.allomorph
	steps := []*step{{allomorph: a, variant: g.variant, guest: g, right: []piece{{}}}}
	if a.afterInfix.isNullable() {
		wholeStem := &allomorph{element: a.element, subrule: subrule{stem: a.beforeInfix}}
		steps = append(steps, &step{
			allomorph: a, variant: g.variant.guarded(p.applies(wholeStem, true)),
			right: []piece{{allomorph: a, form: a.form, rivals: g.variant.rivals}},
		})
	}
	return steps
}

// hostSteps repeats each step with each infix at each place where some stem could take it. An infix
// stands after any boundaries, so its host is the morph that has the next segment.
func (p *projection) hostSteps(steps []*step, guests []*guest) (hosts []*step) {
	for _, g := range guests {
		if !g.allomorph.form.isSpellable() {
			continue
		}
		for _, s := range steps {
			if s.guest != nil || !s.isRoot() && !p.control.before(s.rule(), g.allomorph.owner) {
				continue
			}
			for _, pieces := range g.splits(s.left) {
				host := *s
				host.left, host.guest = pieces, g
				hosts = append(hosts, &host)
			}
			for _, pieces := range g.splits(s.right) {
				host := *s
				host.right, host.guest = pieces, g
				hosts = append(hosts, &host)
			}
		}
	}
	return hosts
}

func (g *guest) splits(pieces []piece) (splits [][]piece) {
	infix := piece{allomorph: g.allomorph, form: g.allomorph.form, rivals: g.variant.rivals, isGuest: true}
	for i, host := range pieces {
		for at, n := range host.form {
			marked := slices.Concat(formOf(pieces[:i]), host.form[:at], form{nil}, host.form[at:], formOf(pieces[i+1:]))
			if n.IsBoundary || !g.place.canMark(g.place.effect(marked)) {
				continue
			}
			before, after := host, host
			before.form, after.form = host.form[:at], host.form[at:]
			split := []piece{before, infix, after}
			if at == 0 {
				split = split[1:]
			}
			splits = append(splits, slices.Concat(pieces[:i], split, pieces[i+1:]))
		}
	}
	return splits
}

// guestActions tie a host to its marker.
func (p *projection) guestActions(s *step) []action {
	if s.guest == nil {
		return nil
	}
	carried, name := p.machine.named(infixRegister), fmt.Sprint(s.guest.allomorph.id, " as ", s.guest.number)
	if s.isInfixMarker() {
		return []action{carried.replace("applied", name)}
	}
	return []action{carried.replace(name, "")}
}
