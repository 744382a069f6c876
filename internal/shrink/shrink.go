// Package shrink cuts a HermitCrab grammar down, by its tree, for as long as a test holds.
package shrink

import (
	"crypto/sha256"
	"maps"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// Test says whether a smaller grammar will do. An error ends the search.
type Test func(*hcxml.Document) (bool, error)

// Shrinker holds the smallest grammar so far.
type Shrinker struct {
	Best *hcxml.Document

	start   *hcxml.Document
	test    Test
	cuts    map[cut]bool // of the start's elements
	current pruned
	failed  map[[sha256.Size]byte]bool
	err     error
}

// New starts from a grammar for which the test holds.
func New(grammar *hcxml.Document, test Test) *Shrinker {
	s := &Shrinker{Best: grammar, start: grammar, test: test, cuts: map[cut]bool{}, failed: map[[sha256.Size]byte]bool{}}
	s.current, _ = prune(grammar.Root, s.cuts)
	return s
}

// change is cuts that are only tried together.
type change []cut

// try makes the changes if the test still holds.
func (s *Shrinker) try(changes []change) bool {
	cuts := maps.Clone(s.cuts)
	for _, c := range slices.Concat(changes...) {
		cuts[c] = true
	}
	smaller, isValid := prune(s.start.Root, cuts)
	if !isValid || s.err != nil {
		return false
	}
	source := s.start.Format(smaller.root)
	key := sha256.Sum256([]byte(source))
	if s.failed[key] {
		return false
	}
	if source != s.Best.Source {
		document, err := hcxml.Parse(s.start.Path, source)
		holds := false
		if err == nil {
			holds, s.err = s.test(document)
		}
		if !holds {
			s.failed[key] = true
			return false
		}
		s.Best = document
	}
	s.cuts, s.current = cuts, smaller
	return true
}

// tryAll makes as many of the changes as it can, halving a group that fails.
func (s *Shrinker) tryAll(changes []change) {
	if len(changes) == 0 || s.err != nil || s.try(changes) || len(changes) == 1 {
		return
	}
	s.tryAll(changes[:len(changes)/2])
	s.tryAll(changes[len(changes)/2:])
}

// elements lists the removal of each element that is wanted.
func (s *Shrinker) elements(isWanted func(parent, e *hcxml.Element) bool) (changes []change) {
	s.current.root.Walk(func(parent *hcxml.Element) bool {
		for _, e := range parent.Children {
			if isWanted(parent, e) {
				changes = append(changes, change{{element: s.current.original[e]}})
			}
		}
		return true
	})
	return changes
}

func (s *Shrinker) named(names string) []change {
	set := setOf(names)
	return s.elements(func(_, e *hcxml.Element) bool { return set[e.Name] })
}

var isMorpheme = setOf("LexicalEntry MorphologicalRule RealizationalRule")

// Morphemes removes entries and rules. It first tries to keep only those whose MorphemeId is likely to be needed.
func (s *Shrinker) Morphemes(isLikely func(id string) bool) error {
	s.tryAll(s.elements(func(_, e *hcxml.Element) bool { return !e.IsActive() }))
	for _, wanted := range []bool{false, true} {
		s.tryAll(s.elements(func(_, e *hcxml.Element) bool {
			return isMorpheme[e.Name] && isLikely(e.TextOf("MorphemeId")) == wanted
		}))
	}
	return s.err
}

// Everything removes whatever else can go, the largest parts first. The words keep their letters.
func (s *Shrinker) Everything(words []string) error {
	for before := ""; before != s.Best.Source && s.err == nil; {
		before = s.Best.Source
		s.tryAll(s.named("Gloss Properties SyntacticRules"))
		s.tryAll(s.named("PhonologicalRule MetathesisRule CompoundingRule AffixTemplate MorphemeCoOccurrenceRule AllomorphCoOccurrenceRule"))
		s.tryAll(s.named("Stratum"))
		s.tryAll(s.named("LexicalEntry MorphologicalRule RealizationalRule"))
		s.tryAll(s.named("Slot Allomorph MorphologicalSubrule CompoundingSubrule PhonologicalSubrule MorphologicalPhonologicalRuleFeatureGroup"))
		s.tryAll(s.elements(isCondition))
		s.tryAll(s.attributes())
		s.removeUnused(words)
	}
	return s.err
}

func isCondition(parent, e *hcxml.Element) bool {
	isFeatureList := strings.HasSuffix(e.Name, "HeadFeatures") || strings.HasSuffix(e.Name, "FootFeatures") || e.Name == "RealizationalFeatures"
	return isFeatureList && parent.Name != "Language" || e.Name == "Environment" || e.Name == "LeftEnvironment" || e.Name == "RightEnvironment"
}

var isConditionAttribute = setOf(`requiredPartsOfSpeech outputPartOfSpeech headPartsOfSpeech nonHeadPartsOfSpeech requiredMPRFeatures
	excludedMPRFeatures MPRFeatures ruleFeatures family stemName requiredStemName outputObligatoryFeatures headProdRestrictionsMprFeatures
	nonHeadProdRestrictionsMprFeatures outputProdRestrictionsMprFeatures isBound partial blockable multipleApplication`)

func (s *Shrinker) attributes() (changes []change) {
	s.current.root.Walk(func(e *hcxml.Element) bool {
		for _, attr := range e.Attrs {
			name := attr.Name.Local
			if isConditionAttribute[name] && (s.start.HasDoctype() || !hcxml.HasDefault(name)) {
				changes = append(changes, change{{s.current.original[e], name}})
			}
		}
		return true
	})
	return changes
}
