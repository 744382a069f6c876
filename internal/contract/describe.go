package contract

import (
	"cmp"
	"fmt"
	"strings"
)

// Repeated is an analysis, and how often a list has it.
type Repeated struct {
	Entry string
	Count int
}

// CountRepeats lists each entry once, in the order of its first place.
func CountRepeats(entries []string) (counted []Repeated) {
	at := map[string]int{}
	for _, entry := range entries {
		if _, found := at[entry]; !found {
			at[entry], counted = len(counted), append(counted, Repeated{Entry: entry})
		}
		counted[at[entry]].Count++
	}
	return counted
}

func (r Repeated) String() string {
	if r.Count > 1 {
		return fmt.Sprintf("%s (%d times)", r.Entry, r.Count)
	}
	return r.Entry
}

// Labels are the words for Missing and Extra.
func (d Difference) Labels() []string {
	if d.IsEdit {
		return []string{"lost", "gained"}
	}
	return []string{"missing", "extra"}
}

// Repeats is for an analysis that is right, but given too often or too seldom: "twice, expected once". It is empty
// for any other.
func (d Difference) Repeats(entry string) string {
	shared := d.Shared[entry]
	if shared == 0 {
		return ""
	}
	times := func(unshared []string) string {
		count := shared
		for _, other := range unshared {
			if other == entry {
				count++
			}
		}
		return cmp.Or(map[int]string{1: "once", 2: "twice"}[count], fmt.Sprint(count, " times"))
	}
	return fmt.Sprintf("%s, %s %s", times(d.Extra), d.Expectation(), times(d.Missing))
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
	for i, entries := range [][]Repeated{CountRepeats(d.Missing), CountRepeats(d.Extra)} {
		label := fmt.Sprintf("%-7s", d.Labels()[i])
		for _, entry := range entries[:min(len(entries), most)] {
			if repeats := d.Repeats(entry.Entry); repeats != "" {
				text += fmt.Sprintf("%s  %s %s (%s)\n", indent, label, entry.Entry, repeats)
			} else {
				text += fmt.Sprintf("%s  %s %v\n", indent, label, entry)
			}
			if rules := d.Rules[entry.Entry]; len(rules) > 0 {
				text += fmt.Sprintf("%s          by the rules %s\n", indent, strings.Join(rules, ", "))
			}
		}
		if len(entries) > most {
			text += fmt.Sprintf("%s  %s and %d more\n", indent, label, len(entries)-most)
		}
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
