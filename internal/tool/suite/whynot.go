package suite

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"morphshim/internal/contract"
)

const whyNotFile = "whynot.yaml"

// WhyNotRow is an asserted row of whynot.yaml.
type WhyNotRow struct {
	Query   contract.Query
	Result  string
	Failure any // the stated fields, as strings, lists and maps; nil if accepted
}

func readWhyNot(path string, words []string) ([]WhyNotRow, error) {
	root, err := loadOptional(path)
	if err != nil || !root.Present() {
		return nil, err
	}
	var rows []WhyNotRow
	for _, item := range root.Map("rows* version")["rows"].List() {
		before := item.Faults()
		keys := item.Map("word* status* expect* result* failure note")
		if item.Faults() > before {
			continue
		}
		row := WhyNotRow{Query: contract.Query{Word: keys["word"].Text()}, Result: keys["result"].OneOf(contract.Accepted, contract.Rejected)}
		if !slices.Contains(words, row.Query.Word) {
			item.Failf("the word %q is not in %s", row.Query.Word, contract.WordsFile)
		}
		row.Query.Expect, _ = json.Marshal(keys["expect"].Plain(), json.Deterministic(true))
		if _, err := row.Query.Morphs(); err != nil {
			item.Failf("%v", err)
		}
		if keys["failure"].Present() != (row.Result == contract.Rejected) {
			item.Failf("a rejected row, and no other, has a failure")
		} else if keys["failure"].Present() {
			failure := keys["failure"].Map("kind* hc_reason environment morphs stem_name features")
			kind := failure["kind"].OneOf(slices.Sorted(maps.Keys(contract.FailureReasons))...)
			failure["hc_reason"].OneOf(contract.FailureReasons[kind]...)
			row.Failure = keys["failure"].Plain()
		}
		if keys["status"].OneOf("pending", "asserted") == "asserted" {
			rows = append(rows, row)
		}
	}
	return rows, root.Err()
}
