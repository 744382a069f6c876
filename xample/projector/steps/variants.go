package steps

import (
	"fmt"
	"maps"
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
)

// Variant is one of the mutually exclusive ways in which an allomorph can be the right one.
type Variant struct {
	Guards   []Guard
	Promises []Promise
	Rivals   []*grammar.Allomorph // whose environments must not be met
}

// Guard needs a subrule's tags and pattern to fit the stem, or not to.
type Guard struct {
	Subrule *grammar.Subrule
	Pattern *Pattern // nil if every stem matches
	Fits    bool
}

// Promise needs a fact to hold of the finished word, or not to.
type Promise struct {
	Fact  *Fact
	Holds bool
}

// Fact is something about the finished word, other than its spelling. It is one of three things.
type Fact struct {
	Element *hcxml.Element

	// The word's features are in one of the regions, if there are any, and in no foreign one.
	Regions, Foreign []grammar.Features
	// The word has a value for this feature.
	Obligatory string
	// The rule is met where User stands.
	CoOccurrence *grammar.CoOccurrence
	User         *grammar.Allomorph
}

// NotAlone is the fact that the word has a second allomorph. XAmple's own tests decide it.
var NotAlone = &Fact{}

const maxVariants = 64

// promising returns false if the variant has already promised the opposite.
func (v Variant) promising(fact *Fact, holds bool) (Variant, bool) {
	if at := slices.IndexFunc(v.Promises, func(p Promise) bool { return p.Fact == fact }); at >= 0 {
		return v, v.Promises[at].Holds == holds
	}
	v.Promises = append(slices.Clip(v.Promises), Promise{fact, holds})
	return v, true
}

func (v Variant) promisingAll(facts []*Fact) Variant {
	for _, fact := range facts {
		v, _ = v.promising(fact, true)
	}
	return v
}

func (v Variant) guarded(guard Guard) Variant {
	v.Guards = append(slices.Clip(v.Guards), guard)
	return v
}

func (l lister) fits(a *grammar.Allomorph, fits bool) Guard {
	return Guard{Subrule: &a.Subrule, Pattern: l.pattern(a.Element, a.Stem), Fits: fits}
}

// variants lists how an allomorph can win against the earlier ones of its morpheme.
func (l lister) variants(a *grammar.Allomorph) []Variant {
	owner, isRule := a.Owner, a.Owner.Kind != grammar.Root
	own := Variant{}.promisingAll(slices.Concat(l.constraints(a, a), l.coOccurrence(owner.CoOccurrence, a), l.obligatory(owner)))
	if isRule {
		own = own.guarded(l.fits(a, true))
	}
	variants := []Variant{own}
	index := slices.Index(owner.Allomorphs, a)
	for i, earlier := range owner.Allomorphs[:index] {
		if owner.Fluctuates(i, index) {
			continue
		}
		// HermitCrab tries no further subrule after one that applied without conditions.
		endsSearch := isRule && !owner.Fluctuates(i, i+1) && len(earlier.Environments)+len(earlier.WordFeatures) == 0
		var next []Variant
		for _, v := range variants {
			if isRule {
				fails := l.fits(earlier, false)
				alwaysFits := len(earlier.RequiredTags)+len(earlier.ExcludedTags) == 0 && fails.Pattern == nil
				if !alwaysFits && earlier.StemConditions() != a.StemConditions() {
					next = append(next, v.guarded(fails))
				}
				v = v.guarded(l.fits(earlier, true))
			}
			if !endsSearch {
				next = append(next, l.beating(v, earlier, a)...)
			}
		}
		variants = next
		if len(variants) > maxVariants {
			l.refused.Add(a.Element, "it can win against the allomorphs before it in over %d ways", maxVariants)
			return nil
		}
	}
	return variants
}

// beating splits a variant by why an earlier allomorph loses: the first of its constraints that fails
// or, if none does, its environments.
func (l lister) beating(v Variant, earlier, user *grammar.Allomorph) (variants []Variant) {
	for _, constraint := range l.constraints(earlier, user) {
		if failing, possible := v.promising(constraint, false); possible {
			variants = append(variants, failing)
		}
		holding, possible := v.promising(constraint, true)
		if !possible {
			return variants
		}
		v = holding
	}
	if len(earlier.Environments) > 0 {
		v.Rivals = append(slices.Clip(v.Rivals), earlier)
		variants = append(variants, v)
	}
	return variants
}

// fact returns the same fact for the same key.
func (l lister) fact(key string, fact Fact) *Fact {
	if l.facts[key] == nil {
		l.facts[key], l.Facts = &fact, append(l.Facts, &fact)
	}
	return l.facts[key]
}

// constraints must hold for a to be right where user stands. The two differ when HermitCrab asks whether
// an earlier allomorph should have been chosen.
func (l lister) constraints(a, user *grammar.Allomorph) (facts []*Fact) {
	if a.Bound {
		facts = append(facts, NotAlone)
	}
	if len(a.WordFeatures) > 0 {
		facts = append(facts, l.fact(fmt.Sprint(a.WordFeatures), Fact{Element: a.Element, Regions: []grammar.Features{a.WordFeatures}}))
	}
	if a.Owner.Has(func(a *grammar.Allomorph) bool { return a.StemName != nil }) {
		facts = append(facts, l.stemName(a))
	}
	return append(facts, l.coOccurrence(a.CoOccurrence, user)...)
}

// stemName is that the word is in a region of the allomorph's stem name, and in no other region of its
// entry's stem names.
func (l lister) stemName(a *grammar.Allomorph) *Fact {
	fact := Fact{Element: a.Element}
	if a.StemName != nil {
		fact.Regions = a.StemName.Regions
	}
	for _, other := range a.Owner.Allomorphs {
		if other.StemName == nil {
			continue
		}
		for _, region := range other.StemName.Regions {
			if !slices.ContainsFunc(fact.Regions, func(own grammar.Features) bool { return maps.EqualFunc(own, region, slices.Equal) }) {
				fact.Foreign = append(fact.Foreign, region)
			}
		}
	}
	return l.fact(fmt.Sprint("stem name", fact.Regions, fact.Foreign), fact)
}

func (l lister) coOccurrence(rules []*grammar.CoOccurrence, user *grammar.Allomorph) (facts []*Fact) {
	for _, rule := range rules {
		facts = append(facts, l.fact(fmt.Sprintf("%p %s", rule, rule.IDOf(user)), Fact{Element: &rule.Element, CoOccurrence: rule, User: user}))
	}
	return facts
}

func (l lister) obligatory(rule *grammar.Morpheme) (facts []*Fact) {
	for _, id := range rule.Obligatory {
		facts = append(facts, l.fact("obligatory "+id, Fact{Element: rule.Element, Obligatory: id}))
	}
	return facts
}
