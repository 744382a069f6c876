package verdict

import (
	"maps"
	"slices"

	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
)

// Grammar rules on what belongs to no word. The sides have each been asked the whole list so many times. To ask
// again is to ask the whole list.
func (j Judge) Grammar(reference, tested *adapter.History, lists int) (rulings []Ruling) {
	if reference.Refusal != nil || tested.Refusal != nil {
		rulings = append(rulings, j.refusal(reference.Refusal, tested.Refusal))
	}
	for _, failure := range reference.Unblamed {
		rulings = append(rulings, rule(Same, FailsOnList, failure, adapter.Outcome{}))
	}
	for _, failure := range tested.Unblamed {
		rulings = append(rulings, j.listFailure(failure, reference, tested, lists))
	}
	for _, word := range slices.Sorted(maps.Keys(tested.Unasked)) {
		if !reference.Unasked[word] {
			rulings = append(rulings, rule(Different, UnaskedRow, adapter.Outcome{}, adapter.Outcome{Row: contract.Row{Word: word}}))
		}
	}
	return rulings
}

func (j Judge) refusal(reference, tested *adapter.Ending) Ruling {
	verdict := NotCompared
	switch {
	case j.IsRandom && (reference != nil || tested.IsUnsupported()):
		verdict = LeftOut
	case reference == nil || tested == nil:
		verdict = Different
	case reference.IsUnsupported() && tested.IsUnsupported():
		verdict = LeftOut
	case j.ExpectsCrash && reference.IsCrash() && tested.IsCrash():
		verdict = LeftOut
	}
	return rule(verdict, Refused, adapter.Outcome{Failure: reference}, adapter.Outcome{Failure: tested})
}

// listFailure is never excused by the reference's, as nothing shows that they failed on the same word.
func (j Judge) listFailure(failure adapter.Outcome, reference, tested *adapter.History, lists int) Ruling {
	if countIntermittent(reference, failure.Kind) > 1 {
		return rule(NotCompared, FailsOnList, adapter.Outcome{}, failure)
	}
	r := j.ownFailure(failure, adapter.Outcomes{{Times: int32(lists)}})
	if r.Reason == AdapterFails {
		r.Reason = FailsOnList
	}
	if lists < min(j.Budget.Lists, r.needs.reference) {
		r.Verdict, r.AskReference = AskAgain, true
		r.AskAdapter = countIntermittent(tested, adapter.Hung) <= 1 // further timeouts would show nothing new
	}
	return r
}

// countIntermittent counts the failures on lists, and on words that the side also answers.
func countIntermittent(side *adapter.History, kind adapter.Kind) int {
	count := side.Unblamed.Count(kind)
	for _, outcomes := range side.Of {
		if len(outcomes) > 1 && slices.ContainsFunc(outcomes, func(o adapter.Outcome) bool { return o.Kind == adapter.Answered }) {
			count += outcomes.Count(kind)
		}
	}
	return count
}
