package runner

import (
	_ "embed"
	"slices"

	"morphshim/internal/tool/report"
)

//go:embed report.html
var reportBody string

// pageRun is a result with its place on the page, which links name.
type pageRun struct {
	*Result
	Number           int
	Failing, Passing []WordResult
	// Others are the findings of the whole run, of why-not, and of words that nobody asked for.
	Others []Finding
}

// pageConstruct is a construct with the words that have it.
type pageConstruct struct {
	Construct
	Number           int
	Failing, Passing []pageWord
}

type pageWord struct {
	Word  string
	Run   *pageRun
	Place int // among the run's failing words
}

func newPageRun(number int, result *Result) *pageRun {
	run := &pageRun{Result: result, Number: number}
	isShown := map[string]bool{}
	for _, word := range result.Words() {
		if isShown[word.Word] = true; word.Finding != nil {
			run.Failing = append(run.Failing, word)
		} else {
			run.Passing = append(run.Passing, word)
		}
	}
	run.Others = slices.DeleteFunc(slices.Clone(result.Findings), func(f Finding) bool { return isShown[f.Word] })
	return run
}

func (r Report) page() report.Page {
	score, longest := ScoreOf(r.Results), 1
	var failing, passing []*pageConstruct
	named := map[string]*pageConstruct{}
	for number, c := range score.Constructs {
		named[c.Name], longest = &pageConstruct{Construct: c, Number: number}, max(longest, c.Tried)
		if c.Failed > 0 {
			failing = append(failing, named[c.Name])
		} else {
			passing = append(passing, named[c.Name])
		}
	}
	byLabel := map[string][]*pageRun{}
	for number, result := range r.Results {
		run := newPageRun(number, result)
		byLabel[run.Label()] = append(byLabel[run.Label()], run)
		for place, word := range slices.Concat(run.Failing, run.Passing) {
			for _, name := range word.Exercises {
				if c := named[name]; word.Finding != nil {
					c.Failing = append(c.Failing, pageWord{word.Word, run, place})
				} else {
					c.Passing = append(c.Passing, pageWord{word.Word, run, place})
				}
			}
		}
	}
	return report.Page{Title: "Conformance", Body: reportBody, Data: map[string]any{
		"Runs":              byLabel,
		"FailingConstructs": failing, "PassingConstructs": passing, "Longest": longest,
	}}
}
