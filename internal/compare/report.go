package compare

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"morphshim/internal/report"
	"morphshim/internal/textfile"
)

//go:embed report.html
var reportBody string

// Report is what a comparison writes.
type Report struct {
	Reference, Adapter string // as the user wrote them; an edit has no reference
	Results            []*Result
	Summary            []string // in place of the totals
	Timing             *Timing
	Err                error // the verdict on the whole
	Stopped            error // why it is partial; nil if it is whole
}

// findingLine is a line of findings.jsonl.
type findingLine struct {
	Finding       `json:",inline"`
	IsExcused     bool `json:"excused,omitzero"`
	IsUnconfirmed bool `json:"unconfirmed,omitzero"`
}

// Write saves the report's files.
func (rep Report) Write(folder report.Folder) error {
	var lines []findingLine
	for _, r := range rep.Results {
		for _, g := range r.Groups {
			for _, f := range g.Findings {
				lines = append(lines, findingLine{Finding: f, IsExcused: f.Verdict == Excused, IsUnconfirmed: r.IsPartial})
			}
		}
	}
	if rep.Stopped != nil {
		lines = append(lines, findingLine{Finding: finding("partial", NotCompared, "the comparison was stopped before its end: %v", rep.Stopped)})
	}
	var open, rest []*Result
	for _, r := range rep.Results {
		if label := r.Label(); label == "SAME" || label == "SKIP" {
			rest = append(rest, r)
		} else {
			open = append(open, r)
		}
	}
	title, sides := "Where two engines differ", []string{"reference", "adapter"}
	if rep.Reference == "" {
		title, sides = "What an edit changed", []string{"old grammar", "new grammar"}
	}
	html, err := report.Page(title, reportBody, map[string]any{
		"Report": rep, "Totals": Count(rep.Results), "Open": open, "Rest": rest, "Plot": plotOf(rep.Results), "Sides": sides,
	})
	if err != nil {
		return err
	}
	outline := rep.outline()
	files := textfile.Folder{
		report.FindingsFile: report.JSONLines(lines), report.PageFile: html, report.SummaryFile: outline.Summary(), report.JUnitFile: outline.JUnit(),
	}
	if rep.Timing != nil {
		times, _ := json.Marshal(rep.Timing, jsontext.Multiline(true), jsontext.AllowInvalidUTF8(true))
		files[report.TimesFile] = string(times) + "\n"
	}
	return folder.Write(files)
}

// outline has a failing test whenever the exit is not 0.
func (rep Report) outline() report.Outline {
	const mostGroups, mostWords = 100, 20
	o := report.Outline{Title: "Comparison", Totals: Count(rep.Results).String(), IsPartial: rep.Stopped != nil}
	if len(rep.Summary) > 0 {
		o.Totals, o.Remarks = rep.Summary[0], slices.Clone(rep.Summary[1:])
	}
	if rep.Reference != "" {
		o.Remarks = append(o.Remarks, "reference: "+rep.Reference)
	}
	o.Remarks = slices.Concat(o.Remarks, []string{"adapter: " + rep.Adapter}, rep.Timing.Lines())
	hasFailure := o.IsPartial
	for _, r := range rep.Results {
		run := report.Run{ID: r.ID, Line: r.Line(), Took: r.Took}
		switch r.Label() {
		case "SKIP":
			run.Skipped = cmp.Or(r.Skipped, "no word was compared")
		case "DIFF", "OPEN", "PART":
			run.Failure, hasFailure = strings.TrimLeft(strings.ReplaceAll("\n"+r.details(mostGroups, mostWords), "\n    ", "\n"), "\n"), true
		}
		o.Runs = append(o.Runs, run)
	}
	switch {
	case rep.Timing.IsTooSlow():
		o.Runs = append(o.Runs, report.Run{ID: "time", Line: "[SLOW] time", Failure: strings.Join(rep.Timing.Lines(), "\n")})
	case rep.Err != nil && !hasFailure:
		o.Runs = append(o.Runs, report.Run{ID: "totals", Line: "[OPEN] totals", Failure: rep.Err.Error()})
	case rep.Err == nil && len(o.Runs) == 0: // fuzz lists only differences
		o.Runs = append(o.Runs, report.Run{ID: "totals", Line: "[SAME] totals"})
	}
	return o
}
