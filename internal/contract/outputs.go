package contract

import (
	"fmt"
	"slices"
	"strings"
)

// CompareOutputs is Compare for two runs, either of which may have left words without an answer. Those
// come first, each with the name of its side.
func CompareOutputs(expected, actual Output, expectedName, actualName string) []Difference {
	sides := map[string][]string{}
	var differences []Difference
	for _, word := range slices.Concat(expected.Unanswered, actual.Unanswered) {
		if sides[word] == nil {
			sides[word] = []string{}
			differences = append(differences, Difference{Word: word, Kind: NoAnswer})
		}
	}
	for _, word := range expected.Unanswered {
		sides[word] = append(sides[word], expectedName)
	}
	for _, word := range actual.Unanswered {
		sides[word] = append(sides[word], actualName)
	}
	for i, d := range differences {
		differences[i].Message = fmt.Sprint("no answer in ", strings.Join(sides[d.Word], " or in "))
	}
	for _, d := range Compare(expected.Rows, actual.Rows) {
		if sides[d.Word] == nil {
			differences = append(differences, d)
		}
	}
	return differences
}
