package hcxml

// FeatureSystem declares the phonological features.
type FeatureSystem struct {
	Element  `dtd:"isActive"`
	Features []*Feature `dtd:"SymbolicFeature vital"`
}

// TableDefinition declares the characters of a stratum.
type TableDefinition struct {
	Element    `dtd:"id=table isActive"`
	Name       string                 `dtd:"Name always"`
	Segments   []*CharacterDefinition `dtd:"SegmentDefinitions>SegmentDefinition vital"`
	Boundaries []*CharacterDefinition `dtd:"BoundaryDefinitions>BoundaryDefinition"`
}

// CharacterDefinition declares a segment or a boundary.
type CharacterDefinition struct {
	Element   `dtd:"id=character isActive"`
	Spellings []string        `dtd:"Representations>Representation required"`
	Values    []*FeatureValue `SegmentDefinition:"FeatureValue"`
}

// NaturalClass is a FeatureClass or a SegmentClass. A root's shape names it by its Name.
type NaturalClass struct {
	Element `dtd:"id=class isActive"`
	Name    string          `dtd:"Name always"`
	Values  []*FeatureValue `FeatureNaturalClass:"FeatureValue"`
	Members []*Item         `SegmentNaturalClass:"Segment vital"`
}

// PhonologicalRule is a RewriteRule or a MetathesisRule.
type PhonologicalRule struct {
	Element `dtd:"id=phonology isActive"`
	Order   string `dtd:"@multipleApplicationOrder=leftToRightIterative|rightToLeftIterative|simultaneous"`
	Name    string `dtd:"Name always"`

	Variables []*Variable       `PhonologicalRule:"VariableFeatures>VariableFeature"`
	Input     *Sequence         `PhonologicalRule:"PhoneticInput>PhoneticSequence always"` // nil or empty for an insertion
	Subrules  []*RewriteSubrule `PhonologicalRule:"PhonologicalSubrules>PhonologicalSubrule required"`

	// The two items of the pattern that change places, by id.
	LeftSwitch  string   `MetathesisRule:"@leftSwitch required"`
	RightSwitch string   `MetathesisRule:"@rightSwitch required"`
	Pattern     *Pattern `MetathesisRule:"StructuralDescription>PhoneticTemplate required"`
}

// The values of a PhonologicalRule's Order.
const (
	LeftToRight  = "leftToRightIterative"
	RightToLeft  = "rightToLeftIterative"
	Simultaneous = "simultaneous"
)

// RewriteSubrule is what a rule's input becomes in some environment.
type RewriteSubrule struct {
	Element              `dtd:"isActive"`
	PartsOfSpeech        []string     `dtd:"@requiredPartsOfSpeech"`
	RequiredRuleFeatures []string     `dtd:"@requiredMPRFeatures"`
	ExcludedRuleFeatures []string     `dtd:"@excludedMPRFeatures"`
	Output               *Sequence    `dtd:"PhoneticOutput>PhoneticSequence always"` // nil or empty for a deletion
	Environment          *Environment `dtd:"Environment"`

	// hc ignores these.
	PreviousWord *OtherWord `dtd:"PreviousWord"`
	NextWord     *OtherWord `dtd:"NextWord"`
}

// OtherWord is a condition on the word before or after.
type OtherWord struct {
	Element `dtd:"id=word"`
	Pattern *Pattern `dtd:"PhoneticTemplate vital"`
	None    *NoWord  `dtd:"Null vital"`
}

// NoWord says that there must be none.
type NoWord struct {
	Element `dtd:"id=word"`
}

// Variable declares an alpha variable: a feature that must agree wherever the variable stands.
type Variable struct {
	Element `dtd:"id"`
	Letter  string `dtd:"@name literal required"` // Greek
	Feature string `dtd:"@phonologicalFeature required"`
}

// Environment is what must stand on each side of some segments.
type Environment struct {
	Element
	Left  *Pattern `dtd:"LeftEnvironment>PhoneticTemplate"`
	Right *Pattern `dtd:"RightEnvironment>PhoneticTemplate"`
}

// Pattern is a sequence that may be tied to the word's edges.
type Pattern struct {
	Element
	AtStart  bool     `dtd:"@initialBoundaryCondition=false|true"`
	AtEnd    bool     `dtd:"@finalBoundaryCondition=false|true"`
	Sequence Sequence `dtd:"PhoneticSequence required"`
}

// Sequence is a row of items. As a part of a subrule's input, it has an ID.
type Sequence struct {
	Element `dtd:"id"`
	Items   []*Item `dtd:"Segment|Segments|SimpleContext|OptionalSegmentSequence|BoundaryMarker"`
}

// Item is a Segment, a BoundaryMarker, the Segments of a shape, a SimpleContext for a class, or a Repeat.
type Item struct {
	Element   `dtd:"id"`
	Character string `Segment:"@segment required" BoundaryMarker:"@boundary required"`

	Table string `Segments:"@characterDefinitionTable"`
	Shape string `Segments:"PhoneticShape required"`

	Class     string         `SimpleContext:"@naturalClass required"`
	Variables []*VariableUse `SimpleContext:"AlphaVariables>AlphaVariable"`

	Min   int     `OptionalSegmentSequence:"@min=0 always"`
	Max   int     `OptionalSegmentSequence:"@max=-1 always"` // or Unbounded
	Items []*Item `OptionalSegmentSequence:"Segment|Segments|SimpleContext|BoundaryMarker vital"`
}

// Unbounded is the Max of a Repeat that may match any number of times.
const Unbounded = -1

// VariableUse ties a segment's feature to a Variable.
type VariableUse struct {
	Element
	Variable   string `dtd:"@variableFeature required"`
	IsOpposite bool   `dtd:"@polarity=plus|minus"`
}
