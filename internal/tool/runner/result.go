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

// Verdict is PASS, FAIL or SKIP.
func (r *Result) Verdict() string {
	switch {
	case r.Skipped != "":
		return "SKIP"
	case len(r.Findings)+len(r.Fixed) > 0:
		return "FAIL"
	}
	return "PASS"
}

// IsKnown reports whether the run fails just as the baseline says.
func (r *Result) IsKnown() bool { return len(r.Findings) > 0 && len(r.Fixed) == 0 && !r.failsAnew() }

// IsFixed reports a run whose only fault is that the baseline is out of date.
func (r *Result) IsFixed() bool { return len(r.Fixed) > 0 && r.Case != nil && !r.failsAnew() }

func (r *Result) failsAnew() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return !f.Known })
}

// Label is the verdict as it is shown.
func (r *Result) Label() string {
	switch {
	case r.IsKnown():
		return "KNOWN"
	case r.IsFixed():
		return "FIXED"
	}
	return r.Verdict()
}

// Line is the run's first line of output.
func (r *Result) Line() string {
	line := fmt.Sprintf("[%s] %s", r.Label(), r.ID)
	switch {
	case r.Skipped != "":
		return line + " (" + strings.Join(strings.Fields(r.Skipped), " ") + ")"
	case r.IsKnown():
		return line + " (known: in the baseline)"
	}
	return fmt.Sprintf("%s (%dms)", line, r.Took.Milliseconds())
}

// Text is the run as the terminal shows it.
func (r *Result) Text() string {
	const wordsShown = 10
	if r.Verdict() != "FAIL" || r.IsKnown() {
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
	for _, fixed := range r.Fixed {
		show(fmt.Sprintf("%s%s: a known failure that no longer fails; update the baseline with morphshim accept\n", indent, fixed.describe()))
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
	for _, r := range results {
		switch {
		case r.Skipped != "":
			t.Skipped++
		case r.IsKnown():
			t.Known++
		case r.IsFixed():
			t.Fixed++
		case r.Verdict() == "FAIL":
			t.Failed++
		default:
			t.Passed++
		}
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
