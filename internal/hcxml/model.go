package hcxml

// This file and the two beside it, model_morphology.go and model_phonology.go, are the typed model of a grammar.
// Their struct tags are all that the project knows of HermitCrabInput.dtd; dtd.go says how to read them.

// Element is what every part of the model has.
type Element struct {
	Tag        string // the element's name; in a value that you build, needed only where a type has several
	Line       int
	ID         string
	IsInactive bool
}

// Model is a whole file.
type Model struct {
	Element
	HasDoctype bool        // hc then validates the file
	Languages  []*Language `dtd:"Language vital"`
}

// Language is a grammar. A file has one that is active.
type Language struct {
	Element               `dtd:"isActive"`
	Name                  string              `dtd:"Name always"`
	PartsOfSpeech         []*PartOfSpeech     `dtd:"PartsOfSpeech>PartOfSpeech vital"`
	FeatureSystems        []*FeatureSystem    `dtd:"PhonologicalFeatureSystem"`
	HeadFeatures          []*Feature          `dtd:"HeadFeatures>SymbolicFeature|ComplexFeature"`
	FootFeatures          []*Feature          `dtd:"FootFeatures>SymbolicFeature|ComplexFeature"`
	RuleFeatures          *RuleFeatureSystem  `dtd:"MorphologicalPhonologicalRuleFeatures"`
	StemNames             []*StemName         `dtd:"StemNames>StemName"`
	Tables                []*TableDefinition  `dtd:"CharacterDefinitionTable vital"`
	Classes               []*NaturalClass     `dtd:"NaturalClasses>FeatureNaturalClass|SegmentNaturalClass"`
	Families              []*Family           `dtd:"Families>Family"`
	PhonologicalRules     []*PhonologicalRule `dtd:"PhonologicalRuleDefinitions>PhonologicalRule|MetathesisRule"`
	Strata                []*Stratum          `dtd:"Strata>Stratum vital"`
	MorphemeCoOccurrence  []*CoOccurrence     `dtd:"MorphemeCoOccurrenceRules>MorphemeCoOccurrenceRule"`
	AllomorphCoOccurrence []*CoOccurrence     `dtd:"AllomorphCoOccurrenceRules>AllomorphCoOccurrenceRule"`
	SyntacticRules        []*SyntacticRule    `dtd:"SyntacticRules>SyntacticRule"` // hc ignores them
}

// The Tags of the types that stand for several kinds of element.
const (
	SymbolicFeature = "SymbolicFeature"
	ComplexFeature  = "ComplexFeature"

	SegmentDefinition  = "SegmentDefinition"
	BoundaryDefinition = "BoundaryDefinition"

	FeatureClass = "FeatureNaturalClass"
	SegmentClass = "SegmentNaturalClass"

	RewriteRule    = "PhonologicalRule"
	MetathesisRule = "MetathesisRule"

	AffixRule         = "MorphologicalRule"
	RealizationalRule = "RealizationalRule"
	CompoundingRule   = "CompoundingRule"

	CopyFromInput       = "CopyFromInput"
	ModifyFromInput     = "ModifyFromInput"
	InsertSegments      = "InsertSegments"
	InsertSimpleContext = "InsertSimpleContext"

	Segment        = "Segment"
	Segments       = "Segments"
	SimpleContext  = "SimpleContext"
	BoundaryMarker = "BoundaryMarker"
	Repeat         = "OptionalSegmentSequence"
)

// PartOfSpeech is a category of words.
type PartOfSpeech struct {
	Element `dtd:"id=symbol"`
	Name    string `dtd:"Name always"`
}

// Feature declares a phonological, head or foot feature. A complex one holds other features.
type Feature struct {
	Element `dtd:"id=feature isActive"`
	Default string    `SymbolicFeature:"@defaultSymbol"`
	Name    string    `dtd:"Name always"`
	Symbols []*Symbol `SymbolicFeature:"Symbols>Symbol required"`
}

// Symbol is a value that a feature can have.
type Symbol struct {
	Element `dtd:"id=symbol"`
	Name    string `dtd:"#text"`
}

// FeatureValue gives a symbolic feature some symbols, or a complex one further values.
type FeatureValue struct {
	Element `dtd:"isActive"`
	Feature string          `dtd:"@feature required"`
	Symbols []string        `dtd:"@symbolValues vital"`
	Values  []*FeatureValue `dtd:"FeatureValue vital"`
}

// RuleFeatureSystem declares the rule features, also called MPR features, such as inflection classes.
type RuleFeatureSystem struct {
	Element
	Features []*RuleFeature      `dtd:"MorphologicalPhonologicalRuleFeature vital"`
	Groups   []*RuleFeatureGroup `dtd:"MorphologicalPhonologicalRuleFeatureGroup"`
}

// RuleFeature is something that a word has or lacks, and that only rules see.
type RuleFeature struct {
	Element `dtd:"id=rulefeature isActive"`
	Name    string `dtd:"#text"`
}

// RuleFeatureGroup says how some rule features are matched and given. See RuleFeatureGroups.
type RuleFeatureGroup struct {
	Element  `dtd:"isActive"`
	NeedsAll bool     `dtd:"@matchType=any|all"`
	Appends  bool     `dtd:"@outputType=overwrite|append"`
	Features []string `dtd:"@features required"`
	Name     string   `dtd:"Name always"`
}

// StemName is a set of regions, of which the finished word's features must be in one.
type StemName struct {
	Element       `dtd:"id=stemname"`
	PartsOfSpeech []string  `dtd:"@partsOfSpeech required"`
	Name          string    `dtd:"Name always"`
	Regions       []*Region `dtd:"Regions>Region required"`
}

// Region is a part of a paradigm.
type Region struct {
	Element
	Head []*FeatureValue `dtd:"AssignedHeadFeatures>FeatureValue"`
	Foot []*FeatureValue `dtd:"AssignedFootFeatures>FeatureValue"`
}

// Family holds entries of which an irregular one blocks the regular forms of another.
type Family struct {
	Element `dtd:"id=family isActive"`
	Name    string `dtd:"#text"`
}

// CoOccurrence requires or excludes other morphemes, or allomorphs, in a word that has the primary one.
type CoOccurrence struct {
	Element    `dtd:"isActive"`
	IsRequired bool     `dtd:"@type=exclude|require"`
	Primary    string   `MorphemeCoOccurrenceRule:"@primaryMorpheme required" AllomorphCoOccurrenceRule:"@primaryAllomorph required"`
	Others     []string `MorphemeCoOccurrenceRule:"@otherMorphemes required" AllomorphCoOccurrenceRule:"@otherAllomorphs required"`
	Adjacency  string   `dtd:"@adjacency=anywhere|somewhereToLeft|somewhereToRight|adjacentToLeft|adjacentToRight"`
}

// SyntacticRule is a subcategorization frame.
type SyntacticRule struct {
	Element `dtd:"id=frame"`
	Name    string `dtd:"#text"`
}

// Property is a user's own note on a morpheme or an allomorph.
type Property struct {
	Element
	Name  string `dtd:"@name literal always"`
	Value string `dtd:"#text"`
}
