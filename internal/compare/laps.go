package compare

import (
	"cmp"
	"math"
	"slices"
	"time"

	"morphshim/internal/adapter"
)

// lap is some words of one subject.
type lap struct {
	result *Result
	words  []string
	cost   time.Duration // about what both sides take for them
	times  []lapTimes
	// surplus is the seconds of loading that a part of a list pays beyond its share, as the whole list loads only once.
	surplus float64
}

// cut splits long lists, so that the budget has room for several laps. A sample could miss the words that have
// changed most, so their known times are then counted apart.
func (t *timer) cut(whole []*lap, changed []WordTime) (laps []*lap, apart []WordTime, err error) {
	longest := slices.MaxFunc(whole, func(a, b *lap) int { return cmp.Compare(a.cost, b.cost) })
	if t.limit > 0 || longest.cost <= t.budget/usualLaps {
		return whole, nil, nil
	}
	if len(whole) >= 2*usualLaps && longest.cost <= patientBudgets*t.budget { // trying a lap of each would take longer than the laps
		for _, l := range whole {
			laps = append(laps, l.deal(min(int(2*l.cost/t.budget), len(l.words)))...)
		}
		return laps, nil, nil
	}
	loading, _, err := t.timeBoth(longest.result, nil, true)
	if err != nil {
		return nil, nil, err
	}
	const loadsInALap = 3 // so that the noise in loading does not hide the parsing
	length := max(t.budget/usualLaps, loadsInALap*loading.sum())
	for _, l := range whole {
		own := slices.DeleteFunc(slices.Clone(changed), func(w WordTime) bool { return w.result != l.result || len(l.words) <= usualLaps*len(changed) })
		parts, err := t.split(l.without(own), length)
		if err != nil {
			return nil, nil, err
		}
		if len(own) > 0 && len(parts) == 1 && timeOf(own) < length { // they fit in its one lap
			parts[0].words, own = l.words, nil
		}
		if len(parts) > 1 && l == longest {
			for _, part := range parts {
				part.surplus = min(loading.reference, loading.tested) * (1 - 1/float64(len(parts)))
			}
		}
		laps, apart = append(laps, parts...), append(apart, own...)
	}
	return laps, apart, nil
}

// split tries a lap before it trusts the list's cost, which may be mostly the start of an engine.
func (t *timer) split(l *lap, length time.Duration) ([]*lap, error) {
	for {
		parts := l.deal(min(int(l.cost/length), len(l.words)))
		if len(parts) == 1 {
			return parts, nil
		}
		middle := parts[len(parts)/2]
		times, _, err := t.timeBoth(l.result, middle.words, true)
		if err != nil || times.sum() > middle.cost/2 {
			return parts, err
		}
		l.cost = time.Duration(float64(l.cost) * float64(times.sum()) / float64(middle.cost+1))
	}
}

func (l *lap) without(words []WordTime) *lap {
	return l.part(slices.DeleteFunc(slices.Clone(l.words), func(word string) bool {
		return slices.ContainsFunc(words, func(w WordTime) bool { return w.Word == word })
	}), l.weightOf(l.words))
}

// deal hands the words out by their cost, so that the laps are alike.
func (l *lap) deal(count int) (parts []*lap) {
	if count < 2 {
		return []*lap{l}
	}
	type weighed struct {
		word   string
		weight int64
	}
	sorted, hands := make([]weighed, len(l.words)), make([][]string, count)
	for i, word := range l.words {
		sorted[i] = weighed{word, l.weightOf([]string{word})}
	}
	slices.SortFunc(sorted, func(a, b weighed) int { return cmp.Compare(b.weight, a.weight) })
	for i, w := range sorted {
		hands[i%count] = append(hands[i%count], w.word)
	}
	total := l.weightOf(l.words)
	for _, words := range hands {
		parts = append(parts, l.part(words, total))
	}
	return parts
}

func (l *lap) part(words []string, totalWeight int64) *lap {
	share := float64(l.weightOf(words)) / float64(totalWeight)
	return &lap{result: l.result, words: words, cost: time.Duration(share * float64(l.cost))}
}

// weightOf is the words' share of the time, by their first rows.
func (l *lap) weightOf(words []string) (weight int64) {
	p := l.result.pair
	for _, word := range words {
		weight += 1 + millisOf(p.reference.Of[word].First()) + millisOf(p.tested.Of[word].First())
	}
	return weight
}

func millisOf(o adapter.Outcome) int64 { return min(max(0, o.Millis), math.MaxInt32) }
