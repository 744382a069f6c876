package generate

import (
	"maps"
	"slices"

	"morphshim/internal/hcxml"
)

// sound is a segment or boundary of a word that is being built.
type sound struct {
	*hcxml.Character
	morph int // the index of the morph that it came from
}

// item is one step of a pattern: a single sound, or a repeated group.
type item struct {
	id        string
	class     *hcxml.Character
	variables []variable

	group       []item
	least, most int // most may be hcxml.Unbounded
}

// variable is an alpha variable: a feature that must agree, or disagree, wherever its id stands.
type variable struct {
	id, feature string
	isOpposite  bool
}

// matcher matches patterns by backtracking. As in HermitCrab, a pattern passes over boundaries.
type matcher struct {
	symbols hcxml.Features    // every symbol of each feature
	bound   map[string]string // each variable's symbol
	steps   int
}

// maxSteps ends a match that a grammar's patterns make too costly. The word is then only a worse guess.
const maxSteps = 20_000

// match calls rest with each place at which the items can end, the furthest first, until it returns true.
func (m *matcher) match(items []item, sounds []sound, at int, rest func(end int) bool) bool {
	if m.steps++; m.steps > maxSteps {
		return false
	}
	if len(items) == 0 {
		return rest(at)
	}
	it := items[0]
	next := func(end int) bool { return m.match(items[1:], sounds, end, rest) }
	if it.group != nil {
		return m.repeat(it, 0, sounds, at, next)
	}
	for ; at < len(sounds); at++ {
		before := m.bound
		if it.class.Unifies(sounds[at].Character) && m.bind(it, sounds[at].Character) && next(at+1) {
			return true
		}
		m.bound = before
		if !sounds[at].IsBoundary {
			break
		}
	}
	return false
}

func (m *matcher) repeat(it item, count int, sounds []sound, at int, rest func(int) bool) bool {
	again := func(end int) bool { return end > at && m.repeat(it, count+1, sounds, end, rest) }
	if count != it.most && m.match(it.group, sounds, at, again) { // as many as it can
		return true
	}
	return count >= it.least && rest(at)
}

func (m *matcher) bind(it item, c *hcxml.Character) bool {
	for _, v := range it.variables {
		if len(c.Features[v.feature]) == 0 {
			return false
		}
		symbol := m.withPolarity(v, c.Features[v.feature][0])
		if known, isBound := m.bound[v.id]; isBound && known != symbol {
			return false
		}
		bound := map[string]string{v.id: symbol}
		maps.Copy(bound, m.bound)
		m.bound = bound
	}
	return true
}

func (m *matcher) withPolarity(v variable, symbol string) string {
	for _, other := range m.symbols[v.feature] {
		if v.isOpposite && other != symbol {
			return other
		}
	}
	return symbol
}

// change gives a segment what an item says. With anySegment, it makes a new one.
func (m *matcher) change(c *hcxml.Character, it item) *hcxml.Character {
	if c == anySegment {
		c = it.class
	} else {
		c = c.With(it.class)
	}
	for _, v := range it.variables {
		if symbol, isBound := m.bound[v.id]; isBound {
			c = c.With(&hcxml.Character{Features: hcxml.Features{v.feature: {m.withPolarity(v, symbol)}}})
		}
	}
	return c
}

// environment is what must stand on each side of some sounds.
type environment struct {
	left, right    []item // each read outwards
	atStart, atEnd bool
}

func (m *matcher) surrounds(env environment, sounds []sound, from, to int) bool {
	before := slices.Clone(sounds[:from])
	slices.Reverse(before)
	return m.match(env.left, before, 0, func(start int) bool {
		return (!env.atStart || onlyBoundaries(before[start:])) &&
			m.match(env.right, sounds, to, func(end int) bool { return !env.atEnd || onlyBoundaries(sounds[end:]) })
	})
}

func onlyBoundaries(sounds []sound) bool {
	return !slices.ContainsFunc(sounds, func(s sound) bool { return !s.IsBoundary })
}
