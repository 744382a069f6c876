package runner

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/suite"
)

// Finding is one failure: of a word or, without one, of a whole run.
type Finding struct {
	Run string `json:"run"`
	contract.Difference
	Known     bool     `json:"known,omitzero"` // the baseline has it
	Exercises []string `json:"exercises,omitempty"`
}

// Result is the verdict on one run.
type Result struct {
	ID       string
	Case     *suite.Case // nil for a baseline entry that the suite no longer has
	Run      suite.Run   // empty for why-not
	Skipped  string      // the reason
	Findings []Finding
	Fixed    []Known  // what the baseline has, and no longer fails
	Notes    []string // such as malformed lines
	Compared bool     // an answer, or a crash, was judged
	Ending   adapter.Ending
	Took     time.Duration

	culprit string // the word on which the adapter failed, if it said so
}

func (r *Result) fail(kind, format string, args ...any) {
	r.Findings = append(r.Findings, Finding{Run: r.ID, Difference: contract.Difference{Kind: kind, Message: fmt.Sprintf(format, args...)}})
}

// The labels of a Result.
const (
	passed, failed, skipped = "PASS", "FAIL", "SKIP"
	knownToFail             = "KNOWN" // it fails just as the baseline says
	fixed                   = "FIXED" // its only fault is that the baseline is out of date
)

// Label is the verdict on the run.
func (r *Result) Label() string {
	isNew := func(f Finding) bool { return !f.Known }
	switch {
	case r.Skipped != "":
		return skipped
	case slices.ContainsFunc(r.Findings, isNew), r.Case == nil && len(r.Fixed) > 0:
		return failed
	case len(r.Fixed) > 0:
		return fixed
	case len(r.Findings) > 0:
		return knownToFail
	}
	return passed
}

// Line is the run's first line of output.
func (r *Result) Line() string {
	line := fmt.Sprintf("[%s] %s", r.Label(), r.ID)
	switch {
	case r.Skipped != "":
		return line + " (" + strings.Join(strings.Fields(r.Skipped), " ") + ")"
	case r.Label() == knownToFail:
		return line + " (known: in the baseline)"
	}
	return fmt.Sprintf("%s (%dms)", line, r.Took.Milliseconds())
}

// Text is the run as the terminal shows it.
func (r *Result) Text() string {
	const wordsShown = 10
	if label := r.Label(); label != failed && label != fixed {
		return r.Line() + "\n"
	}
	return r.Line() + "\n" + r.Details("    ", wordsShown)
}

// Details explains what is new in a failure, naming at most so many words.
func (r *Result) Details(indent string, most int) string {
	var text strings.Builder
	shown := 0
	show := func(lines string) {
		if shown++; shown <= most {
			text.WriteString(lines)
		}
	}
	for _, f := range r.Findings {
		if !f.Known {
			show(f.Describe(indent))
		}
	}
	for _, entry := range r.Fixed {
		show(fmt.Sprintf("%s%s: a known failure that no longer fails; update the baseline with morphshim accept\n", indent, entry.describe()))
	}
	if shown > most {
		fmt.Fprintf(&text, "%sand %d more; --report writes them all\n", indent, shown-most)
	}
	for _, note := range r.Notes {
		text.WriteString(indent + note + "\n")
	}
	if r.Ending.Failed() {
		text.WriteString(r.Ending.Tail(indent))
	}
	return text.String()
}

// Totals counts results.
type Totals struct {
	Passed   int `json:"passed"`
	Failed   int `json:"failed"` // not counting the known or the fixed
	Fixed    int `json:"fixed,omitzero"`
	Known    int `json:"known"`
	Skipped  int `json:"skipped"`
	Compared int `json:"compared"`
	Unknown  int `json:"why_not_unknown"`
}

// Count adds results up.
func Count(results []*Result) (t Totals) {
	counts := map[string]*int{passed: &t.Passed, failed: &t.Failed, skipped: &t.Skipped, knownToFail: &t.Known, fixed: &t.Fixed}
	for _, r := range results {
		*counts[r.Label()]++
		if r.Compared {
			t.Compared++
		}
		for _, f := range r.Findings {
			if f.Kind == engineLimitation {
				t.Unknown++
			}
		}
	}
	return t
}

func (t Totals) String() string {
	text := fmt.Sprintf("totals: %d passed, %d failed, %d skipped", t.Passed, t.Failed, t.Skipped)
	if t.Known > 0 {
		text += fmt.Sprintf(", %d known to fail", t.Known)
	}
	if t.Fixed > 0 {
		text += fmt.Sprintf(", %d fixed since the baseline", t.Fixed)
	}
	if t.Unknown > 0 {
		text += fmt.Sprintf("; why-not answers that are unknown, an engine limitation: %d", t.Unknown)
	}
	return text
}
