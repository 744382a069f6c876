package compare

import (
	_ "embed"
	"fmt"
	"math"

	"morphshim/internal/report"
	"morphshim/internal/textfile"
)

//go:embed report.html
var reportBody string

// Report is what a comparison writes.
type Report struct {
	Reference, Adapter string // the templates
	Results            []*Result
	Summary            []string // in place of the totals
	Stopped            error    // why it is partial; nil if it is whole
}

// findingLine is a line of findings.jsonl.
type findingLine struct {
	Finding       `json:",inline"`
	IsExcused     bool `json:"excused,omitzero"`
	IsUnconfirmed bool `json:"unconfirmed,omitzero"`
}

// Write saves findings.jsonl and index.html.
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
	html, err := report.Page("Where two engines differ", reportBody, map[string]any{
		"Report": rep, "Totals": Count(rep.Results), "Plot": plotOf(rep.Results),
	})
	if err != nil {
		return err
	}
	return folder.Write(textfile.Folder{report.FindingsFile: report.JSONLines(lines), report.PageFile: html})
}

// plot has each word's time under the reference and under the adapter, on logarithmic axes.
type plot struct {
	Points []point
	Ticks  []tick
}

// point stands for all the words at one place, so that the page does not grow with the list.
type point struct {
	X, Y    int
	Label   string // of its first word
	Others  int
	Differs bool
}

type tick struct {
	X, Y   int
	Millis int64
}

// plotSide is the length of each axis. report.html has it too.
const plotSide = 360

func plotOf(results []*Result) (p plot) {
	longest := int64(10)
	for _, r := range results {
		for _, word := range r.pair.asked {
			for longest < max(r.pair.reference.Of[word].First().Millis, r.pair.tested.Of[word].First().Millis) && longest < math.MaxInt32 {
				longest *= 10
			}
		}
	}
	place := func(millis int64) int {
		return int(plotSide * math.Log1p(float64(min(max(0, millis), longest))) / math.Log1p(float64(longest)))
	}
	for millis := int64(0); millis <= longest; millis = max(1, 10*millis) {
		p.Ticks = append(p.Ticks, tick{place(millis), plotSide - place(millis), millis})
	}
	const grid = 3
	at := map[point]int{}
	for _, differs := range []bool{false, true} { // those that differ are drawn on top
		for _, r := range results {
			isFound := map[string]bool{}
			for _, f := range r.Findings {
				isFound[f.Word] = true
			}
			for _, word := range r.pair.asked {
				reference, adapter := r.pair.reference.Of[word].First(), r.pair.tested.Of[word].First()
				if reference.Status == "" || adapter.Status == "" || isFound[word] != differs {
					continue
				}
				spot := point{X: place(reference.Millis) / grid * grid, Y: plotSide - place(adapter.Millis)/grid*grid, Differs: differs}
				if i, found := at[spot]; found {
					p.Points[i].Others++
					continue
				}
				at[spot] = len(p.Points)
				spot.Label = fmt.Sprintf("%s: %d ms and %d ms", word, reference.Millis, adapter.Millis)
				p.Points = append(p.Points, spot)
			}
		}
	}
	return p
}
