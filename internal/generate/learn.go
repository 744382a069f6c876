package generate

import (
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// Where a guess at the phonology is wrong, some part of the grammar is in no word that parses. Its words are
// then tried with small changes at their seams. A change that the reference accepts is made in later words too.

// respelling replaces some letters, with a letter of context on each side. Spaces stand for the word's ends.
type respelling struct{ from, to string }

func respellingOf(guess, word string) respelling {
	from, to := []rune(" "+guess+" "), []rune(" "+word+" ")
	for min(len(from), len(to)) > 2 && from[1] == to[1] {
		from, to = from[1:], to[1:]
	}
	for min(len(from), len(to)) > 2 && from[len(from)-2] == to[len(to)-2] {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	return respelling{string(from), string(to)}
}

func (g *Generator) respell(guess string) string {
	word := " " + guess + " "
	for _, r := range g.respellings {
		word = strings.ReplaceAll(word, r.from, r.to)
	}
	return strings.TrimSpace(word)
}

// maxRespellings keeps respelling quick.
const maxRespellings = 200

func (g *Generator) learnRespelling(guess, word string) {
	if r := respellingOf(guess, word); len(g.respellings) < maxRespellings && !slices.Contains(g.respellings, r) {
		g.respellings = append(g.respellings, r)
	}
}

// vary drops, changes or adds one segment where two morphs meet, or at an end of the word.
func (d *derivation) vary() {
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
