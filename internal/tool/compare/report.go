package compare

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/tool/report"
)

//go:embed report.html
var reportBody string

// Report is a whole comparison.
type Report struct {
	Reference, Adapter string // as the user wrote them; an edit has no reference
	Results            []*Result
	Summary            []string  // the totals, and further lines
	LeftOut            []Finding // of grammars that are not among the results
	Times              any       // nil unless the sides were timed
	IsTooSlow          bool
	Err                error // the verdict on the whole
	Stopped            error // why it is partial; nil if it is whole
}

// Files has a failing test whenever the exit is not 0.
func (rep Report) Files() report.Report {
	const mostGroups, mostWords = 100, 20
	files := report.Report{
		Title: "Comparison", Summary: slices.Clone(rep.Summary), Stopped: rep.Stopped,
		Findings: rep.findings, Times: rep.Times, Page: report.Page{Title: "What an edit changed", Body: reportBody},
	}
	if rep.Reference != "" {
		files.Page.Title = "Where two engines differ"
		files.Summary = append(files.Summary, "reference: "+rep.Reference)
	}
	files.Summary = append(files.Summary, "adapter: "+rep.Adapter)
	var open, rest []*Result
	for _, r := range rep.Results {
		run := report.Run{ID: r.ID, Line: r.Line(), Took: r.Took}
		switch r.Label() {
		case "SAME":
			rest = append(rest, r)
		case "SKIP":
			rest, run.Skipped = append(rest, r), cmp.Or(r.Skipped, "no word was compared")
		default:
			open, run.Failure = append(open, r), r.details("", mostGroups, mostWords)
		}
		files.Runs = append(files.Runs, run)
	}
	files.Page.Data = map[string]any{"Open": open, "Rest": rest}
	switch {
	case rep.IsTooSlow:
		files.Runs = append(files.Runs, report.Run{ID: "time", Line: "[SLOW] time", Failure: strings.Join(rep.Summary[1:], "\n")})
	case rep.Err != nil && len(open) == 0 && rep.Stopped == nil:
		files.Runs = append(files.Runs, report.Run{ID: "totals", Line: "[OPEN] totals", Failure: rep.Err.Error()})
	case rep.Err == nil && len(files.Runs) == 0: // fuzz lists only differences
		files.Runs = append(files.Runs, report.Run{ID: "totals", Line: "[SAME] totals"})
	}
	return files
}

func (rep Report) findings(yield func(any) bool) {
	for _, r := range rep.Results {
		for f := range r.Findings() {
			if !yield(f) {
				return
			}
		}
	}
	others := rep.LeftOut
	if rep.Stopped != nil {
		message := "the comparison was stopped before its end: " + rep.Stopped.Error()
		others = append(slices.Clip(others), Finding{Difference: contract.Difference{Kind: "partial", Message: message}})
	}
	for _, f := range others {
		if !yield(f) {
			return
		}
	}
}
