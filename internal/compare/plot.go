package compare

import (
	"fmt"
	"math"
)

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
