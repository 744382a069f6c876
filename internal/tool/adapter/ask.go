package adapter

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// Caller calls an adapter on one grammar, with these words.
type Caller func(ctx context.Context, words []string) (Result, error)

// Ask adds one outcome for each word, calling as often as that takes: a word that fails costs no other its answer.
// Words stay without one if the adapter refuses the grammar, on an error from the Caller, and once the calls that
// failed have taken longer than the patience. A patience of 0 has no end.
func (h *History) Ask(ctx context.Context, call Caller, words []string, patience time.Duration) error {
	a := asking{History: h, call: call, waiting: slices.Clone(words), size: len(words)}
	defer func() {
		for _, failure := range a.unexplained {
			h.Add(failure)
		}
	}()
	for len(a.waiting) > 0 && h.Refusal == nil {
		if patience > 0 && a.lost > patience && a.search == nil {
			break
		}
		if err := a.step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// TryLoading finds out, with an empty list, whether the adapter can run the grammar at all. It takes two
// failures to show that it cannot.
func (h *History) TryLoading(ctx context.Context, call Caller) error {
	first, err := call(ctx, nil)
	if err != nil || !first.Failed() {
		h.Loads = err == nil
		return err
	}
	if err := h.loadOrRefuse(ctx, call); err != nil || h.Refusal != nil {
		return err
	}
	h.Add(first.asOutcome(""))
	return nil
}

func (h *History) loadOrRefuse(ctx context.Context, call Caller) error {
	result, err := call(ctx, nil)
	switch {
	case err != nil:
	case result.Failed():
		h.Refusal = &result.Ending
	default:
		h.Loads = true
	}
	return err
}

type asking struct {
	*History
	call    Caller
	waiting []string
	size    int     // of the next call's list
	search  *search // nil unless a failure has named no word

	unexplained Outcomes // failures of lists, for which a later word may yet be to blame
	failedWords int
	lost        time.Duration // in calls that failed
}

// search looks for the word behind a failure.
type search struct {
	suspects int // the culprit is among the first so many waiting words
	failure  Ending
	// stoppedAt is the first word without a row, if the adapter had written others.
	stoppedAt string
	// silence is how much of a timeout the parts of the list have yet to account for.
	silence time.Duration
}

// After a failure, a list is only a few times as long as the adapter got the last time. Were it all the rest
// each time, the work would grow with the square of the list.
const shortList, growth = 64, 4

func (a *asking) step(ctx context.Context) error {
	asked := a.waiting[:min(a.size, len(a.waiting))]
	result, err := a.call(ctx, asked)
	a.Took += result.Took
	open := a.addRows(asked, result)
	if err != nil {
		return err
	}
	answered := len(asked) - len(open)
	a.waiting = a.waiting[answered:]
	copy(a.waiting, open)
	if !result.Failed() {
		a.afterFinishing(result, answered, len(open))
		return nil
	}

	if result.IsUnusable() {
		a.Refusal = &result.Ending
		return nil
	}
	if !a.Loads {
		if err := a.loadOrRefuse(ctx, a.call); err != nil || a.Refusal != nil {
			return err
		}
	}
	a.size = max(shortList, growth*answered)
	a.lost += result.Took
	switch begun := result.Begun; {
	case len(open) == 0:
		a.Add(result.asOutcome(""))
		a.endSearch(result.Ending)
	case len(begun) == 1 && slices.Contains(open, begun[0]):
		a.blame(slices.Index(open, begun[0]), result.Ending)
	case len(asked) == 1:
		a.blame(0, result.Ending)
	default:
		a.suspect(open, result, answered > 0)
	}
	return nil
}

func (a *asking) afterFinishing(result Result, answered, omitted int) {
	a.Loads, a.Printed = true, result.Printed
	omission := Ending{Message: "it wrote no valid row for the word"}
	if malformed := result.Malformed; omitted > 0 && len(malformed) > 0 {
		omission.Message += "; its output's " + malformed[0].Describe()
	}
	for _, word := range a.waiting[:omitted] {
		a.Add(omission.asOutcome(word))
	}
	a.waiting = a.waiting[omitted:]

	s := a.search
	if s == nil {
		a.size *= growth
		return
	}
	s.suspects -= answered + omitted
	s.silence -= result.Took
	a.size = (s.suspects + 1) / 2
	if s.suspects > 0 {
		return
	}
	// No part fails. An adapter that writes its rows at the end is silent for a whole list, which is no hang.
	wasOnlySlow := s.failure.Kind == TimedOut && s.stoppedAt == "" && s.silence <= 0
	if !wasOnlySlow {
		a.Add(s.failure.asOutcome(s.stoppedAt))
	}
	a.size, a.search = max(shortList, growth*answered), nil
}

// suspect starts or narrows the search for a culprit. An adapter that writes its rows as it goes has stopped at
// the first open word, so that is tried alone. For any other, the list is halved.
func (a *asking) suspect(open []string, failed Result, wroteRows bool) {
	a.size = (len(open) + 1) / 2
	if a.search == nil || wroteRows {
		a.size = 1
	}
	a.endSearch(failed.Ending)
	a.search = &search{suspects: len(open), failure: failed.Ending, silence: failed.Took / 2}
	if wroteRows {
		a.search.stoppedAt = open[0]
	}
}

// endSearch is for a part of the list that has failed. Only a failure of the same kind explains the list's.
func (a *asking) endSearch(found Ending) {
	if s := a.search; s != nil && s.failure.asOutcome("").Kind != found.asOutcome("").Kind {
		if failure := s.failure.asOutcome(s.stoppedAt); s.stoppedAt == "" {
			a.unexplained = append(a.unexplained, failure)
		} else {
			a.Add(failure)
		}
	}
	a.search = nil
}

// An adapter is given up on once it has failed on this many words, and for this long, and has answered none.
const hopelessWords, hopelessTime = 5, 30 * time.Second

func (a *asking) blame(at int, ending Ending) {
	outcome := ending.asOutcome(a.waiting[at])
	if a.search != nil && a.search.failure.asOutcome("").Kind == outcome.Kind {
		outcome.Times++ // it failed in the list too
	}
	a.endSearch(ending)
	a.unexplained = slices.DeleteFunc(a.unexplained, func(o Outcome) bool { return o.Kind == outcome.Kind })
	a.Add(outcome)
	copy(a.waiting[1:], a.waiting[:at])
	a.waiting = a.waiting[1:]
	a.failedWords++
	if !a.hasAnswers && a.failedWords >= hopelessWords && a.lost > hopelessTime && len(a.waiting) > a.failedWords {
		ending.Message = fmt.Sprintf("it failed on each of the first %d words, so the other %d were not asked: %s", a.failedWords, len(a.waiting), ending.Message)
		a.Refusal = &ending
	}
}
