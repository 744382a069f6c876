package grammar

import (
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

const (
	sequenceItems = "Segment* Segments* SimpleContext* BoundaryMarker*"
	environments  = "RequiredEnvironments ExcludedEnvironments Properties"
	labels        = "MorphemeId Gloss Properties"
	requirements  = "RequiredHeadFeatures RequiredFootFeatures"
	outputs       = "OutputSubcategorizationOverrides OutputHeadFeatures OutputFootFeatures"
	ruleAttrs     = "@id! @isActive @blockable @multipleApplication @outputPartOfSpeech @outputSubcategorization @outputObligatoryFeatures"
	tagAttrs      = "@requiredMPRFeatures @excludedMPRFeatures"
)

// schema lists what the projector knows of each element: @attributes and children, with * for one that
// may repeat, ! for one that must be there, and # for text. HermitCrab itself ignores subcategorization,
// cyclicity, syntactic rules and an entry's obligatory features, so ignoring them is exact.
var schema = expand(map[string]string{
	"HermitCrabInput": "Language*",
	"Language": "@isActive Name PartsOfSpeech PhonologicalFeatureSystem* HeadFeatures FootFeatures MorphologicalPhonologicalRuleFeatures StemNames " +
		"CharacterDefinitionTable* NaturalClasses Families PhonologicalRuleDefinitions Strata MorphemeCoOccurrenceRules AllomorphCoOccurrenceRules SyntacticRules",
	"Name Representation PhoneticShape Gloss MorphemeId": "#",
	"Symbol SyntacticRule":                               "@id! #",
	"Family MorphologicalPhonologicalRuleFeature":        "@id! @isActive #",
	"Property":                  "@name #",
	"Properties":                "Property*",
	"PartsOfSpeech":             "PartOfSpeech*",
	"PartOfSpeech":              "@id! Name",
	"PhonologicalFeatureSystem": "@isActive SymbolicFeature*",
	"HeadFeatures FootFeatures": "SymbolicFeature* ComplexFeature*",
	"SymbolicFeature":           "@id! @isActive @defaultSymbol Name Symbols!",
	"Symbols":                   "Symbol*",
	"ComplexFeature":            "@id! @isActive Name",
	"FeatureValue":              "@isActive @feature! @symbolValues FeatureValue*",
	"AssignedHeadFeatures AssignedFootFeatures OutputHeadFeatures OutputFootFeatures RequiredHeadFeatures RequiredFootFeatures RealizationalFeatures " +
		"HeadRequiredHeadFeatures HeadRequiredFootFeatures NonHeadRequiredHeadFeatures NonHeadRequiredFootFeatures": "FeatureValue*",
	"MorphologicalPhonologicalRuleFeatures":     "MorphologicalPhonologicalRuleFeature* MorphologicalPhonologicalRuleFeatureGroup*",
	"MorphologicalPhonologicalRuleFeatureGroup": "@isActive @matchType @outputType @features! Name",
	"StemNames":                   "StemName*",
	"StemName":                    "@id! @partsOfSpeech! Name Regions!",
	"Regions":                     "Region*",
	"Region":                      "AssignedHeadFeatures AssignedFootFeatures",
	"CharacterDefinitionTable":    "@id! @isActive Name SegmentDefinitions BoundaryDefinitions",
	"SegmentDefinitions":          "SegmentDefinition*",
	"SegmentDefinition":           "@id! @isActive Representations! FeatureValue*",
	"BoundaryDefinitions":         "BoundaryDefinition*",
	"BoundaryDefinition":          "@id! @isActive Representations!",
	"Representations":             "Representation*",
	"NaturalClasses":              "FeatureNaturalClass* SegmentNaturalClass*",
	"FeatureNaturalClass":         "@id! @isActive Name FeatureValue*",
	"SegmentNaturalClass":         "@id! @isActive Name Segment*",
	"Families":                    "Family*",
	"PhonologicalRuleDefinitions": "PhonologicalRule* MetathesisRule*",
	"Strata":                      "Stratum*",
	"Stratum": "@isActive @characterDefinitionTable! @cyclicity @phonologicalRuleOrder @morphologicalRuleOrder @phonologicalRules @morphologicalRules " +
		"Name MorphologicalRuleDefinitions AffixTemplates LexicalEntries",
	"AffixTemplates": "AffixTemplate*",
	"AffixTemplate":  "@isActive @final @requiredPartsOfSpeech @requiredSubcategorizedRules Name Slot*",
	"Slot":           "@isActive @optional @morphologicalRules! Name",
	"LexicalEntries": "LexicalEntry*",
	"LexicalEntry": "@id! @isActive @family @partOfSpeech @morphologicalRules @subcategorizations @ruleFeatures @obligatoryHeadFeatures " +
		"@obligatoryFootFeatures @partial Allomorphs! AssignedHeadFeatures AssignedFootFeatures " + labels,
	"Allomorphs": "Allomorph*",
	"Allomorph":  "@id! @isActive @stemName @isBound PhoneticShape! " + environments,
	"RequiredEnvironments ExcludedEnvironments": "Environment*",
	"Environment":                      "LeftEnvironment RightEnvironment",
	"LeftEnvironment RightEnvironment": "PhoneticTemplate!",
	"PhoneticTemplate":                 "@initialBoundaryCondition @finalBoundaryCondition PhoneticSequence!",
	"MorphologicalRuleDefinitions":     "MorphologicalRule* RealizationalRule* CompoundingRule*",
	"MorphologicalRule": ruleAttrs + " @requiredPartsOfSpeech @requiredSubcategorizedRules @requiredStemName @partial Name MorphologicalSubrules! " +
		outputs + " " + requirements + " " + labels,
	"RealizationalRule": "@id! @isActive @blockable Name MorphologicalSubrules! RealizationalFeatures " + requirements + " " + labels,
	"CompoundingRule": ruleAttrs + " @headPartsOfSpeech @nonHeadPartsOfSpeech @headSubcategorizedRules @nonHeadSubcategorizedRules " +
		"@headProdRestrictionsMprFeatures @nonHeadProdRestrictionsMprFeatures @outputProdRestrictionsMprFeatures Name CompoundingSubrules! " + outputs +
		" HeadRequiredHeadFeatures NonHeadRequiredHeadFeatures HeadRequiredFootFeatures NonHeadRequiredFootFeatures",
	"MorphologicalSubrules":                     "MorphologicalSubrule*",
	"MorphologicalSubrule":                      "@id! @isActive VariableFeatures MorphologicalInput! MorphologicalOutput! " + requirements + " " + environments,
	"CompoundingSubrules":                       "CompoundingSubrule*",
	"CompoundingSubrule":                        "@isActive VariableFeatures HeadMorphologicalInput! NonHeadMorphologicalInput! MorphologicalOutput!",
	"MorphologicalInput HeadMorphologicalInput": tagAttrs + " PhoneticSequence*",
	"NonHeadMorphologicalInput":                 "PhoneticSequence*",
	"MorphologicalOutput":                       "@MPRFeatures @redupMorphType CopyFromInput* InsertSegments* InsertSimpleContext* ModifyFromInput*",
	"CopyFromInput":                             "@index!",
	"ModifyFromInput":                           "@index! SimpleContext!",
	"InsertSegments":                            "@characterDefinitionTable PhoneticShape!",
	"InsertSimpleContext":                       "SimpleContext!",
	"OutputSubcategorizationOverrides":          "OutputSubcategorizationOverride*",
	"OutputSubcategorizationOverride":           "@isActive @inputSubcategorization @outputSubcategorization",
	"PhoneticSequence":                          "@id OptionalSegmentSequence* " + sequenceItems,
	"OptionalSegmentSequence":                   "@id @min @max " + sequenceItems,
	"Segment":                                   "@id @segment!",
	"Segments":                                  "@id @characterDefinitionTable PhoneticShape!",
	"BoundaryMarker":                            "@id @boundary!",
	"SimpleContext":                             "@id @naturalClass! AlphaVariables",
	"MorphemeCoOccurrenceRules":                 "MorphemeCoOccurrenceRule*",
	"MorphemeCoOccurrenceRule":                  "@isActive @type @adjacency @primaryMorpheme! @otherMorphemes!",
	"AllomorphCoOccurrenceRules":                "AllomorphCoOccurrenceRule*",
	"AllomorphCoOccurrenceRule":                 "@isActive @type @adjacency @primaryAllomorph! @otherAllomorphs!",
	"SyntacticRules":                            "SyntacticRule*",
})

var attrValues = expand(map[string]string{
	"@blockable @final @optional @partial @isBound @initialBoundaryCondition @finalBoundaryCondition": "true false",
	"@multipleApplication":    "0 1 2 3 4 5 6 7 8 9",
	"@matchType":              "any all",
	"@outputType":             "overwrite append",
	"@cyclicity":              "cyclic noncyclic",
	"@phonologicalRuleOrder":  "linear simultaneous",
	"@morphologicalRuleOrder": "linear unordered",
	"@redupMorphType":         "prefix suffix implicit",
	"@type":                   "exclude require",
	"@adjacency":              "anywhere somewhereToLeft somewhereToRight adjacentToLeft adjacentToRight",
})

var inexpressible = map[string]string{
	"PhonologicalRule": "XAmple has no phonological rules",
	"MetathesisRule":   "XAmple has no phonological rules",
	"VariableFeatures": "alpha variables tie one segment's features to another's",
	"AlphaVariables":   "alpha variables tie one segment's features to another's",
}

// expand gives each of a key's names the key's words, each with its mark apart.
func expand(grouped map[string]string) map[string]map[string]string {
	single := map[string]map[string]string{}
	for names, words := range grouped {
		marks := map[string]string{}
		for word := range strings.FieldsSeq(words) {
			bare := strings.TrimRight(word, "*!")
			marks[bare] = word[len(bare):]
		}
		for name := range strings.FieldsSeq(names) {
			single[name] = marks
		}
	}
	return single
}

func (r *reader) checkSchema(root *hcxml.Element) {
	ids := map[[2]string]bool{}
	root.Walk(func(e *hcxml.Element) bool {
		known, isKnown := schema[e.Name]
		if why, found := inexpressible[e.Name]; found && e.IsActive() {
			r.refused.Add(e, "%s", why)
		}
		if _, switchable := known["@isActive"]; !isKnown || switchable && !e.IsActive() {
			return false
		}
		if kind := idKinds[e.Name]; kind != "" {
			r.checkUnique(e, kind, ids)
		}
		if strings.HasSuffix(e.Name, "Subrule") { // the ids of its input parts count only here
			parts := map[[2]string]bool{}
			for _, part := range e.All("*", "PhoneticSequence") {
				r.checkUnique(part, "part", parts)
			}
		}
		r.checkContent(e, known)
		return true
	})
}

// idKinds groups the elements whose ids HermitCrab looks up together. Without a DOCTYPE it takes any
// other id twice.
var idKinds = map[string]string{
	"LexicalEntry": "morpheme", "MorphologicalRule": "morpheme", "RealizationalRule": "morpheme", "CompoundingRule": "morpheme",
	"Allomorph": "allomorph", "MorphologicalSubrule": "allomorph",
	"SegmentDefinition": "character", "BoundaryDefinition": "character",
	"FeatureNaturalClass": "class", "SegmentNaturalClass": "class",
	"SymbolicFeature": "feature", "ComplexFeature": "feature", "Symbol": "symbol", "PartOfSpeech": "symbol",
	"CharacterDefinitionTable": "table", "StemName": "stem name", "Family": "family", "MorphologicalPhonologicalRuleFeature": "rule feature",
}

func (r *reader) checkUnique(e *hcxml.Element, kind string, seen map[[2]string]bool) {
	key := [2]string{kind, e.Attr("id")}
	if key[1] != "" && seen[key] {
		r.refused.Add(e, "another element has the same id")
	}
	seen[key] = true
}

func (r *reader) checkContent(e *hcxml.Element, known map[string]string) {
	var given []string
	for _, attr := range e.Attrs {
		name := "@" + attr.Name.Local
		given = append(given, name)
		if _, found := known[name]; !found || attr.Name.Space != "" {
			r.refused.Add(e, "unknown attribute %s", attr.Name.Local)
		} else if values := attrValues[name]; values != nil {
			if _, found := values[e.Attr(attr.Name.Local)]; !found {
				r.refused.Add(e, "unknown value %q of %s", attr.Value, attr.Name.Local)
			}
		}
	}
	for _, child := range e.Children {
		switch mark, found := known[child.Name]; {
		case !found:
			r.refused.Add(child, "unknown element inside <%s>", e.Name)
		case mark == "*":
		case slices.Contains(given, child.Name):
			r.refused.Add(child, "a second one inside <%s>", e.Name)
		default:
			given = append(given, child.Name)
		}
	}
	if _, takesText := known["#"]; !takesText && strings.TrimSpace(e.Text) != "" {
		r.refused.Add(e, "unexpected text")
	}
	for name, mark := range known {
		if mark == "!" && (!slices.Contains(given, name) || name[0] == '@' && e.Attr(name[1:]) == "") {
			r.refused.Add(e, "%s is missing", name)
		}
	}
}
