package verdict

import (
	"slices"

	"morphshim/internal/tool/adapter"
)

// Word is all that the sides have done with one word.
type Word struct {
	Reference, Adapter adapter.Outcomes
	IsGenerated        bool // nobody has asked for it
}

// Word rules on one.
func (j Judge) Word(w Word) Ruling {
	reference, tested := w.Reference.First(), w.Adapter.First()
	if len(w.Reference) == 1 && len(w.Adapter) == 1 && tested.Kind == adapter.Answered && reference.Equals(tested) {
		return rule(Same, "", reference, tested)
	}
	return j.Budget.askAgainIfUnsure(j.soFar(w), w.Reference, w.Adapter)
}

func (j Judge) soFar(w Word) Ruling {
	expected, got := w.Reference.Answers(), w.Adapter.Answers()
	switch {
	case len(w.Reference) == 0:
		return rule(LeftOut, NotAsked, adapter.Outcome{}, w.Adapter.First())
	case len(expected) == 0 && len(got) > 0:
		return j.onlyAdapter(w, got)
	case len(expected) == 0:
		return j.unanswered(w)
	case len(w.Adapter) == 0:
		r := rule(LeftOut, NotAsked, expected[0], adapter.Outcome{})
		r.needs.adapter = 1
		return r
	case len(got) == 0:
		r := rule(Different, OnlyReference, expected[0], w.Adapter[0])
		r.needs = tries{j.Budget.fairChance(w.Adapter.Tries(), w.Adapter), j.Budget.fairChance(expected.Tries(), w.Reference)}
		return r
	}

	// A failure is no second answer, so the reference's failures excuse no wrong answer, and its answers no failure.
	answers, failures := j.answers(expected, got), j.failures(w, expected[0], got[0])
	r := answers
	if failures.Verdict > answers.Verdict || answers.Reason == "" {
		r = failures
	}
	r.needs = tries{max(answers.needs.reference, failures.needs.reference), max(answers.needs.adapter, failures.needs.adapter)}
	return r
}

func (j Judge) onlyAdapter(w Word, got adapter.Outcomes) Ruling {
	mayBeOnlySlower := w.IsGenerated && w.Reference.Count(adapter.Hung) == w.Reference.Tries()
	if j.IsRandom || mayBeOnlySlower {
		return rule(LeftOut, OnlyAdapter, w.Reference[0], got[0])
	}
	r := rule(Different, OnlyAdapter, w.Reference[0], got[0])
	r.needs = tries{j.Budget.fairChance(got.Tries(), w.Adapter), j.Budget.fairChance(w.Reference.Tries(), w.Reference)}
	return r
}

func (j Judge) unanswered(w Word) Ruling {
	reference, tested := w.Reference[0], w.Adapter.First()
	failAlike := slices.ContainsFunc(w.Adapter, func(o adapter.Outcome) bool { return w.Reference.Count(o.Kind) > 0 })
	bothCrash := w.Reference.Count(adapter.Crashed) > 0 && w.Adapter.Count(adapter.Crashed) > 0
	var r Ruling
	switch {
	case len(w.Adapter) == 0 && j.IsRandom:
		r = rule(LeftOut, ReferenceFails, reference, tested)
	case len(w.Adapter) == 0:
		r = rule(LeftOut, NotAsked, reference, tested)
		r.needs.adapter = 1
	case w.IsGenerated:
		r = rule(LeftOut, NeitherAnswers, reference, tested)
	case j.ExpectsCrash && bothCrash:
		r = rule(Same, NeitherAnswers, reference, tested)
	case failAlike:
		r = rule(NotCompared, NeitherAnswers, reference, tested)
		r.needs = tries{min(2, j.Budget.Steady), min(2, j.Budget.Steady)} // both may have met one pause of the machine
	default:
		r = rule(Different, NeitherAnswers, reference, tested)
		r.needs = tries{j.Budget.fairChance(w.Adapter.Tries(), w.Adapter), j.Budget.fairChance(w.Reference.Tries(), w.Reference)}
	}
	return r
}

// failures is for sides that have both answered, but perhaps not every time.
func (j Judge) failures(w Word, expected, got adapter.Outcome) Ruling {
	r := rule(Same, "", expected, got)
	if failed := w.Reference.Failures(); len(failed) > 0 {
		r = rule(Same, ReferenceFails, failed[0], got)
	}
	var needs tries
	for _, failure := range w.Adapter.Failures() {
		own := rule(LeftOut, BothFail, expected, failure)
		if w.Reference.Count(failure.Kind) == 0 {
			own = j.ownFailure(failure, w.Adapter)
			own.Reference = expected
		}
		needs = tries{max(needs.reference, own.needs.reference), max(needs.adapter, own.needs.adapter)}
		if own.Verdict >= r.Verdict {
			r = own
		}
	}
	r.needs = needs
	return r
}

// ownFailure is one of the adapter's that the reference has not had. It counts however seldom it comes.
func (j Judge) ownFailure(failure adapter.Outcome, all adapter.Outcomes) Ruling {
	r := rule(Different, AdapterFails, adapter.Outcome{}, failure)
	r.needs = tries{j.Budget.fairChance(int(failure.Times), all), j.Budget.Steady}
	if failure.Kind == adapter.Hung && failure.Times == 1 {
		r.Reason, r.needs.adapter = LaterTimeout, j.Budget.Most // to see if it returns
		if !j.AdapterTimesOut {                                 // a busy machine can do that once
			r.Verdict, r.SoFar, r.Reason = Same, Same, LoneTimeout
		}
	}
	return r
}

// answers holds each of the adapter's rows to the reference's.
func (j Judge) answers(expected, got adapter.Outcomes) Ruling {
	allowed := rangeOf(expected)
	odd := slices.DeleteFunc(slices.Clone(got), allowed.holds)
	switch {
	case len(odd) == 0 && len(expected) == 1:
		return rule(Same, "", expected[0], got[0])
	case len(odd) == 0, allowed.explains(odd, got):
		return rule(LeftOut, ReferenceVaries, expected[0], got[0])
	}
	r := rule(Different, OtherAnswer, expected[0], odd[0])
	if j.ReferenceVaries && odd.Tries()*rare < got.Tries() {
		r = rule(LeftOut, RareAnswer, expected[0], odd[0])
	}
	r.Missing, r.Extra = allowed.beyond(odd[0])
	r.needs = tries{j.Budget.fairChance(odd.Tries(), got), j.Budget.Steady}
	if j.ReferenceVaries && odd.Tries() < got.Tries() { // how seldom it comes now decides
		r.needs.adapter = j.Budget.Most / 2
	}
	return r
}

// Alone rules on an answer that is to be written in a case. It is Same once the reference has had one and the same
// outcome on every try.
func (j Judge) Alone(reference adapter.Outcomes) Ruling {
	first := reference.First()
	switch {
	case len(reference) > 1:
		return rule(NotCompared, ReferenceVaries, first, reference[1])
	case first.Kind != adapter.Answered && !(j.ExpectsCrash && first.Kind == adapter.Crashed):
		return rule(NotCompared, ReferenceFails, first, adapter.Outcome{})
	}
	r := rule(Same, "", first, adapter.Outcome{})
	r.needs.reference = j.Budget.Steady
	return j.Budget.askAgainIfUnsure(r, reference, nil)
}
