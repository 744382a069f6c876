package adaptertest

import "regexp"

// Oversights are constructs, each with the edit of a grammar that makes an engine overlook it.
var Oversights = map[string][2]string{
	"required environments": {`(?s)<RequiredEnvironments>.*?</RequiredEnvironments>`, ""},
	"obligatory slots":      {`<Slot( optional="false")?(\s+morphologicalRules="[^"]*")( optional="false")?\s*>`, `<Slot optional="true"$2>`},
	"optional slots":        {`optional="true"`, `optional="false"`},
	"categories of rules":   {`(<(MorphologicalRule|AffixTemplate)\b[^>]*?)\srequiredPartsOfSpeech="[^"]*"`, "$1"},
	"co-occurrence":         {`(?s)<MorphemeCoOccurrenceRules>.*?</MorphemeCoOccurrenceRules>`, ""},
	"bound roots":           {`isBound="true"`, ""},
	"stem names":            {`\sstemName="[^"]*"`, ""},
	"rule features":         {`\s(required|excluded)MPRFeatures="[^"]*"`, ""},
	"head features":         {`(?s)<RequiredHeadFeatures>.*?</RequiredHeadFeatures>`, ""},
	"compounds":             {`<CompoundingRule\s`, `<CompoundingRule isActive="no" `},
	"metathesis":            {`<MetathesisRule\s`, `<MetathesisRule isActive="no" `},
	"simultaneous rules":    {`\smultipleApplicationOrder="simultaneous"`, ""},
	"alpha variables":       {`(?s)<AlphaVariables>.*?</AlphaVariables>`, ""},
	"rule direction":        {`\smultipleApplicationOrder="rightToLeftIterative"`, ""},
	"realizational rules":   {`<RealizationalRule\s`, `<RealizationalRule isActive="no" `},
	"categories of sounds":  {`(<PhonologicalSubrule\b[^>]*?)\srequiredPartsOfSpeech="[^"]*"`, "$1"},
}

// Overlook makes that edit.
func Overlook(construct, grammar string) string {
	edit := Oversights[construct]
	return regexp.MustCompile(edit[0]).ReplaceAllString(grammar, edit[1])
}
