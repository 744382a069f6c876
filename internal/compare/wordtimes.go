package compare

import (
	"cmp"
	"slices"
	"time"
)

// WordTime is the least that each side's rows have said a word took.
type WordTime struct {
	Run       string `json:"run"`
	Word      string `json:"word"`
	Reference int64  `json:"reference_ms"`
	Adapter   int64  `json:"adapter_ms"`

	result *Result
}

func (w WordTime) change() int64 { return max(w.Adapter-w.Reference, w.Reference-w.Adapter) }

// hasChanged leaves out what a pause or the rounding to milliseconds could cause.
func (w WordTime) hasChanged() bool {
	const leastMillis = 10
	return w.change() >= leastMillis && w.change() >= min(w.Reference, w.Adapter)/2
}

// changedWords asks again for those whose times differ most, and keeps the ones that do so every time.
func (t *timer) changedWords(whole []*lap) (changed []WordTime, err error) {
	const most, tries = 5, 3
	for _, l := range whole {
		p := l.result.pair
		for _, word := range l.words {
			w := WordTime{Run: l.result.ID, Word: word, Reference: millisOf(p.reference.Of[word].First()), Adapter: millisOf(p.tested.Of[word].First()), result: l.result}
			if w.hasChanged() {
				changed = append(changed, w)
			}
		}
	}
	byChange := func(a, b WordTime) int { return cmp.Compare(b.change(), a.change()) }
	slices.SortStableFunc(changed, byChange)

	// An engine's first word pays for its start, so there are more suspects than places.
	var confirmed []WordTime
	var spent time.Duration
	for place, w := range changed[:min(len(changed), 2*most)] {
		if len(confirmed) == most || place > 0 && spent > t.budget/2 {
			break
		}
		isSlower, holds := w.Adapter > w.Reference, true
		for try := 0; try < tries && holds && (try == 0 || timeOf([]WordTime{w}) < t.budget); try++ {
			times, histories, err := t.timeBoth(w.result, []string{w.Word}, try == 0)
			if err != nil {
				return nil, err
			} else if holds = histories != nil; !holds {
				break
			}
			again := WordTime{Reference: millisOf(histories[0].Of[w.Word].First()), Adapter: millisOf(histories[1].Of[w.Word].First())}
			w.Reference, w.Adapter = min(w.Reference, again.Reference), min(w.Adapter, again.Adapter)
			holds = again.hasChanged() && w.hasChanged() && again.Adapter > again.Reference == isSlower && w.Adapter > w.Reference == isSlower
			spent += times.sum()
		}
		if holds {
			confirmed = append(confirmed, w)
		}
	}
	slices.SortStableFunc(confirmed, byChange)
	return confirmed, nil
}

// timeOf is what both sides take for the words.
func timeOf(words []WordTime) (sum time.Duration) {
	for _, w := range words {
		sum += time.Duration(w.Reference+w.Adapter) * time.Millisecond
	}
	return sum
}
