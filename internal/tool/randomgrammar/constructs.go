package randomgrammar

import (
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
)

// Construct is something that a grammar may have beyond roots, prefixes and suffixes. Its value is the name that
// users know it by.
type Construct string

// The constructs. Phonology stands for all those from FeatureChanges to RuleConditions.
const (
	Phonology      Construct = "phonology"
	FeatureChanges Construct = "feature-changes"
	Deletion       Construct = "deletion"
	Epenthesis     Construct = "epenthesis"
	Coalescence    Construct = "coalescence"
	Splitting      Construct = "splitting"
	Metathesis     Construct = "metathesis"
	RuleDirections Construct = "rule-directions"
	RuleConditions Construct = "rule-conditions"

	Templates       Construct = "templates"
	Strata          Construct = "strata"
	Compounds       Construct = "compounds"
	Realizational   Construct = "realizational"
	Repeats         Construct = "repeats"
	Partials        Construct = "partials"
	Circumfixes     Construct = "circumfixes"
	Infixes         Construct = "infixes"
	Reduplication   Construct = "reduplication"
	Truncation      Construct = "truncation"
	Mutation        Construct = "mutation"
	InsertedClasses Construct = "inserted-classes"
	NullAffixes     Construct = "null-affixes"
	ZeroAffixes     Construct = "zero-affixes"

	Allomorphs         Construct = "allomorphs"
	Environments       Construct = "environments"
	StemPatterns       Construct = "stem-patterns"
	BoundRoots         Construct = "bound-roots"
	Categories         Construct = "categories"
	Features           Construct = "features"
	ObligatoryFeatures Construct = "obligatory-features"
	DefaultSymbols     Construct = "default-symbols"
	RuleFeatures       Construct = "rule-features"
	StemNames          Construct = "stem-names"
	Families           Construct = "families"
	CoOccurrence       Construct = "co-occurrence"
	RootPatterns       Construct = "root-patterns"
	Guessing           Construct = "guessing"

	Boundaries      Construct = "boundaries"
	SegmentFeatures Construct = "segment-features"
	AlphaVariables  Construct = "alpha-variables"
	Tables          Construct = "tables"
	OddLetters      Construct = "odd-letters"
	OddIDs          Construct = "odd-ids"
	Inactive        Construct = "inactive"
	Settings        Construct = "settings"
)

// description says how a construct is chosen, and how it is recognised.
type description struct {
	Construct
	weight   int         // how often it is a grammar's topic
	needs    []Construct // without which it means nothing
	goesWith []Construct // with which it interacts, and which are therefore often added
	isIn     func(*contents) bool
}

type list = []Construct

var onWords = list{Boundaries, Strata, RuleDirections, RuleConditions, AlphaVariables, SegmentFeatures}

var descriptions = []description{
	{Construct: FeatureChanges, weight: 4, goesWith: onWords, isIn: rewrites(func(in, out int) bool { return in == out })},
	{Construct: Deletion, weight: 3, goesWith: append(list{Settings}, onWords...), isIn: rewrites(func(in, out int) bool { return out == 0 })},
	{Construct: Epenthesis, weight: 3, goesWith: onWords, isIn: rewrites(func(in, out int) bool { return in == 0 })},
	{Construct: Coalescence, weight: 1, goesWith: onWords, isIn: rewrites(func(in, out int) bool { return in > out && out > 0 })},
	{Construct: Splitting, weight: 1, goesWith: onWords, isIn: rewrites(func(in, out int) bool { return out > in && in > 0 })},
	{Construct: Metathesis, weight: 2, goesWith: list{Boundaries, RuleDirections}, isIn: element(hcxml.MetathesisRule)},
	{Construct: RuleDirections, isIn: field("multipleApplicationOrder")},
	{Construct: RuleConditions, goesWith: list{RuleFeatures, Categories}, isIn: (*contents).hasRuleConditions},

	{Construct: Templates, weight: 4, goesWith: list{Categories, Features, Partials, Strata}, isIn: element("AffixTemplate")},
	{Construct: Strata, weight: 3, goesWith: list{Templates, Tables, Compounds, Settings}, isIn: func(c *contents) bool { return len(c.Strata) > 1 }},
	{Construct: Compounds, weight: 5, goesWith: list{Settings, RuleFeatures, Features, Categories, StemPatterns, Repeats, Strata}, isIn: element(hcxml.CompoundingRule)},
	{Construct: Realizational, weight: 4, goesWith: list{Templates, Features, Families, RuleFeatures, Allomorphs}, isIn: element(hcxml.RealizationalRule)},
	{Construct: Repeats, weight: 1, isIn: field("multipleApplication")},
	{Construct: Partials, weight: 3, needs: list{Templates}, goesWith: list{Categories, Compounds, Settings}, isIn: field("partial")},
	{Construct: Circumfixes, weight: 1, goesWith: list{Environments, CoOccurrence}, isIn: subrule(isCircumfix)},
	{Construct: Infixes, weight: 2, goesWith: list{Environments, Boundaries}, isIn: subrule(isInfix)},
	{Construct: Reduplication, weight: 3, goesWith: list{Boundaries, Environments, Mutation}, isIn: subrule(isReduplication)},
	{Construct: Truncation, weight: 1, goesWith: list{Boundaries}, isIn: subrule(isTruncation)},
	{Construct: Mutation, weight: 2, goesWith: list{SegmentFeatures, AlphaVariables}, isIn: subrule(isMutation)},
	{Construct: InsertedClasses, weight: 2, goesWith: list{SegmentFeatures, AlphaVariables}, isIn: element(hcxml.InsertSimpleContext)},
	{Construct: NullAffixes, weight: 1, needs: list{Boundaries}, goesWith: list{Templates, Environments}, isIn: subrule(isNull)},
	{Construct: ZeroAffixes, weight: 1, goesWith: list{Templates}, isIn: subrule(isZero)},

	{Construct: Allomorphs, weight: 4, goesWith: list{Environments, Features, BoundRoots, StemPatterns, RuleFeatures, CoOccurrence}, isIn: (*contents).hasAllomorphs},
	{Construct: Environments, weight: 3, goesWith: list{Allomorphs, Boundaries}, isIn: (*contents).hasEnvironments},
	{Construct: StemPatterns, weight: 1, goesWith: list{Allomorphs}, isIn: subrule(hasStemPattern)},
	{Construct: BoundRoots, weight: 1, goesWith: list{Allomorphs, Compounds}, isIn: field("isBound")},
	{Construct: Categories, weight: 2, goesWith: list{Templates}, isIn: field("requiredPartsOfSpeech", "outputPartOfSpeech", "headPartsOfSpeech", "nonHeadPartsOfSpeech")},
	{Construct: Features, weight: 3, goesWith: list{Templates, Allomorphs, ObligatoryFeatures, DefaultSymbols}, isIn: (*contents).hasFeatures},
	{Construct: ObligatoryFeatures, weight: 1, needs: list{Features}, goesWith: list{Compounds}, isIn: field("outputObligatoryFeatures")},
	{Construct: DefaultSymbols, isIn: field("defaultSymbol")},
	{Construct: RuleFeatures, weight: 3, goesWith: list{Allomorphs, Templates}, isIn: element("MorphologicalPhonologicalRuleFeature")},
	{Construct: StemNames, weight: 2, needs: list{Features}, goesWith: list{Allomorphs, Templates}, isIn: field("stemName", "requiredStemName")},
	{Construct: Families, weight: 2, needs: list{Features}, goesWith: list{Categories, Templates, Compounds}, isIn: field("family")},
	{Construct: CoOccurrence, weight: 4, goesWith: list{Allomorphs, Templates, Compounds}, isIn: element("MorphemeCoOccurrenceRule", "AllomorphCoOccurrenceRule")},
	{Construct: RootPatterns, weight: 1, goesWith: list{SegmentFeatures}, isIn: (*contents).hasRootPatterns},
	{Construct: Guessing, weight: 3, needs: list{RootPatterns, Settings}, goesWith: list{BoundRoots, RuleFeatures, Categories, Environments, Features, StemNames, Partials, CoOccurrence},
		isIn: func(c *contents) bool { return c.settings.GuessRoots }},

	{Construct: Boundaries, isIn: element(hcxml.BoundaryDefinition)},
	{Construct: SegmentFeatures, isIn: element("PhonologicalFeatureSystem")},
	{Construct: AlphaVariables, needs: list{SegmentFeatures}, isIn: element("AlphaVariable")},
	{Construct: Tables, needs: list{Strata}, isIn: func(c *contents) bool { return len(c.Tables) > 1 }},
	{Construct: OddLetters, weight: 1, isIn: (*contents).hasOddLetters},
	{Construct: OddIDs, weight: 1, isIn: (*contents).hasOddIDs},
	{Construct: Inactive, weight: 1, goesWith: list{Templates, Allomorphs, CoOccurrence}, isIn: (*contents).hasInactive},
	{Construct: Settings, weight: 1, isIn: func(c *contents) bool { return len(c.settings.Unapplied(nil)) > 0 }},
}

var phonological = list{FeatureChanges, Deletion, Epenthesis, Coalescence, Splitting, Metathesis, RuleDirections, RuleConditions}

// All lists the constructs, with Phonology first.
func All() []Construct {
	all := list{Phonology}
	for _, d := range descriptions {
		all = append(all, d.Construct)
	}
	return all
}

// Join writes constructs as a list.
func Join(constructs []Construct, separator string) string {
	var names []string
	for _, c := range constructs {
		names = append(names, string(c))
	}
	return strings.Join(names, separator)
}

// ParseList reads names with commas between them.
func ParseList(text string) (constructs []Construct, err error) {
	for name := range strings.SplitSeq(text, ",") {
		c := Construct(strings.TrimSpace(name))
		if !slices.Contains(All(), c) {
			return nil, fmt.Errorf("there is no construct %q; choose among %s", name, Join(All(), ", "))
		}
		constructs = append(constructs, c)
	}
	return constructs, nil
}

// In lists the constructs that a grammar has, with its settings.
func In(model *hcxml.Model, settings contract.Settings) (constructs []Construct) {
	c := &contents{Language: model.Languages[0], parts: model.Parts(), settings: settings}
	for _, d := range descriptions {
		if d.isIn(c) {
			constructs = append(constructs, d.Construct)
		}
	}
	return constructs
}
