package generate

import (
	"math/rand/v2"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// fault is the one constraint that a near miss breaks.
type fault int

const (
	noFault fault = iota
	outOfEnvironment
	slotLeftOut
	swapped
	doubled
	wrongCategory
	wrongFeature
	wrongStemShape
	wrongCoOccurrence
	misspelt
	soundRuleLeftOut
	soundRuleOutOfPlace
	faultCount
)

// derivation builds one word, from a root outwards, by random choices.
type derivation struct {
	*grammar
	random   *rand.Rand
	goal     *part // taken wherever it fits
	fault    fault
	isBroken bool // the fault has been made

	isCareless bool // it heeds no category or feature

	sounds       []sound
	morphs       []*form
	used         []*part
	category     string
	features     hcxml.Features
	ruleFeatures map[string]bool
}

func (d *derivation) newMatcher() *matcher { return &matcher{symbols: d.Phonological} }

// breaks is asked where a constraint would hold, and says whether this is the place to break it.
func (d *derivation) breaks(f fault) bool {
	if d.isCareless {
		return f == wrongCategory || f == wrongFeature
	}
	if d.fault != f || d.isBroken || d.random.IntN(2) == 0 {
		return false
	}
	d.isBroken = true
	return true
}

// wants reports whether a part is the goal, or has it as a subrule.
func (d *derivation) wants(p *part) bool { return d.goal == p || d.goal.owner == p }

func (d *derivation) wantsRule(r *rule) bool { return d.wants(r.part) }

func (d *derivation) wantsSlot(s slot) bool {
	return d.wants(s.part) || slices.ContainsFunc(s.rules, d.wantsRule)
}

// run is false if the choices led nowhere.
func (d *derivation) run() bool {
	root := d.chooseRoot()
	d.start(root)
	for _, s := range d.strata[root.stratum:] {
		d.applyRules(s, d.random.IntN(5)/2)
		if !d.applyTemplate(s) {
			return false
		}
		if s.IsUnordered && len(s.templates) > 0 && d.random.IntN(4) == 0 {
			d.applyRules(s, 1)
		}
		for _, r := range s.phonology {
			d.applyPhonology(r)
		}
	}
	if !slices.Contains(d.used, d.goal) || !d.fitsEnvironments() || !d.fitsCoOccurrence() {
		return false
	}
	if !onlyBoundaries(d.sounds) && d.random.IntN(8) == 0 && d.breaks(misspelt) { // seldom, as it never runs out
		d.misspell()
	}
	return d.isBroken == (d.fault != noFault)
}

func (d *derivation) start(root *entry) {
	d.sounds = d.addRoot(root)
	d.category, d.features, d.ruleFeatures = root.PartOfSpeech, hcxml.Features{}, map[string]bool{}
	setFeatures(d.features, "", slices.Concat(root.Head, root.Foot))
	d.Groups.Give(root.RuleFeatures, d.ruleFeatures)
}

func (d *derivation) chooseRoot() *entry {
	if d.goal.entry != nil && len(d.goal.entry.allomorphs) > 0 {
		return d.goal.entry
	}
	categories := d.goal.categories
	if d.goal.owner != nil {
		categories = d.goal.owner.categories
	}
	if d.fault == wrongCategory || d.random.IntN(3) == 0 { // another rule may give the stem its category
		categories = nil
	}
	return d.entryOf(categories)
}

func (d *derivation) entryOf(categories []string) *entry {
	if len(categories) > 0 {
		if entries := d.byCategory[pick(d.random, categories)]; len(entries) > 0 {
			return pick(d.random, entries)
		}
	}
	return pick(d.random, d.entries)
}

func (d *derivation) addRoot(root *entry) []sound {
	allomorph := pick(d.random, root.allomorphs)
	if at := slices.IndexFunc(root.allomorphs, func(f *form) bool { return f.part == d.goal }); at >= 0 {
		allomorph = root.allomorphs[at]
	}
	return ofMorph(allomorph.sounds, d.addMorph(allomorph))
}

func (d *derivation) addMorph(f *form) (index int) {
	d.morphs, d.used = append(d.morphs, f), append(d.used, f.part, f.owner)
	return len(d.morphs) - 1
}

func ofMorph(sounds []sound, morph int) []sound {
	sounds = slices.Clone(sounds)
	for i := range sounds {
		sounds[i].morph = morph
	}
	return sounds
}

// applyRules applies about so many of a stratum's own rules, and the goal.
func (d *derivation) applyRules(s *stratum, count int) {
	if d.fault == swapped || d.fault == doubled {
		count++
	}
	const mostTried = 60
	rules := sample(d.random, s.rules, mostTried, d.wantsRule)
	if !s.IsUnordered && (len(rules) < 2 || !d.breaks(swapped)) {
		slices.SortFunc(rules, func(a, b *rule) int { return slices.Index(s.rules, a) - slices.Index(s.rules, b) })
	}
	for _, r := range rules {
		isChosen := count > 0 && (s.IsUnordered || d.random.IntN(2) == 0)
		isGoal := d.wantsRule(r) && !slices.Contains(d.used, r.part)
		if !isChosen && !isGoal || !d.apply(r) {
			continue
		}
		count--
		if r.Applications > 1 && d.random.IntN(2) == 0 {
			d.apply(r)
		}
		if d.breaks(doubled) {
			d.isBroken = d.apply(r)
		}
	}
}

// sample returns at most so many items in a random order, among them one that is wanted if there is one.
func sample[T comparable](random *rand.Rand, items []T, most int, isWanted func(T) bool) (chosen []T) {
	for _, index := range random.Perm(len(items)) {
		if len(chosen) < most || isWanted(items[index]) {
			chosen = append(chosen, items[index])
		}
	}
	return chosen
}

// applyTemplate is false if a slot that must be filled cannot be.
func (d *derivation) applyTemplate(s *stratum) bool {
	var fitting, wanted []template
	for _, t := range s.templates {
		isWanted := slices.ContainsFunc(t.slots, d.wantsSlot)
		if d.hasCategory(t.PartsOfSpeech) || isWanted && d.breaks(wrongCategory) {
			fitting = append(fitting, t)
			if isWanted {
				wanted = append(wanted, t)
			}
		}
	}
	if len(wanted) > 0 {
		fitting = wanted
	}
	if len(fitting) == 0 {
		return true
	}
	slots := slices.Clone(pick(d.random, fitting).slots)
	if len(slots) > 1 && d.breaks(swapped) {
		at := d.random.IntN(len(slots) - 1)
		slots[at], slots[at+1] = slots[at+1], slots[at]
		slots[at].isOptional, slots[at+1].isOptional = false, false
	}
	// Words with one or two affixes show a fault most plainly, and take an engine the least time.
	const usualAffixes = 1.5
	chance := min(0.5, usualAffixes/float64(len(slots)))
	for _, slot := range slots {
		if slot.isOptional && !d.wantsSlot(slot) && d.random.Float64() > chance {
			continue
		}
		if !slot.isOptional && d.breaks(slotLeftOut) {
			continue
		}
		if !d.fill(slot) {
			if !slot.isOptional {
				return false
			}
		} else if d.breaks(doubled) {
			d.isBroken = d.fill(slot)
		}
	}
	return true
}

func (d *derivation) fill(s slot) bool {
	rules := sample(d.random, s.rules, len(s.rules), d.wantsRule)
	if at := slices.IndexFunc(rules, d.wantsRule); at > 0 && !slices.Contains(d.used, rules[at].part) {
		rules[0], rules[at] = rules[at], rules[0]
	}
	if !slices.ContainsFunc(rules, d.apply) {
		return false
	}
	d.used = append(d.used, s.part)
	return true
}

func (d *derivation) fitsEnvironments() bool {
	for morph, f := range d.morphs {
		from := slices.IndexFunc(d.sounds, func(s sound) bool { return s.morph == morph })
		if from < 0 || len(f.required)+len(f.excluded) == 0 {
			continue
		}
		to := from
		for to < len(d.sounds) && d.sounds[to].morph == morph {
			to++
		}
		holds := func(env environment) bool { return d.newMatcher().surrounds(env, d.sounds, from, to) }
		fits := (len(f.required) == 0 || slices.ContainsFunc(f.required, holds)) && !slices.ContainsFunc(f.excluded, holds)
		if !fits && !d.breaks(outOfEnvironment) {
			return false
		}
	}
	return true
}

// spell is empty if some segment has no spelling.
func (d *derivation) spell() string {
	var word strings.Builder
	for _, s := range d.sounds {
		if s.IsBoundary {
			continue
		}
		c := s.Character
		if !slices.Contains(d.Surface.Characters, c) {
			fitting := slices.DeleteFunc(slices.Clone(d.Surface.Characters), func(other *hcxml.Character) bool {
				return !other.Unifies(c)
			})
			if len(fitting) == 0 {
				return ""
			}
			c = pick(d.random, fitting)
		}
		if len(c.Spellings) > 0 {
			word.WriteString(c.Spellings[0])
		}
	}
	return word.String()
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
