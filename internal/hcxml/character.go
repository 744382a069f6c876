package hcxml

import (
	"fmt"
	"maps"
	"slices"
)

// Features gives the symbols that each stated feature may have.
type Features map[string][]string

// Character is a segment, a boundary or a natural class.
type Character struct {
	Spellings  []string // as declared; none for a class
	IsBoundary bool
	Features   Features // nil where the character is identified by spelling

	decomposed []string
	shape      func() string // in its own table
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}

func covers(a, b []string) bool {
	return len(b) > 0 && !slices.ContainsFunc(b, func(s string) bool { return !slices.Contains(a, s) })
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// Unifies reports whether HermitCrab can take one for the other, even across tables.
func (c *Character) Unifies(other *Character) bool {
	if c.IsBoundary != other.IsBoundary {
		return false
	}
	if c.Features == nil && other.Features == nil {
		return overlap(c.decomposed, other.decomposed)
	}
	for name, symbols := range c.Features {
		if others, stated := other.Features[name]; stated && !overlap(symbols, others) {
			return false
		}
	}
	return true
}

// Subsumes reports whether a pattern that asks for c matches the other.
func (c *Character) Subsumes(other *Character) bool {
	if c.IsBoundary != other.IsBoundary {
		return false
	}
	if c.Features == nil {
		return covers(c.decomposed, other.decomposed)
	}
	for name, symbols := range c.Features {
		if !covers(symbols, other.Features[name]) {
			return false
		}
	}
	return true
}

// Identity is equal for characters that HermitCrab cannot tell apart.
func (c *Character) Identity() string {
	if c.Features != nil {
		return fmt.Sprint(c.Features)
	}
	return fmt.Sprintf("%t %q", c.IsBoundary, union(c.decomposed, nil))
}

// Class is what a natural class matches. For a list of segments, that is what they have in common, which in a grammar
// with features may match further segments. It is nil for an empty list, which would match boundaries and edges too.
func (g *Grammar) Class(definition *NaturalClass) (*Character, error) {
	if definition.Tag == FeatureClass {
		features, err := g.phonologicalFeatures(definition.Values)
		if err != nil {
			return nil, err
		}
		return &Character{Features: features}, nil
	}
	var segments []*Character
	for _, member := range definition.Members {
		if segment := g.Characters[member.Character]; segment != nil && !segment.IsBoundary {
			segments = append(segments, segment)
		}
	}
	if segments == nil {
		return nil, nil
	}
	class := &Character{Features: maps.Clone(segments[0].Features), decomposed: segments[0].decomposed}
	for _, segment := range segments[1:] {
		class.decomposed = union(class.decomposed, segment.decomposed)
		for name, symbols := range class.Features {
			class.Features[name] = union(symbols, segment.Features[name])
			if segment.Features[name] == nil || len(class.Features[name]) == len(g.Phonological[name]) {
				delete(class.Features, name)
			}
		}
	}
	return class, nil
}

// With is the segment after a rule has given it what a class states.
func (c *Character) With(class *Character) *Character {
	if class.Features == nil {
		return class
	}
	if len(class.Features) == 0 {
		return c
	}
	changed := &Character{Features: Features{}}
	maps.Copy(changed.Features, c.Features)
	maps.Copy(changed.Features, class.Features)
	return changed
}
