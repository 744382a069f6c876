package projector

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// atom is a fact about the finished word, other than its spelling, on which an allomorph depends.
type atom struct {
	key     string
	holds   check     // nil for hasCompany
	promise *register // what the steps so far need it to be: yes, no or nothing
}

// hasCompany is that the word has a second allomorph, which XAmple's own tests decide.
var hasCompany = &atom{key: "company"}

func (p *projection) atom(key string, at *hcxml.Element, build func() check) *atom {
	if known := slices.IndexFunc(p.atoms, func(a *atom) bool { return a.key == key }); known >= 0 {
		return p.atoms[known]
	}
	a := &atom{key, build(), p.machine.add(at, fmt.Sprint("promise for line ", at.Line), "")}
	a.promise.view = seeAll
	p.atoms = append(p.atoms, a)
	return a
}

// promise is the truth that a step needs an atom to have.
type promise struct {
	atom  *atom
	truth bool
}

func (pr promise) action() action {
	return pr.atom.promise.replace(yesNo(pr.truth), "", yesNo(pr.truth))
}

func (a *atom) finalCheck() action {
	return action{key: a.key, check: func(read func(*register) string) bool {
		promised := read(a.promise)
		return promised == "" || promised == yesNo(a.holds(read))
	}}
}

// wordHas checks that the word's features are within a feature set.
func (p *projection) wordHas(features featureSet) check {
	paths := features.paths()
	registers := p.seenFeatures(paths)
	return func(read func(*register) string) bool {
		for i, path := range paths {
			if !features[path].subsumes(symbols(read(registers[i]))) {
				return false
			}
		}
		return true
	}
}

// ownConstraints are the atoms that must hold for a to be right where user stands. They differ when
// HermitCrab asks whether an earlier allomorph should have been chosen.
func (p *projection) ownConstraints(a, user *allomorph) (atoms []*atom) {
	if a.bound {
		atoms = append(atoms, hasCompany)
	}
	if len(a.wordFeatures) > 0 {
		atoms = append(atoms, p.atom(fmt.Sprint(a.wordFeatures), a.element, func() check { return p.wordHas(a.wordFeatures) }))
	}
	if a.owner.has(func(a *allomorph) bool { return a.stemName != nil }) {
		atoms = append(atoms, p.stemNameAtom(a))
	}
	for _, rule := range a.coOccurrence {
		atoms = append(atoms, p.coOccurrenceAtom(rule, user))
	}
	return atoms
}

// stemNameAtom is that the word is in a region of the allomorph's stem name, and in no other region of
// its entry's stem names.
func (p *projection) stemNameAtom(a *allomorph) *atom {
	var own, foreign []featureSet
	if a.stemName != nil {
		own = a.stemName.regions
	}
	for _, other := range a.owner.allomorphs {
		if other.stemName == nil {
			continue
		}
		for _, region := range other.stemName.regions {
			if !slices.ContainsFunc(own, func(r featureSet) bool { return maps.Equal(r, region) }) {
				foreign = append(foreign, region)
			}
		}
	}
	return p.atom(fmt.Sprint("stem name", own, foreign), a.element, func() check {
		inAny := func(regions []featureSet) check {
			var checks []check
			for _, region := range regions {
				checks = append(checks, p.wordHas(region))
			}
			return func(read func(*register) string) bool {
				return slices.ContainsFunc(checks, func(c check) bool { return c(read) })
			}
		}
		inOwn, inForeign := inAny(own), inAny(foreign)
		return func(read func(*register) string) bool { return (own == nil || inOwn(read)) && !inForeign(read) }
	})
}

func (p *projection) obligatoryAtom(rule *morpheme, id string) *atom {
	return p.atom("obligatory "+id, rule.element, func() check {
		registers := p.seenFeatures(slices.DeleteFunc(p.features.used.paths(), func(path string) bool {
			return !slices.Contains(strings.Fields(path)[1:], id)
		}))
		return func(read func(*register) string) bool {
			return slices.ContainsFunc(registers, func(r *register) bool { return read(r) != "" })
		}
	})
}

// variant is one of the mutually exclusive ways in which an allomorph can be the right one.
type variant struct {
	guards   []action // on the stem
	promises []promise
	rivals   []*allomorph
}

const maxVariants = 64

// promising returns false if the variant has already promised the opposite.
func (v variant) promising(a *atom, truth bool) (variant, bool) {
	if at := slices.IndexFunc(v.promises, func(pr promise) bool { return pr.atom == a }); at >= 0 {
		return v, v.promises[at].truth == truth
	}
	v.promises = append(slices.Clip(v.promises), promise{a, truth})
	return v, true
}

func (v variant) guarded(guard action) variant {
	v.guards = append(slices.Clip(v.guards), guard)
	return v
}

// variants lists how an allomorph can win against the earlier ones of its morpheme.
func (p *projection) variants(a *allomorph) []variant {
	owner := a.owner
	var own variant
	for _, constraint := range p.ownConstraints(a, a) {
		own, _ = own.promising(constraint, true)
	}
	for _, rule := range owner.coOccurrence {
		own, _ = own.promising(p.coOccurrenceAtom(rule, a), true)
	}
	for _, id := range owner.obligatory {
		own, _ = own.promising(p.obligatoryAtom(owner, id), true)
	}
	if owner.kind != rootEntry {
		own = own.guarded(p.applies(a, true))
	}
	variants := []variant{own}
	index := slices.Index(owner.allomorphs, a)
	for i, earlier := range owner.allomorphs[:index] {
		if owner.fluctuatesWith(i, index) {
			continue
		}
		// HermitCrab tries no further subrule after one that applied without conditions.
		endsSearch := owner.kind != rootEntry && !owner.fluctuatesWith(i, i+1) && len(earlier.environments)+len(earlier.wordFeatures) == 0
		var next []variant
		for _, v := range variants {
			if owner.kind != rootEntry {
				if !p.alwaysApplies(earlier) && earlier.stemConditions() != a.stemConditions() {
					next = append(next, v.guarded(p.applies(earlier, false)))
				}
				v = v.guarded(p.applies(earlier, true))
			}
			if !endsSearch {
				next = append(next, p.beating(v, earlier, a)...)
			}
		}
		if variants = next; len(variants) > maxVariants {
			p.refuse(a.element, "it can win against the allomorphs before it in over %d ways", maxVariants)
			return nil
		}
	}
	return variants
}

// beating splits a variant by why an earlier allomorph loses: the first of its constraints that fails
// or, if none does, its environments.
func (p *projection) beating(v variant, earlier, user *allomorph) (variants []variant) {
	for _, constraint := range p.ownConstraints(earlier, user) {
		if failing, possible := v.promising(constraint, false); possible {
			variants = append(variants, failing)
		}
		var possible bool
		if v, possible = v.promising(constraint, true); !possible {
			return variants
		}
	}
	if len(earlier.environments) > 0 {
		v.rivals = append(slices.Clip(v.rivals), earlier)
		variants = append(variants, v)
	}
	return variants
}

func (a *allomorph) stemConditions() string {
	return fmt.Sprint(a.requiredTags, a.excludedTags, a.stem.identity)
}

func (p *projection) alwaysApplies(a *allomorph) bool {
	return len(a.requiredTags)+len(a.excludedTags) == 0 && p.matcherFor(a.element, a.stem) == nil
}

// applies checks whether a subrule's rule features and pattern fit the stem.
func (p *projection) applies(a *allomorph, want bool) action {
	m := p.matcherFor(a.element, a.stem)
	has := p.seenTags(slices.Concat(a.requiredTags, a.excludedTags))
	return action{key: fmt.Sprint(want, a.stemConditions()), check: func(read func(*register) string) bool {
		return want == (p.ruleTags.allows(a.requiredTags, a.excludedTags, has(read)) && (m == nil || read(m.register) == "yes"))
	}}
}
