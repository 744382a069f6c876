package generate

import (
	"cmp"
	"slices"

	"morphshim/internal/hcxml"
)

// apply adds a morphological rule to the word if it fits.
func (d *derivation) apply(r *rule) bool {
	wasBroken := d.isBroken
	fits := len(d.sounds) < maxSounds &&
		(d.hasCategory(r.RequiredPOS) || d.breaks(wrongCategory)) &&
		(d.hasFeatures(r.RequiredHead, r.RequiredFoot) || d.breaks(wrongFeature))
	if !fits || !slices.ContainsFunc(d.orderOfTrial(r.subrules), func(f *form) bool { return d.applySubrule(r, f) }) {
		d.isBroken = wasBroken
		return false
	}
	d.category = cmp.Or(r.OutputPOS, d.category)
	setFeatures(d.features, "", slices.Concat(r.OutputHead, r.OutputFoot, r.Realizes))
	d.Groups.Give(r.OutputRuleFeatures, d.ruleFeatures)
	return true
}

// orderOfTrial is mostly the grammar's order, in which an earlier subrule blocks a later one.
func (d *derivation) orderOfTrial(subrules []*form) []*form {
	first := slices.IndexFunc(subrules, func(f *form) bool { return f.part == d.goal })
	hasEnvironments := slices.ContainsFunc(subrules, func(f *form) bool { return len(f.required)+len(f.excluded) > 0 })
	if first < 0 && len(subrules) > 1 && (hasEnvironments || d.random.IntN(4) == 0) {
		first = d.random.IntN(len(subrules))
	}
	first = max(0, first)
	return slices.Concat(subrules[first:], subrules[:first])
}

func (d *derivation) applySubrule(r *rule, f *form) bool {
	m, pieces := d.newMatcher(), map[string][]sound{}
	if !m.split(f.head, d.sounds, 0, pieces) {
		if len(f.head) != 1 || !d.breaks(wrongStemShape) {
			return false
		}
		pieces[f.head[0].id] = d.sounds
	}
	input := f.subrule.Input
	suitsWord := d.hasRuleFeatures(input.RequiredRuleFeatures, input.ExcludedRuleFeatures) && d.hasFeatures(f.subrule.Head, f.subrule.Foot)
	if !suitsWord && !d.breaks(wrongFeature) {
		return false
	}
	if len(f.nonHead) > 0 && !d.addSecondStem(r, f, m, pieces) {
		return false
	}
	morph := d.addMorph(f)
	var sounds []sound
	for _, a := range f.actions {
		piece := slices.Clone(pieces[a.input])
		if a.input == "" && a.change != nil {
			piece = []sound{{m.change(anySegment, *a.change), morph}}
		} else if a.change != nil {
			for i, s := range piece {
				if !s.IsBoundary {
					piece[i] = sound{m.change(s.Character, *a.change), morph}
				}
			}
		}
		sounds = slices.Concat(sounds, piece, ofMorph(a.insert, morph))
	}
	d.sounds = sounds
	d.Groups.Give(f.subrule.Output.RuleFeatures, d.ruleFeatures)
	return true
}

func (d *derivation) addSecondStem(r *rule, f *form, m *matcher, pieces map[string][]sound) bool {
	categories := r.NonHeadPOS
	if len(categories) > 0 && d.breaks(wrongCategory) {
		categories = nil
	}
	morphs, used := d.morphs, d.used
	if !m.split(f.nonHead, d.addRoot(d.entryOf(categories)), 0, pieces) {
		d.morphs, d.used = morphs, used
		return false
	}
	return true
}

// split cuts all the sounds into the inputs' pieces.
func (m *matcher) split(inputs []input, sounds []sound, at int, pieces map[string][]sound) bool {
	if len(inputs) == 0 {
		return onlyBoundaries(sounds[at:])
	}
	return m.match(inputs[0].items, sounds, at, func(end int) bool {
		if len(inputs) == 1 && onlyBoundaries(sounds[end:]) {
			end = len(sounds)
		}
		pieces[inputs[0].id] = sounds[at:end]
		return m.split(inputs[1:], sounds, end, pieces)
	})
}

func (d *derivation) hasCategory(wanted []string) bool {
	return len(wanted) == 0 || d.category == "" || slices.Contains(wanted, d.category)
}

func (d *derivation) hasRuleFeatures(required, excluded []string) bool {
	return d.Groups.Allow(required, excluded, func(id string) bool { return d.ruleFeatures[id] })
}

func (d *derivation) hasFeatures(head, foot []*hcxml.FeatureValue) bool {
	if len(head)+len(foot) == 0 {
		return true
	}
	required := hcxml.Features{}
	setFeatures(required, "", slices.Concat(head, foot))
	return (&hcxml.Character{Features: required}).Unifies(&hcxml.Character{Features: d.features})
}

// setFeatures names a nested feature by its path.
func setFeatures(into hcxml.Features, path string, values []*hcxml.FeatureValue) {
	for _, value := range values {
		name := path + "/" + value.Feature
		if len(value.Symbols) > 0 {
			into[name] = value.Symbols
		}
		setFeatures(into, name, value.Values)
	}
}
