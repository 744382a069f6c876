package shrink

import (
	"slices"
	"strings"

	"morphshim/internal/hcxml"
	"morphshim/internal/textfile"
)

var isDefinition = setOf(`PartOfSpeech SymbolicFeature ComplexFeature MorphologicalPhonologicalRuleFeature StemName Family
	FeatureNaturalClass SegmentNaturalClass CharacterDefinitionTable VariableFeature`)

// removeUnused drops definitions that nothing refers to, then the letters and features that no shape needs.
func (s *Shrinker) removeUnused(words []string) {
	for before := ""; before != s.Best.Source && s.err == nil; {
		before = s.Best.Source
		references := referencesIn(s.current.root)
		s.tryAll(s.elements(func(_, e *hcxml.Element) bool { return isDefinition[e.Name] && references[e.Attr("id")] == 0 }))
	}
	s.tryAll(s.unusedLetters(words))
	s.tryAll(s.featuresOfSegmentsOnly())
}

// unusedLetters takes each letter out of the classes that list it, too.
func (s *Shrinker) unusedLetters(words []string) (changes []change) {
	var spelled strings.Builder
	spelled.WriteString(strings.Join(words, " "))
	listings := map[string]change{}
	s.current.root.Walk(func(e *hcxml.Element) bool {
		if e.Name == "PhoneticShape" {
			spelled.WriteString(" " + e.Text)
		}
		for _, child := range e.Children {
			if id := child.Attr("segment"); e.Name == "SegmentNaturalClass" && id != "" {
				listings[id] = append(listings[id], cut{element: s.current.original[child]})
			}
		}
		return true
	})
	text, references := textfile.NFD(spelled.String()), referencesIn(s.current.root)
	isSpelled := func(spelling *hcxml.Element) bool { return strings.Contains(text, textfile.NFD(spelling.Text)) }
	s.current.root.Walk(func(e *hcxml.Element) bool {
		id := e.Attr("id")
		isLetter := e.Name == "SegmentDefinition" || e.Name == "BoundaryDefinition"
		if isLetter && references[id] == len(listings[id]) && !slices.ContainsFunc(e.All("Representations", "*"), isSpelled) {
			changes = append(changes, append(listings[id], cut{element: s.current.original[e]}))
		}
		return true
	})
	return changes
}

// featuresOfSegmentsOnly lists the phonological features that no class or rule mentions, with their values.
func (s *Shrinker) featuresOfSegmentsOnly() (changes []change) {
	values := map[string]change{}
	for _, value := range s.current.root.All("Language", "CharacterDefinitionTable", "SegmentDefinitions", "*", "FeatureValue") {
		id := value.Attr("feature")
		values[id] = append(values[id], cut{element: s.current.original[value]})
	}
	references := referencesIn(s.current.root)
	for _, feature := range s.current.root.All("Language", "PhonologicalFeatureSystem", "*") {
		if id := feature.Attr("id"); references[id] == len(values[id]) {
			changes = append(changes, append(values[id], cut{element: s.current.original[feature]}))
		}
	}
	return changes
}
