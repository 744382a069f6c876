package runner

import (
	_ "embed"

	"morphshim/internal/report"
)

//go:embed report.html
var reportBody string

func (r Report) html() (string, error) {
	score := ScoreOf(r.Results)
	longest := 1
	for _, c := range score.Constructs {
		longest = max(longest, c.Tried)
	}
	return report.Page("Conformance", reportBody, map[string]any{"Score": score, "Longest": longest, "Totals": Count(r.Results), "Results": r.Results, "Partial": r.Partial})
}

// OtherFindings are those that Words does not show: of the whole run, of why-not, or of words that nobody asked for.
func (r *Result) OtherFindings() (others []Finding) {
	isShown := map[string]bool{}
	for _, word := range r.Words() {
		isShown[word.Word] = true
	}
	for _, f := range r.Findings {
		if !isShown[f.Word] {
			others = append(others, f)
		}
	}
	return others
}
