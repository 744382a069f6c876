// Package timing times the two sides of a comparison as a user would: on the whole list, in a new process.
package timing

import (
	"cmp"
	"context"
	"slices"
	"time"

	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/compare"
)

// Laps is how often each side is timed.
const Laps = 5

// Timing is how long the sides take. It is times.json, too.
type Timing struct {
	Reference float64    `json:"reference_s"` // the median lap's
	Adapter   float64    `json:"adapter_s"`
	Ratio     float64    `json:"ratio"` // of the adapter's time to the reference's: the median, the least and the most
	Low       float64    `json:"low"`
	High      float64    `json:"high"`
	Laps      int        `json:"laps"` // 0 if the sides could not be timed
	Words     int        `json:"words"`
	Limit     float64    `json:"max_slowdown,omitzero"`
	Changed   []WordTime `json:"changed"`

	results []*compare.Result
	isClear bool // every lap of one side was quicker than every lap of the other
}

// WordTime is the least that each side's rows have said a word took.
type WordTime struct {
	Run       string `json:"run"`
	Word      string `json:"word"`
	Reference int64  `json:"reference_ms"`
	Adapter   int64  `json:"adapter_ms"`
}

// Measure times the words that both sides always answer. The limit is for the ratio; 0 for none. What a side does in a
// lap counts like any other outcome, so it passes to show each result that has changed.
func Measure(ctx context.Context, c *compare.Comparer, results []*compare.Result, limit float64, show func(*compare.Result)) (*Timing, error) {
	t := &Timing{Limit: limit, results: results}
	if err := t.runLaps(ctx); err != nil {
		return nil, err
	}
	for _, r := range results {
		if r.Skipped != "" {
			continue
		}
		before := r.Line() + r.Details()
		err := c.Settle(ctx, r)
		if r.Line()+r.Details() != before {
			show(r)
		}
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (t *Timing) runLaps(ctx context.Context) error {
	results := t.results
	lists := make([][]string, len(results))
	for i, r := range results {
		lists[i] = alwaysAnswered(r.Pair)
		t.Words += len(lists[i])
	}
	if t.Words == 0 {
		return nil
	}
	var ofReference, ofAdapter, ratios []float64
	for lap := range Laps {
		var took [2]time.Duration // the reference's, and the adapter's
		for i, r := range results {
			for turn := range 2 {
				at := (lap + i + turn) % 2 // they take turns to go first, so that a change in the machine's load hits both
				side := []*compare.Party{r.Pair.Reference, r.Pair.Adapter}[at]
				before := *side.History
				if err := side.Ask(ctx, lists[i], true); err != nil {
					return err
				}
				if side.Failures > before.Failures || side.Refusal != before.Refusal { // its time then says nothing
					return nil
				}
				took[at] += side.Took - before.Took
			}
		}
		reference, tested := took[0], took[1]
		ofReference, ofAdapter = append(ofReference, reference.Seconds()), append(ofAdapter, tested.Seconds())
		ratios = append(ratios, float64(tested)/float64(max(1, reference)))
	}
	t.Laps, t.Reference, t.Adapter = Laps, median(ofReference), median(ofAdapter)
	t.Ratio, t.Low, t.High = median(ratios), slices.Min(ratios), slices.Max(ratios)
	t.isClear = slices.Min(ofAdapter) > slices.Max(ofReference) || slices.Max(ofAdapter) < slices.Min(ofReference)
	t.Changed = changedWords(results, lists)
	return nil
}

func alwaysAnswered(p *compare.Pair) []string {
	always := func(all adapter.Outcomes) bool { return len(all) > 0 && len(all.Failures()) == 0 }
	return slices.DeleteFunc(slices.Clone(p.Words), func(word string) bool { return !always(p.Reference.Of[word]) || !always(p.Adapter.Of[word]) })
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// changedWords leaves out what a pause or the rounding to milliseconds could cause.
func changedWords(results []*compare.Result, lists [][]string) (changed []WordTime) {
	const most, leastMillis = 5, 10
	change := func(w WordTime) int64 { return max(w.Adapter-w.Reference, w.Reference-w.Adapter) }
	for i, r := range results {
		for _, word := range lists[i] {
			w := WordTime{r.ID, word, r.Pair.Reference.Of[word].First().Millis, r.Pair.Adapter.Of[word].First().Millis}
			if change(w) >= max(leastMillis, min(w.Reference, w.Adapter)/2) {
				changed = append(changed, w)
			}
		}
	}
	slices.SortStableFunc(changed, func(a, b WordTime) int { return cmp.Compare(change(b), change(a)) })
	return changed[:min(most, len(changed))]
}
