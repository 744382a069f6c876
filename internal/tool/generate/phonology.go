package generate

import (
	"slices"

	"morphshim/internal/hcxml"
)

// This file guesses what phonological rules make of a word. It follows their plain reading, and not every
// detail of HermitCrab.

type soundRule struct {
	*hcxml.PhonologicalRule
	target  []item
	changes []soundChange
}

type soundChange struct {
	*hcxml.RewriteSubrule
	output []item
	where  environment
}

// maxSounds stops a word that rules keep lengthening.
const maxSounds = 80

func (d *derivation) applyPhonology(r soundRule) {
	before := d.sounds
	if r.Order == hcxml.LeftToRight {
		for at := 0; at <= len(d.sounds) && len(d.sounds) < maxSounds; at++ {
			if output, end, applies := d.rewrite(r, d.sounds, at); applies {
				d.sounds = slices.Concat(d.sounds[:at], output, d.sounds[end:])
				at += len(output) - min(1, end-at)
			}
		}
	} else {
		done := len(before) // where the last change began
		for at := len(before); at >= 0; at-- {
			seen := d.sounds
			if r.Order == hcxml.Simultaneous {
				seen = before
			}
			if output, end, applies := d.rewrite(r, seen, at); applies && end <= done {
				d.sounds, done = slices.Concat(d.sounds[:at], output, d.sounds[end:]), at
			}
		}
	}
	if !slices.Equal(before, d.sounds) && d.breaks(soundRuleLeftOut) {
		d.sounds = before
	}
}

// rewrite returns what the rule puts in the place of the sounds from at to end.
func (d *derivation) rewrite(r soundRule, sounds []sound, at int) (output []sound, end int, applies bool) {
	if len(r.target) == 0 && at > 0 && sounds[at-1].IsBoundary {
		return nil, 0, false // an insertion beside a boundary is made once, before it
	}
	if len(r.target) > 0 && (at == len(sounds) || sounds[at].IsBoundary && !r.target[0].class.IsBoundary) {
		return nil, 0, false
	}
	for _, change := range r.changes {
		m := d.newMatcher()
		matches := m.match(r.target, sounds, at, func(to int) bool {
			end = to
			return m.surrounds(change.where, sounds, at, to) || len(r.target) > 0 && d.breaks(soundRuleOutOfPlace)
		})
		if !matches {
			continue
		}
		suitsWord := d.hasCategory(change.PartsOfSpeech) && d.hasRuleFeatures(change.RequiredRuleFeatures, change.ExcludedRuleFeatures)
		if suitsWord || d.breaks(soundRuleOutOfPlace) {
			return r.output(m, change, sounds, at, end), end, true
		}
	}
	return nil, 0, false
}

func (r soundRule) output(m *matcher, change soundChange, sounds []sound, at, end int) []sound {
	matched := slices.Clone(sounds[at:end])
	places := r.places(matched)
	switch {
	case r.Tag == hcxml.MetathesisRule:
		left := slices.IndexFunc(r.target, func(it item) bool { return it.id == r.LeftSwitch })
		right := slices.IndexFunc(r.target, func(it item) bool { return it.id == r.RightSwitch })
		if min(left, right) >= 0 && len(places) == len(r.target) {
			matched[places[left]], matched[places[right]] = matched[places[right]], matched[places[left]]
		}
		return matched
	case len(change.output) == len(places):
		for i, place := range places {
			matched[place].Character = m.change(matched[place].Character, change.output[i])
		}
		return matched
	}
	morph := 0
	if len(sounds) > 0 {
		morph = sounds[min(at, len(sounds)-1)].morph
	}
	var output []sound
	for _, it := range change.output {
		output = append(output, sound{m.change(anySegment, it), morph})
	}
	return output
}

// places has the index of the sound that each item of the target matched, leaving out boundaries passed over.
func (r soundRule) places(matched []sound) (places []int) {
	for i, s := range matched {
		if !s.IsBoundary || len(places) < len(r.target) && r.target[len(places)].class.IsBoundary {
			places = append(places, i)
		}
	}
	return places
}
