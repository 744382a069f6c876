package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The kinds of Difference.
const (
	MissingWord   = "missing-word"
	NoAnswer      = "no-answer" // it was begun, or its line is malformed
	ExtraWord     = "extra-word"
	OtherRowCount = "row-count"
	OtherStatus   = "status"
	OtherShape    = "shape" // the morphs are right
	OtherAnalyses = "analyses"
)

// Difference is how the rows for one word fail to match.
type Difference struct {
	Word    string   `json:"word,omitempty"`
	Kind    string   `json:"kind"`
	Message string   `json:"message"`
	Missing []string `json:"missing,omitempty"`
	Extra   []string `json:"extra,omitempty"`
	Answer  string   `json:"answer,omitempty"` // what the word got; see SameAnswer
	// Rules are those that a case lists for each missing analysis.
	Rules map[string][]string `json:"rules,omitempty"`
	// Shared counts the copies that both rows have of a missing or extra analysis.
	Shared map[string]int `json:"shared,omitempty"`
	Note   string         `json:"note,omitempty"` // the case's, on the word
	// IsEdit is for two versions of a grammar, of which neither is right: an analysis is lost or gained.
	IsEdit bool `json:"-"`
}

// Detail is a line below a difference's message.
type Detail struct {
	Label string
	Entry string // an analysis; may be empty
	Text  string
}

// Details are what the terminal and every file of a report show, with at most so many analyses of each kind.
func (d Difference) Details(most int) (details []Detail) {
	labels := []string{"missing", "extra"}
	if d.IsEdit {
		labels = []string{"lost", "gained"}
	}
	for i, entries := range [][]string{Distinct(d.Missing), Distinct(d.Extra)} {
		for _, entry := range entries[:min(len(entries), most)] {
			details = append(details, Detail{labels[i], entry, d.repeats(entry)})
			if rules := d.Rules[entry]; len(rules) > 0 {
				details = append(details, Detail{Text: "by the rules " + strings.Join(rules, ", ")})
			}
		}
		if len(entries) > most {
			details = append(details, Detail{Label: labels[i], Text: fmt.Sprintf("and %d more", len(entries)-most)})
		}
	}
	if d.Note != "" {
		details = append(details, Detail{Label: "note", Text: d.Note})
	}
	return details
}

// repeats tells an analysis that is right, but given too often or too seldom, from a wrong one.
func (d Difference) repeats(entry string) string {
	count := func(entries []string) int {
		return d.Shared[entry] + len(slices.DeleteFunc(slices.Clone(entries), func(other string) bool { return other != entry }))
	}
	inWords := func(times int) string {
		return cmp.Or(map[int]string{1: "once", 2: "twice"}[times], fmt.Sprint(times, " times"))
	}
	switch got, expected := count(d.Extra), count(d.Missing); {
	case got > 0 && expected > 0:
		return fmt.Sprintf("(%s, %s %s)", inWords(got), d.Expectation(), inWords(expected))
	case got+expected > 1:
		return fmt.Sprintf("(%d times)", got+expected)
	}
	return ""
}

// Expectation is the word for what the first side has.
func (d Difference) Expectation() string {
	if d.IsEdit {
		return "before"
	}
	return "expected"
}

// Describe writes the difference as lines, each with the indent, and at most a few analyses of each kind.
func (d Difference) Describe(indent string) string {
	const most = 8
	message := strings.ReplaceAll(d.Message, "\n", "\n"+indent)
	text := indent + message + "\n"
	if d.Word != "" {
		text = fmt.Sprintf("%s%s: %s\n", indent, d.Word, message)
	}
	for _, detail := range d.Details(most) {
		text += fmt.Sprintf("%s  %-7s %s\n", indent, detail.Label, strings.TrimSpace(detail.Entry+" "+detail.Text))
	}
	return text
}

// Percent rounds down, so that only a whole is 100%.
func Percent(part, whole int) string {
	if whole == 0 {
		return "100.0%"
	}
	tenths := 1000 * part / whole
	return fmt.Sprintf("%d.%d%%", tenths/10, tenths%10)
}
