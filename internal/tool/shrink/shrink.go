// Package shrink cuts a difference down to a small case. This file cuts a grammar for as long as any test holds.
package shrink

import (
	"crypto/sha256"
	"slices"

	"morphshim/internal/hcxml"
)

// Test says whether a smaller grammar will do. An error ends the search.
type Test func(*hcxml.Document) (bool, error)

// Shrinker holds the smallest grammar so far.
type Shrinker struct {
	Best *hcxml.Document

	test   Test
	failed map[[sha256.Size]byte]bool
	err    error
}

// New starts from a grammar for which the test holds.
func New(grammar *hcxml.Document, test Test) *Shrinker {
	return &Shrinker{Best: grammar, test: test, failed: map[[sha256.Size]byte]bool{}}
}

// Morphemes removes entries and rules. It first tries to keep only those whose MorphemeId is likely to be needed.
func (s *Shrinker) Morphemes(isLikely func(id string) bool) error {
	s.remove(isSwitchedOff)
	for _, wanted := range []bool{false, true} {
		isWanted := map[string]bool{}
		for _, m := range s.Best.Morphemes() {
			isWanted[m.ID] = isLikely(m.MorphemeID) == wanted
		}
		s.remove(func(_ *uses, p hcxml.Part) bool { return isMorpheme(nil, p) && isWanted[p.Element.ID] })
	}
	return s.err
}

// Everything removes whatever else can go, the largest parts first. The words keep their letters.
func (s *Shrinker) Everything(words []string) error {
	for before := ""; before != s.Best.Source && s.err == nil; {
		before = s.Best.Source
		for _, isWanted := range stages(words) {
			s.remove(isWanted)
		}
	}
	return s.err
}

// remove cuts as many of the wanted parts as it can.
func (s *Shrinker) remove(isWanted choice) {
	model := s.Best.Model()
	parts := model.Parts()
	used := usesOf(parts)
	var wanted, made []hcxml.Cut
	for _, part := range parts {
		if isWanted(used, part) {
			wanted = append(wanted, part.Cut)
		}
	}
	var halve func(cuts []hcxml.Cut)
	halve = func(cuts []hcxml.Cut) {
		switch {
		case len(cuts) == 0 || s.err != nil:
		case s.try(model.Without(slices.Concat(made, cuts))):
			made = append(made, cuts...)
		case len(cuts) > 1:
			halve(cuts[:len(cuts)/2])
			halve(cuts[len(cuts)/2:])
		}
	}
	halve(wanted)
}

// try keeps a smaller grammar if the test still holds.
func (s *Shrinker) try(smaller *hcxml.Model) bool {
	if smaller == nil {
		return false
	}
	document, err := smaller.Document(s.Best.Path)
	if err != nil {
		return false
	}
	if document.Source == s.Best.Source {
		return true
	}
	key := sha256.Sum256([]byte(document.Source))
	if s.failed[key] {
		return false
	}
	var holds bool
	if holds, s.err = s.test(document); holds {
		s.Best = document
	} else {
		s.failed[key] = true
	}
	return holds
}
