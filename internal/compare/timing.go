package compare

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"morphshim/internal/adapter"
)

// The comparison's own calls say little about speed: they run beside each other, the first ones start the engines, and
// the machine's load changes meanwhile. So the sides are timed afterwards, in laps: each takes the same words, one
// straight after the other, and they take turns to go first.

// timer measures the results' words.
type timer struct {
	ctx    context.Context
	limit  float64       // --max-slowdown; 0 for none
	budget time.Duration // which a clear result needs no more than
	news   []*Result     // on which a side has done something new meanwhile
}

const (
	leastLaps, usualLaps, mostLaps = 3, 6, 40
	// While it is unclear whether the sides differ, timing goes on for so many budgets.
	patientBudgets = 4
)

// Time measures the sides on the words that were compared, in about a tenth of the time that the comparison took. With a
// limit for the ratio, it times whole lists until it is sure. A side may fail or change an answer meanwhile: the
// results for which that happened are judged again, and returned.
func (c *Comparer) Time(ctx context.Context, results []*Result, took time.Duration, limit float64) (*Timing, []*Result, error) {
	t := &timer{ctx: ctx, limit: limit, budget: max(took/10, time.Second/2)}
	timing, err := t.run(results)
	for _, r := range t.news {
		if err == nil {
			err = r.pair.confirm(ctx)
		}
		r.IsPartial = err != nil
		r.conclude()
	}
	return timing, t.news, err
}

func (t *timer) run(results []*Result) (*Timing, error) {
	timing := &Timing{Limit: t.limit, runs: len(results)}
	var whole []*lap
	for _, r := range results {
		if words := r.pair.alwaysAnswered(); len(words) > 0 {
			whole = append(whole, &lap{result: r, words: words, cost: r.pair.firstTimes[0] + r.pair.firstTimes[1]})
			timing.Words, timing.subject = timing.Words+len(words), r.Subject
			timing.Reference += r.pair.firstTimes[0].Seconds()
			timing.Adapter += r.pair.firstTimes[1].Seconds()
		}
	}
	if len(whole) == 0 {
		return timing, nil
	}
	var err error
	if timing.Changed, err = t.changedWords(whole); err != nil {
		return nil, err
	}
	laps, apart, err := t.cut(whole, timing.Changed)
	if err != nil {
		return nil, err
	}
	all, err := t.runLaps(laps)
	if err != nil {
		return nil, err
	}
	if len(all) >= leastLaps {
		timing.estimate(laps, all, apart)
	}
	return timing, nil
}

// runLaps goes round the laps until the ratio is clear, or the time is up.
func (t *timer) runLaps(laps []*lap) (all []lapTimes, err error) {
	const longestLap = 10 * time.Second // unless the user has asked for a verdict
	if t.limit == 0 {
		laps = slices.DeleteFunc(slices.Clone(laps), func(l *lap) bool { return l.cost > max(t.budget, longestLap) })
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(laps), func(i, j int) { laps[i], laps[j] = laps[j], laps[i] })
	started, failures := time.Now(), 0
	for turn := 0; len(laps) > 0 && failures < leastLaps && !t.isDone(all, turn, len(laps), time.Since(started)); turn++ {
		l := laps[turn%len(laps)]
		times, histories, err := t.timeBoth(l.result, l.words, (turn%len(laps)+turn/len(laps))%2 == 0)
		if err != nil {
			return nil, err
		}
		if histories == nil {
			failures++
			continue
		}
		surplus := min(l.surplus, times.reference/2, times.tested/2)
		times = lapTimes{times.reference - surplus, times.tested - surplus}
		l.times, all = append(l.times, times), append(all, times)
	}
	return all, nil
}

func (t *timer) isDone(all []lapTimes, turn, laps int, spent time.Duration) bool {
	if len(all) < leastLaps || t.limit > 0 && turn%laps != 0 {
		return false
	}
	ratio := ratioOf(all)
	if t.limit > 0 {
		const mostRounds, leastPatience = 10, 10 * time.Second
		return ratio.High <= t.limit || ratio.Low > t.limit || turn >= mostRounds*laps && spent > leastPatience
	}
	if ratio.isSlower() || ratio.isFaster() || ratio.isClose() {
		return len(all) >= usualLaps && (spent > t.budget || turn >= max(laps, 2*usualLaps)) || spent > 2*t.budget
	}
	return len(all) >= usualLaps && spent > patientBudgets*t.budget || turn >= max(laps, mostLaps)
}

// timeBoth calls each side once. It returns no histories if one failed.
func (t *timer) timeBoth(r *Result, words []string, isReferenceFirst bool) (lapTimes, []*adapter.History, error) {
	p := r.pair
	sides, known := []*Side{p.comparer.Reference, p.comparer.Adapter}, []*adapter.History{p.reference, p.tested}
	histories, order, failed := []*adapter.History{adapter.NewHistory(), adapter.NewHistory()}, []int{0, 1}, false
	if !isReferenceFirst {
		slices.Reverse(order)
	}
	for _, i := range order {
		var err error
		if len(words) == 0 {
			err = sides[i].tryLoading(t.ctx, histories[i], r.Subject)
		} else {
			err = sides[i].ask(t.ctx, histories[i], r.Subject, words, false)
		}
		if t.ctx.Err() != nil {
			return lapTimes{}, nil, context.Cause(t.ctx)
		}
		if len(words) > 0 && known[i].AddNews(histories[i]) && !slices.Contains(t.news, r) {
			t.news = append(t.news, r)
		}
		if err != nil {
			return lapTimes{}, nil, err
		}
		failed = failed || histories[i].HasFailed()
	}
	times := lapTimes{histories[0].Took.Seconds(), histories[1].Took.Seconds()}
	if failed {
		return times, nil, nil
	}
	return times, histories, nil
}

// alwaysAnswered lists the words on which neither side has ever failed.
func (p *pair) alwaysAnswered() []string {
	always := func(outcomes adapter.Outcomes) bool { return outcomes.Count(adapter.Answered) == len(outcomes) }
	return slices.DeleteFunc(p.compared(), func(word string) bool { return !always(p.reference.Of[word]) || !always(p.tested.Of[word]) })
}
