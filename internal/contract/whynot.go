package contract

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The results of a why-not query.
const (
	Accepted = "accepted"
	Rejected = "rejected"
	Unknown  = "unknown"
)

// FailureReasons gives the hc_reason values of the four kinds of failure that need one.
var FailureReasons = map[string][]string{
	"environment_unmet": {"Environments"},
	"adhoc_prohibition": {"AllomorphCoOccurrenceRules", "MorphemeCoOccurrenceRules"},
	"stem_name":         {"BoundRoot", "RequiredStemName", "ExcludedStemName"},
	"feature_clash":     {"RequiredSyntacticFeatureStruct", "RequiredMprFeatures", "ExcludedMprFeatures", "ObligatorySyntacticFeatures"},
}

// Query asks why a word does not have the expected morphs.
type Query struct {
	Word   string         `json:"word"`
	Expect jsontext.Value `json:"expect"` // kept whole, to be echoed
}

// Morph is one element of a query's Expect, without the fields that are never compared.
type Morph struct {
	Morpheme  *string `json:"morpheme"`
	Allomorph *string `json:"allomorph"`
}

// Morphs reads Expect.
func (q Query) Morphs() ([]Morph, error) {
	var morphs []Morph
	err := json.Unmarshal(q.Expect, &morphs)
	if err != nil || len(morphs) == 0 || slices.ContainsFunc(morphs, func(m Morph) bool { return m.Morpheme == nil || m.Allomorph == nil }) {
		return nil, errors.New(`"expect" must list objects with "morpheme" and "allomorph"`)
	}
	return morphs, nil
}

// ParseQuery reads a line of a queries file.
func ParseQuery(line string) (Query, error) {
	var query Query
	if err := json.Unmarshal([]byte(line), &query); err != nil {
		return query, err
	}
	if query.Word == "" {
		return query, errors.New(`"word" is missing`)
	}
	_, err := query.Morphs()
	return query, err
}

// Explanation is the answer to a query, field by field, so that extra fields survive.
type Explanation map[string]jsontext.Value

// Verdict is the part of an explanation that the contract constrains.
type Verdict struct {
	Result  string         `json:"result"`
	Failure map[string]any `json:"failure"`
	Stop    struct {
		Reason string `json:"reason"`
		Note   string `json:"note"`
	} `json:"stop"`
}

// Verdict reads the explanation and checks it against the contract.
func (e Explanation) Verdict() (Verdict, error) {
	var v Verdict
	if whole, err := json.Marshal(e); err != nil || json.Unmarshal(whole, &v) != nil {
		return v, errors.New(`"result" must be a string, and "failure" and "stop" objects`)
	}
	kind, _ := v.Failure["kind"].(string)
	reason, _ := v.Failure["hc_reason"].(string)
	switch reasons := FailureReasons[kind]; {
	case v.Result != Accepted && v.Result != Rejected && v.Result != Unknown:
		return v, errors.New(`"result" must be accepted, rejected or unknown`)
	case v.Result == Rejected && kind == "", v.Result != Rejected && v.Failure != nil:
		return v, errors.New(`a rejected result, and no other, must have "failure" with a "kind"`)
	case reasons != nil && !slices.Contains(reasons, reason):
		return v, fmt.Errorf(`a failure of kind %s must have an "hc_reason" from %q`, kind, reasons)
	case v.Result == Unknown && v.Stop.Reason == "":
		return v, errors.New(`an unknown result must have "stop" with a "reason"`)
	}
	return v, nil
}
