package generate

import (
	"slices"

	"morphshim/internal/hcxml"
)

// misspell drops, changes or adds one segment where two morphs meet, or at an end of the word.
func (d *derivation) misspell() {
	sounds := slices.DeleteFunc(slices.Clone(d.sounds), func(s sound) bool { return s.IsBoundary })
	seams := []int{0, len(sounds) - 1}
	for i := 1; i < len(sounds); i++ {
		if sounds[i].morph != sounds[i-1].morph {
			seams = append(seams, i-1, i)
		}
	}
	at := pick(d.random, seams)
	switch d.random.IntN(5) {
	case 0, 1: // there are few deletions, so they are soon all tried
		d.sounds = slices.Delete(sounds, at, at+1)
	case 2, 3:
		d.sounds = slices.Replace(sounds, at, at+1, sound{Character: d.segmentLike(sounds[at].Character)})
	default:
		d.sounds = slices.Insert(sounds, at+d.random.IntN(2), sound{Character: pick(d.random, d.Surface.Characters)})
	}
}

// segmentLike is the most similar of a few segments drawn at random.
func (d *derivation) segmentLike(c *hcxml.Character) *hcxml.Character {
	best, mostShared := c, -1
	for range 5 {
		other, shared := pick(d.random, d.Surface.Characters), 0
		for name, symbols := range c.Features {
			if slices.Equal(symbols, other.Features[name]) {
				shared++
			}
		}
		if other != c && !other.IsBoundary && shared > mostShared {
			best, mostShared = other, shared
		}
	}
	return best
}
