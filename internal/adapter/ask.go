package adapter

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// Caller calls an adapter on one grammar, with these words.
type Caller func(ctx context.Context, words []string) (Result, error)

// Ask adds an outcome for each word, calling as often as that takes: a word that fails costs no other its answer.
// Words stay without one only if the adapter refuses the grammar, or on an error from the Caller.
func (h *History) Ask(ctx context.Context, call Caller, words []string) error {
	return h.ask(ctx, call, words, len(words))
}

// AskUntilFailure is Ask for a caller that has no use for the words after the first one that fails.
func (h *History) AskUntilFailure(ctx context.Context, call Caller, words []string) error {
	return h.ask(ctx, call, words, 1)
}

func (h *History) ask(ctx context.Context, call Caller, words []string, mostFailures int) error {
	a := asking{History: h, call: call, waiting: slices.Clone(words), size: len(words), started: time.Now()}
	for len(a.waiting) > 0 && h.Refusal == nil && a.failures < mostFailures {
		if err := a.step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// TryLoading finds out, with an empty list, whether the adapter can run the grammar at all.
func (h *History) TryLoading(ctx context.Context, call Caller) error {
	result, err := call(ctx, nil)
	if err != nil {
		return err
	}
	if h.Took += result.Took; result.Failed() {
		h.Refusal = &result.Ending
	} else {
		h.loads = true
	}
	return nil
}

type asking struct {
	*History
	call    Caller
	waiting []string
	size    int // of the next call's list

	// After a failure that named no word, the culprit is among the first so many waiting words.
	suspects int
	failure  Ending

	started  time.Time
	failures int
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
	if !a.loads {
		if err := a.TryLoading(ctx, a.call); err != nil || a.Refusal != nil {
			return err
		}
	}
	a.size = max(shortList, growth*answered)
	switch begun := result.Begun(); {
	case len(open) == 0:
		a.Unblamed, a.suspects = append(a.Unblamed, result.asOutcome("")), 0
	case len(begun) == 1 && slices.Contains(open, begun[0]):
		a.blame(slices.Index(open, begun[0]), result.Ending)
	case len(asked) == 1:
		a.blameLoneWord(result.Ending)
	default:
		a.suspect(len(open), result.Ending, answered > 0)
	}
	return nil
}

func (a *asking) afterFinishing(result Result, answered, omitted int) {
	a.loads = true
	omission := Ending{Message: "it wrote no valid row for the word"}
	if malformed := result.Malformed(); omitted > 0 && len(malformed) > 0 {
		omission.Message += "; its output's " + malformed[0].Describe()
	}
	for _, word := range a.waiting[:omitted] {
		a.add(omission.asOutcome(word))
	}
	a.waiting = a.waiting[omitted:]

	if a.suspects == 0 {
		a.size *= growth
		return
	}
	a.suspects -= answered + omitted
	a.size = (a.suspects + 1) / 2
	if a.suspects == 0 {
		a.size = max(shortList, growth*answered)
		if a.failure.Kind != TimedOut { // an adapter that writes its rows at the end is silent for a whole list
			a.Unblamed = append(a.Unblamed, a.failure.asOutcome(""))
		}
	}
}

// suspect starts or narrows the search for a culprit. An adapter that writes its rows as it goes has stopped at
// the first open word, so that is tried alone. For any other, the list is halved.
func (a *asking) suspect(count int, failure Ending, wroteRows bool) {
	a.size = (count + 1) / 2
	if a.suspects == 0 || wroteRows {
		a.size = 1
	}
	a.suspects, a.failure = count, failure
}

// blameLoneWord also gives the word the failure of the list that it was in, if that was of the same kind.
func (a *asking) blameLoneWord(ending Ending) {
	if inList := a.failure.asOutcome(a.waiting[0]); a.suspects > 0 && inList.Kind == ending.asOutcome(inList.Word).Kind {
		a.add(inList)
	}
	a.blame(0, ending)
}

// An adapter is given up on once it has failed on this many words, and for this long, and has answered none.
const hopelessWords, hopelessTime = 5, 30 * time.Second

func (a *asking) blame(at int, ending Ending) {
	a.add(ending.asOutcome(a.waiting[at]))
	copy(a.waiting[1:], a.waiting[:at])
	a.waiting, a.suspects = a.waiting[1:], 0
	a.failures++
	if a.answered == 0 && a.failures >= hopelessWords && time.Since(a.started) > hopelessTime && len(a.waiting) > a.failures {
		ending.Message = fmt.Sprintf("it failed on each of the first %d words, so the other %d were not asked: %s", a.failures, len(a.waiting), ending.Message)
		a.Refusal = &ending
	}
}
