package hcxml

// Stratum is one level of a grammar. A word passes through each in turn.
type Stratum struct {
	Element           `dtd:"isActive"`
	Table             string   `dtd:"@characterDefinitionTable required"`
	IsUnordered       bool     `dtd:"@morphologicalRuleOrder=linear|unordered"`
	PhonologicalRules []string `dtd:"@phonologicalRules"`
	Listed            []string `dtd:"@morphologicalRules"` // the rules that apply outside templates, in order

	Name      string      `dtd:"Name always"`
	Rules     []*Rule     `dtd:"MorphologicalRuleDefinitions>MorphologicalRule|RealizationalRule|CompoundingRule"`
	Templates []*Template `dtd:"AffixTemplates>AffixTemplate"`
	Entries   []*Entry    `dtd:"LexicalEntries>LexicalEntry"`

	// hc ignores these.
	IsCyclic       bool `dtd:"@cyclicity=noncyclic|cyclic"`
	IsSimultaneous bool `dtd:"@phonologicalRuleOrder=linear|simultaneous"`
}

// Template is a row of slots, the innermost first.
type Template struct {
	Element       `dtd:"isActive"`
	IsNonFinal    bool     `dtd:"@final=true|false always"` // without a DOCTYPE, hc has no default for it
	PartsOfSpeech []string `dtd:"@requiredPartsOfSpeech"`
	Name          string   `dtd:"Name always"`
	Slots         []*Slot  `dtd:"Slot vital"`

	RequiredFrames []string `dtd:"@requiredSubcategorizedRules"` // hc ignores them
}

// Slot is filled by one of its rules.
type Slot struct {
	Element    `dtd:"isActive"`
	IsOptional bool     `dtd:"@optional=false|true"`
	Rules      []string `dtd:"@morphologicalRules required"`
	Name       string   `dtd:"Name always"`
}

// Entry is a lexical entry: a root.
type Entry struct {
	Element      `dtd:"id=morpheme isActive"`
	PartOfSpeech string   `dtd:"@partOfSpeech"`
	Family       string   `dtd:"@family"`
	RuleFeatures []string `dtd:"@ruleFeatures"`
	IsPartial    bool     `dtd:"@partial=false|true"`

	Allomorphs []*Allomorph    `dtd:"Allomorphs>Allomorph required"`
	Head       []*FeatureValue `dtd:"AssignedHeadFeatures>FeatureValue"`
	Foot       []*FeatureValue `dtd:"AssignedFootFeatures>FeatureValue"`
	MorphemeID string          `dtd:"MorphemeId"`
	Gloss      string          `dtd:"Gloss"`
	Properties []*Property     `dtd:"Properties>Property"`

	// hc ignores these.
	Rules          []string `dtd:"@morphologicalRules"`
	Frames         []string `dtd:"@subcategorizations"`
	ObligatoryHead []string `dtd:"@obligatoryHeadFeatures"`
	ObligatoryFoot []string `dtd:"@obligatoryFootFeatures"`
}

// Allomorph is a form of a root.
type Allomorph struct {
	Element    `dtd:"id=allomorph isActive"`
	StemName   string         `dtd:"@stemName"`
	IsBound    bool           `dtd:"@isBound=false|true"`
	Shape      string         `dtd:"PhoneticShape required"`
	Required   []*Environment `dtd:"RequiredEnvironments>Environment"`
	Excluded   []*Environment `dtd:"ExcludedEnvironments>Environment"`
	Properties []*Property    `dtd:"Properties>Property"`
}

// Rule is an AffixRule, a RealizationalRule or a CompoundingRule. What the last requires, it requires of the head.
type Rule struct {
	Element       `dtd:"id=morpheme isActive"`
	IsUnblockable bool     `dtd:"@blockable=true|false"`
	IsPartial     bool     `MorphologicalRule:"@partial=false|true"`
	Applications  int      `dtd:"@multipleApplication=1|0|2|3|4|5|6|7|8|9" RealizationalRule:"-"`
	StemName      string   `MorphologicalRule:"@requiredStemName"`
	RequiredPOS   []string `MorphologicalRule:"@requiredPartsOfSpeech" CompoundingRule:"@headPartsOfSpeech"`
	NonHeadPOS    []string `CompoundingRule:"@nonHeadPartsOfSpeech"`
	OutputPOS     string   `dtd:"@outputPartOfSpeech" RealizationalRule:"-"`
	Obligatory    []string `dtd:"@outputObligatoryFeatures" RealizationalRule:"-"`

	// Each stem of a compound needs one of its rule features.
	HeadRuleFeatures    []string `CompoundingRule:"@headProdRestrictionsMprFeatures"`
	NonHeadRuleFeatures []string `CompoundingRule:"@nonHeadProdRestrictionsMprFeatures"`
	OutputRuleFeatures  []string `CompoundingRule:"@outputProdRestrictionsMprFeatures"`

	Name         string           `dtd:"Name always"`
	Subrules     []*Subrule       `dtd:"MorphologicalSubrules>MorphologicalSubrule required" CompoundingRule:"CompoundingSubrules>CompoundingSubrule required"`
	Overrides    []*FrameOverride `dtd:"OutputSubcategorizationOverrides>OutputSubcategorizationOverride" RealizationalRule:"-"` // hc ignores them
	Realizes     []*FeatureValue  `RealizationalRule:"RealizationalFeatures>FeatureValue"`
	OutputHead   []*FeatureValue  `dtd:"OutputHeadFeatures>FeatureValue" RealizationalRule:"-"`
	OutputFoot   []*FeatureValue  `dtd:"OutputFootFeatures>FeatureValue" RealizationalRule:"-"`
	RequiredHead []*FeatureValue  `dtd:"RequiredHeadFeatures>FeatureValue" CompoundingRule:"HeadRequiredHeadFeatures>FeatureValue"`
	NonHeadHead  []*FeatureValue  `CompoundingRule:"NonHeadRequiredHeadFeatures>FeatureValue"`
	RequiredFoot []*FeatureValue  `dtd:"RequiredFootFeatures>FeatureValue" CompoundingRule:"HeadRequiredFootFeatures>FeatureValue"`
	NonHeadFoot  []*FeatureValue  `CompoundingRule:"NonHeadRequiredFootFeatures>FeatureValue"`
	MorphemeID   string           `dtd:"MorphemeId" CompoundingRule:"-"`
	Gloss        string           `dtd:"Gloss" CompoundingRule:"-"`
	Properties   []*Property      `dtd:"Properties>Property" CompoundingRule:"-"`

	// hc ignores these.
	RequiredFrames []string `MorphologicalRule:"@requiredSubcategorizedRules" CompoundingRule:"@headSubcategorizedRules"`
	NonHeadFrames  []string `CompoundingRule:"@nonHeadSubcategorizedRules"`
	OutputFrames   []string `dtd:"@outputSubcategorization" RealizationalRule:"-"`
}

// FrameOverride replaces one subcategorization frame by another.
type FrameOverride struct {
	Element `dtd:"isActive"`
	Input   string `dtd:"@inputSubcategorization vital"`
	Output  string `dtd:"@outputSubcategorization"`
}

// Subrule is an allomorph of an affix, or one way to make a compound.
type Subrule struct {
	Element   `dtd:"id=allomorph isActive" CompoundingSubrule:"isActive"`
	Variables []*Variable `dtd:"VariableFeatures>VariableFeature"`
	Input     Input       `MorphologicalSubrule:"MorphologicalInput required" CompoundingSubrule:"HeadMorphologicalInput required"`
	NonHead   []*Sequence `CompoundingSubrule:"NonHeadMorphologicalInput>PhoneticSequence required"`
	Output    Output      `dtd:"MorphologicalOutput required"`

	// What an affix's allomorph needs of the finished word.
	Head     []*FeatureValue `MorphologicalSubrule:"RequiredHeadFeatures>FeatureValue"`
	Foot     []*FeatureValue `MorphologicalSubrule:"RequiredFootFeatures>FeatureValue"`
	Required []*Environment  `MorphologicalSubrule:"RequiredEnvironments>Environment"`
	Excluded []*Environment  `MorphologicalSubrule:"ExcludedEnvironments>Environment"`

	Properties []*Property `MorphologicalSubrule:"Properties>Property"`
}

// Input is what a subrule asks of the stem, which it cuts into parts.
type Input struct {
	Element
	RequiredRuleFeatures []string    `dtd:"@requiredMPRFeatures"`
	ExcludedRuleFeatures []string    `dtd:"@excludedMPRFeatures"`
	Parts                []*Sequence `dtd:"PhoneticSequence vital"`
}

// Output is what a subrule makes of the parts.
type Output struct {
	Element
	RuleFeatures  []string  `dtd:"@MPRFeatures"`
	Reduplication string    `dtd:"@redupMorphType=implicit|prefix|suffix"` // which copy of a part is the affix
	Actions       []*Action `dtd:"CopyFromInput|InsertSimpleContext|ModifyFromInput|InsertSegments"`
}

// Action copies a part, modifies it by a class, or inserts a shape or a class.
type Action struct {
	Element
	Part    string `CopyFromInput:"@index required" ModifyFromInput:"@index required"`
	Context *Item  `ModifyFromInput:"SimpleContext required" InsertSimpleContext:"SimpleContext required"`
	Table   string `InsertSegments:"@characterDefinitionTable"`
	Shape   string `InsertSegments:"PhoneticShape required"`
}
