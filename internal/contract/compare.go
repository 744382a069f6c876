package contract

import (
	"fmt"
	"slices"
	"strings"
)

// Compare matches rows by exact word, and returns the differences in the order of the files.
func Compare(expected, actual []Row) []Difference {
	if slices.EqualFunc(expected, actual, func(a, b Row) bool { return a.Word == b.Word && a.sameAnswer(b) }) {
		return nil
	}
	wanted, got := IndexRows(expected, nil), IndexRows(actual, nil)
	var differences []Difference
	for i, row := range expected {
		if !wanted.isFirst(i) {
			continue
		}
		if difference, differs := compareWord(wanted.Of(row.Word), got.Of(row.Word)); differs {
			difference.Word = row.Word
			differences = append(differences, difference)
		}
	}
	for i, row := range actual {
		if got.isFirst(i) && len(wanted.Of(row.Word)) == 0 {
			differences = append(differences, Difference{Word: row.Word, Kind: ExtraWord, Message: "a row for a word that was not asked", Answer: answerOf(got.Of(row.Word))})
		}
	}
	return differences
}

func (r Row) sameAnswer(other Row) bool {
	return r.Status == other.Status && r.Signature == other.Signature
}

// Entries splits the row's signature.
func (r Row) Entries() []string { return Entries(r.Word, r.Signature) }

// Parses reports whether the word has an analysis.
func (r Row) Parses() bool { return r.Status == OK && r.Signature != NoAnalyses }

// Equals reports whether the contract takes two rows of a word as equal.
func (r Row) Equals(other Row) bool { return r.sameAnswer(other) || r.key() == other.key() }

// key is equal for rows that the contract takes as equal.
func (r Row) key() string {
	entries := r.Entries()
	for i, entry := range entries {
		entries[i] = Canonical(r.Word, entry)
	}
	slices.Sort(entries)
	return string(r.Status) + "\t" + strings.Join(entries, "\t")
}

const noRow = "no row"

// answerOf writes all that a word got as text: the status and signature of each of its rows, one to a line.
func answerOf(rows []Row) string {
	if len(rows) == 0 {
		return noRow
	}
	var lines []string
	for _, row := range rows {
		lines = append(lines, string(row.Status)+" "+row.Signature)
	}
	return strings.Join(lines, "\n")
}

// SameAnswer compares two values of Difference.Answer as the contract compares rows.
func SameAnswer(word, a, b string) bool {
	key := func(line string) string {
		status, signature, _ := strings.Cut(line, " ")
		return Row{Word: word, Status: Status(status), Signature: signature}.key()
	}
	onlyA, onlyB := subtract(strings.Split(a, "\n"), strings.Split(b, "\n"), key)
	return len(onlyA)+len(onlyB) == 0
}

func compareWord(want, got []Row) (Difference, bool) {
	switch {
	case len(got) == 0:
		return Difference{Kind: MissingWord, Message: noRow, Answer: answerOf(got)}, true
	case len(got) != len(want):
		return Difference{Kind: OtherRowCount, Message: fmt.Sprintf("%d rows, expected %d", len(got), len(want)), Answer: answerOf(got)}, true
	case slices.EqualFunc(want, got, Row.sameAnswer):
		return Difference{}, false
	}
	answer := answerOf(got)
	want, got = subtract(want, got, Row.key)
	if len(want) == 0 {
		return Difference{}, false
	}
	d := CompareRows(want[0], got[0])
	d.Answer = answer
	return d, true
}

// CompareRows says how two unequal rows of one word differ.
func CompareRows(want, got Row) Difference {
	word := want.Word
	d := Difference{Word: word, Kind: OtherAnalyses, Message: "the analyses differ"}
	d.Missing, d.Extra = Subtract(word, want.Entries(), got.Entries())
	d.countShared(want.Entries())
	idsOf := func(entry string) string { return IDsOf(word, entry) }
	if want.Status != got.Status {
		d.Kind, d.Message = OtherStatus, fmt.Sprintf("status %s, expected %s", got.Status, want.Status)
	} else if missing, extra := subtract(d.Missing, d.Extra, idsOf); len(missing)+len(extra) == 0 {
		d.Kind, d.Message = OtherShape, "only the shape differs: the morphs are right"
	}
	return d
}

func (d *Difference) countShared(wanted []string) {
	shared := map[string]int{}
	for _, entry := range wanted {
		shared[Canonical(d.Word, entry)]++
	}
	for _, entry := range d.Missing {
		shared[Canonical(d.Word, entry)]--
	}
	for _, entry := range slices.Concat(d.Missing, d.Extra) {
		if count := shared[Canonical(d.Word, entry)]; count > 0 {
			if d.Shared == nil {
				d.Shared = map[string]int{}
			}
			d.Shared[entry] = count
		}
	}
}

// Subtract returns the analyses that each of two lists has beyond the other.
func Subtract(word string, a, b []string) (onlyA, onlyB []string) {
	return subtract(a, b, func(entry string) string { return Canonical(word, entry) })
}

// subtract returns what each of two multisets has beyond the other.
func subtract[T any](a, b []T, key func(T) string) (onlyA, onlyB []T) {
	surplus := map[string]int{}
	for _, item := range b {
		surplus[key(item)]++
	}
	for _, item := range a {
		if k := key(item); surplus[k] > 0 {
			surplus[k]--
		} else {
			onlyA = append(onlyA, item)
		}
	}
	for _, item := range b {
		if k := key(item); surplus[k] > 0 {
			surplus[k]--
			onlyB = append(onlyB, item)
		}
	}
	return onlyA, onlyB
}
