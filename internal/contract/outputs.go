package contract

import (
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
)

// Output is a whole TSV.
type Output struct {
	Rows      []Row    // those that are compared
	Malformed []Line   // the lines that are discarded
	Begun     []string // the words that have a STARTED line, and no row
}

// ReadOutput reads a TSV.
func ReadOutput(path string) (Output, error) {
	file, err := os.Open(path)
	if err != nil {
		return Output{}, err
	}
	defer file.Close()
	output, err := CollectOutput(Lines(file), 0)
	if err != nil {
		return Output{}, fmt.Errorf("%s: %w", path, err)
	}
	return output, nil
}

// CollectOutput sorts lines by what they are. After an error it has those before. It makes room for so many rows.
func CollectOutput(lines iter.Seq2[Line, error], rows int) (output Output, err error) {
	output.Rows = make([]Row, 0, rows)
	var started []Row
	for line, failure := range lines {
		last := len(started) - 1
		switch err = failure; {
		case err != nil:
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
	output.Begun = output.withoutRows(started)
	return output, err
}

// anyIndex stands for the index of a malformed line, which may be just what is wrong with it.
const anyIndex = -1

// Unanswered lists the words that have a STARTED or a malformed line, and no row.
func (o Output) Unanswered() []string {
	var malformed []Row
	for _, line := range o.Malformed {
		if columns := strings.Split(line.Text, "\t"); len(columns) > 1 && strings.ContainsAny(columns[0], "0123456789") {
			malformed = append(malformed, Row{Index: anyIndex, Word: columns[1]})
		}
	}
	return Distinct(slices.Concat(o.Begun, o.withoutRows(malformed)))
}

func (o Output) withoutRows(begun []Row) (words []string) {
	if len(begun) == 0 {
		return nil
	}
	isOpen := map[Row]bool{}
	for _, line := range begun {
		isOpen[line] = true
	}
	for _, row := range o.Rows {
		delete(isOpen, Row{Index: row.Index, Word: row.Word, Status: Started})
		delete(isOpen, Row{Index: anyIndex, Word: row.Word})
	}
	for _, line := range begun {
		if isOpen[line] {
			words = append(words, line.Word)
		}
	}
	return Distinct(words)
}

// Distinct lists each word once, at its first place.
func Distinct(words []string) (once []string) {
	isSeen := make(map[string]bool, len(words))
	for _, word := range words {
		if !isSeen[word] {
			isSeen[word] = true
			once = append(once, word)
		}
	}
	return once
}

// RowIndex finds a word's rows. It chains them by their places, as a slice for each of a million words would be dear.
type RowIndex struct {
	rows  []Row
	first map[string]int32 // counted from 1, as is next
	next  []int32
}

// IndexRows goes by each word's key or, if that is nil, by the word itself.
func IndexRows(rows []Row, key func(word string) string) RowIndex {
	index := RowIndex{rows, make(map[string]int32, len(rows)), make([]int32, len(rows))}
	for i, row := range slices.Backward(rows) {
		if key != nil {
			row.Word = key(row.Word)
		}
		index.next[i], index.first[row.Word] = index.first[row.Word], int32(i+1)
	}
	return index
}

// Of lists the rows of a key in their order.
func (x RowIndex) Of(key string) (rows []Row) {
	at := x.first[key]
	if at > 0 && x.next[at-1] == 0 {
		return x.rows[at-1 : at : at]
	}
	for ; at > 0; at = x.next[at-1] {
		rows = append(rows, x.rows[at-1])
	}
	return rows
}

// isFirst reports whether a row is the first of its word.
func (x RowIndex) isFirst(place int) bool { return x.first[x.rows[place].Word] == int32(place+1) }

// CompareOutputs is Compare for two runs, either of which may have left words without an answer. Those
// come first, each with the name of its side.
func CompareOutputs(expected, actual Output, expectedName, actualName string) []Difference {
	sides, unanswered := map[string][]string{}, [][]string{expected.Unanswered(), actual.Unanswered()}
	for i, name := range []string{expectedName, actualName} {
		for _, word := range unanswered[i] {
			sides[word] = append(sides[word], name)
		}
	}
	var differences []Difference
	for _, word := range Distinct(slices.Concat(unanswered...)) {
		differences = append(differences, Difference{Word: word, Kind: NoAnswer, Message: "no answer in " + strings.Join(sides[word], " or in ")})
	}
	for _, d := range Compare(expected.Rows, actual.Rows) {
		if sides[d.Word] == nil {
			differences = append(differences, d)
		}
	}
	return differences
}
