package contract

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// Output is a whole TSV.
type Output struct {
	Rows       []Row    // those that are compared
	Malformed  []Line   // the lines that are discarded
	Unanswered []string // the words that have a STARTED or malformed line, and no row
}

// ReadOutput reads a TSV.
func ReadOutput(path string) (Output, error) {
	var output Output
	file, err := os.Open(path)
	if err != nil {
		return output, err
	}
	defer file.Close()
	var started []Row
	for line, err := range Lines(file) {
		switch last := len(started) - 1; {
		case err != nil:
			return Output{}, fmt.Errorf("%s: %w", path, err)
		case line.Fault != nil:
			output.Malformed = append(output.Malformed, line)
		case line.Status == Started:
			started = append(started, line.Row)
		default:
			output.Rows = append(output.Rows, line.Row)
			if last >= 0 && started[last].Index == line.Index && started[last].Word == line.Word {
				started = started[:last] // hc writes one before every row
			}
		}
	}
	output.findUnanswered(started)
	return output, nil
}

// anyIndex stands for the index of a malformed line, which may be just what is wrong with it.
const anyIndex = -1

func (o *Output) findUnanswered(begun []Row) {
	for _, line := range o.Malformed {
		if columns := strings.Split(line.Text, "\t"); len(columns) > 1 && strings.ContainsAny(columns[0], "0123456789") {
			begun = append(begun, Row{Index: anyIndex, Word: columns[1]})
		}
	}
	if len(begun) == 0 {
		return
	}
	isOpen := map[Row]bool{}
	for _, row := range begun {
		isOpen[Row{Index: row.Index, Word: row.Word}] = true
	}
	for _, row := range o.Rows {
		delete(isOpen, Row{Index: row.Index, Word: row.Word})
		delete(isOpen, Row{Index: anyIndex, Word: row.Word})
	}
	isListed := map[string]bool{}
	for _, row := range begun {
		if isOpen[Row{Index: row.Index, Word: row.Word}] && !isListed[row.Word] {
			isListed[row.Word] = true
			o.Unanswered = append(o.Unanswered, row.Word)
		}
	}
}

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
