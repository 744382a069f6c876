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
		(d.hasCategory(headCategories(r.element)) || d.breaks(wrongCategory)) &&
		(d.hasFeatures(r.element) || d.breaks(wrongFeature))
	if !fits || !slices.ContainsFunc(d.orderOfTrial(r.subrules), func(f *form) bool { return d.applySubrule(r, f) }) {
		d.isBroken = wasBroken
		return false
	}
	d.category = cmp.Or(r.element.Attr("outputPartOfSpeech"), d.category)
	readFeatures(d.features, "", r.element.First("OutputHeadFeatures"))
	readFeatures(d.features, "", r.element.First("RealizationalFeatures"))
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
	conditions := cmp.Or(f.element.First("MorphologicalInput"), f.element.First("HeadMorphologicalInput"))
	m, pieces := d.newMatcher(), map[string][]sound{}
	if !m.split(f.head, d.sounds, 0, pieces) {
		if len(f.head) != 1 || !d.breaks(wrongStemShape) {
			return false
		}
		pieces[f.head[0].id] = d.sounds
	}
	if !(d.hasRuleFeatures(conditions) && d.hasFeatures(f.element)) && !d.breaks(wrongFeature) {
		return false
	}
	if len(f.other) > 0 && !d.addSecondStem(r, f, m, pieces) {
		return false
	}
	morph := d.addMorph(f)
	var sounds []sound
	for _, a := range f.actions {
		piece := slices.Clone(pieces[a.input])
		if a.input == "" && len(a.change) > 0 {
			piece = []sound{{m.change(nil, a.change[0]), morph}}
		} else if len(a.change) > 0 {
			for i, s := range piece {
				if !s.IsBoundary {
					piece[i] = sound{m.change(s.Character, a.change[0]), morph}
				}
			}
		}
		sounds = slices.Concat(sounds, piece, ofMorph(a.insert, morph))
	}
	d.sounds = sounds
	d.ruleFeatures = append(d.ruleFeatures, f.element.First("MorphologicalOutput").IDs("MPRFeatures")...)
	return true
}

func (d *derivation) addSecondStem(r *rule, f *form, m *matcher, pieces map[string][]sound) bool {
	categories := r.element.IDs("nonHeadPartsOfSpeech")
	if len(categories) > 0 && d.breaks(wrongCategory) {
		categories = nil
	}
	morphs, used := d.morphs, d.used
	if !m.split(f.other, d.addRoot(d.entryOf(categories)), 0, pieces) {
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

// hasRuleFeatures is content with one of the required features, as their groups may ask for no more.
func (d *derivation) hasRuleFeatures(e *hcxml.Element) bool {
	has := func(id string) bool { return slices.Contains(d.ruleFeatures, id) }
	required := e.IDs("requiredMPRFeatures")
	return (len(required) == 0 || slices.ContainsFunc(required, has)) && !slices.ContainsFunc(e.IDs("excludedMPRFeatures"), has)
}

func (d *derivation) hasFeatures(e *hcxml.Element) bool {
	required := hcxml.Features{}
	readFeatures(required, "", cmp.Or(e.First("RequiredHeadFeatures"), e.First("HeadRequiredHeadFeatures")))
	return len(required) == 0 || (&hcxml.Character{Features: required}).Unifies(&hcxml.Character{Features: d.features})
}

// readFeatures names a nested feature by its path.
func readFeatures(into hcxml.Features, path string, owner *hcxml.Element) {
	for _, value := range owner.All("FeatureValue") {
		name := path + "/" + value.Attr("feature")
		if symbols := value.IDs("symbolValues"); len(symbols) > 0 {
			into[name] = symbols
		}
		readFeatures(into, name, value)
	}
}
