package shrink

import (
	"slices"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/hcxml"
)

// choice picks the parts that one stage tries to remove.
type choice func(*uses, hcxml.Part) bool

// stages go from the largest parts to the smallest, so that few tries are spent on what goes anyway.
func stages(words []string) []choice {
	return []choice{
		isLabel,
		elements(hcxml.RewriteRule, hcxml.MetathesisRule, hcxml.CompoundingRule, "AffixTemplate", "MorphemeCoOccurrenceRule", "AllomorphCoOccurrenceRule"),
		elements("Language", "Stratum"),
		isMorpheme,
		elements("Slot", "Allomorph", "MorphologicalSubrule", "CompoundingSubrule", "PhonologicalSubrule", "MorphologicalPhonologicalRuleFeatureGroup"),
		isSwitchedOff,
		isCondition,
		isDetail,
		isUnusedDefinition,
		isUnusedLetter(words),
		isFeatureOrSymbol,
	}
}

// uses is what a grammar refers to.
type uses struct {
	references map[string]int // by id; a class's list of its members does not count
	shapes     string         // all of them, in NFD
	spellings  map[*hcxml.Element][]string
	names      map[*hcxml.Element]string
}

func usesOf(parts []hcxml.Part) *uses {
	u := &uses{references: map[string]int{}, spellings: map[*hcxml.Element][]string{}, names: map[*hcxml.Element]string{}}
	var shapes strings.Builder
	for _, p := range parts {
		switch {
		case p.IsReference && p.Parent.Tag != hcxml.SegmentClass:
			u.references[p.Value]++
		case p.Field == "PhoneticShape":
			shapes.WriteString(p.Value + " ")
		case p.Field == "Representations":
			u.spellings[p.Element] = append(u.spellings[p.Element], p.Value)
		case p.Field == "Name":
			u.names[p.Element] = p.Value
		}
	}
	u.shapes = textfile.NFD(shapes.String())
	return u
}

func is(p hcxml.Part, tags ...string) bool {
	return p.Field == "" && slices.Contains(tags, p.Element.Tag)
}

func elements(tags ...string) choice {
	return func(_ *uses, p hcxml.Part) bool { return is(p, tags...) }
}

var isMorpheme = elements("LexicalEntry", hcxml.AffixRule, hcxml.RealizationalRule)

func isSwitchedOff(_ *uses, p hcxml.Part) bool { return p.Field == "" && p.Element.IsInactive }

func isLabel(_ *uses, p hcxml.Part) bool {
	return p.Field == "Gloss" || is(p, "Property", "SyntacticRule")
}

// isCondition is for what decides where a morph or a rule applies.
func isCondition(_ *uses, p hcxml.Part) bool {
	if is(p, "FeatureValue") {
		return p.Parent.Tag != hcxml.SegmentDefinition && p.Parent.Tag != hcxml.FeatureClass
	}
	return is(p, "Environment", "PhoneticTemplate", "Region", "AlphaVariable", "PreviousWord", "NextWord", "OutputSubcategorizationOverride")
}

// isDetail is for an attribute that an element can do without, and for one of several items in a pattern.
func isDetail(_ *uses, p hcxml.Part) bool {
	if is(p, hcxml.Segment, hcxml.Segments, hcxml.SimpleContext, hcxml.BoundaryMarker, hcxml.Repeat) {
		return !p.IsAlone && p.Parent.Tag != hcxml.SegmentClass
	}
	return p.IsOptionalAttribute && p.Element.Tag != hcxml.Repeat
}

func isUnusedDefinition(u *uses, p hcxml.Part) bool {
	isDefinition := is(p, "PartOfSpeech", hcxml.SymbolicFeature, hcxml.ComplexFeature, "MorphologicalPhonologicalRuleFeature",
		"StemName", "Family", hcxml.FeatureClass, hcxml.SegmentClass, "CharacterDefinitionTable", "VariableFeature")
	return isDefinition && u.references[p.Element.ID] == 0 && !strings.Contains(u.shapes, "["+u.names[p.Element]+"]")
}

// isUnusedLetter is for a character that no word or shape spells, and no pattern names.
func isUnusedLetter(words []string) choice {
	listed := textfile.NFD(strings.Join(words, " "))
	return func(u *uses, p hcxml.Part) bool {
		isSpelled := func(spelling string) bool {
			return strings.Contains(u.shapes, textfile.NFD(spelling)) || strings.Contains(listed, textfile.NFD(spelling))
		}
		return is(p, hcxml.SegmentDefinition, hcxml.BoundaryDefinition) &&
			u.references[p.Element.ID] == 0 && !slices.ContainsFunc(u.spellings[p.Element], isSpelled)
	}
}

// isFeatureOrSymbol is for a phonological feature, which goes with all its values, and for a symbol that nothing has.
func isFeatureOrSymbol(u *uses, p hcxml.Part) bool {
	if is(p, "Symbol") {
		return u.references[p.Element.ID] == 0
	}
	return is(p, hcxml.SymbolicFeature) && p.Parent.Tag == "PhonologicalFeatureSystem"
}
