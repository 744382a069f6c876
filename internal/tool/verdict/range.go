package verdict

import (
	"slices"

	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
)

// answerRange is what a side's answers for one word leave open. With one answer, that is nothing.
type answerRange struct {
	answers adapter.Outcomes
	shared  []string // the analyses that all of them have
	seen    []string // those that any has
}

func rangeOf(answers adapter.Outcomes) answerRange {
	r := answerRange{answers: answers, shared: answers[0].Entries(), seen: answers[0].Entries()}
	for _, answer := range answers[1:] {
		lacked, _ := contract.Subtract(answer.Word, r.shared, answer.Entries())
		r.shared, _ = contract.Subtract(answer.Word, r.shared, lacked)
		_, unseen := contract.Subtract(answer.Word, r.seen, answer.Entries())
		r.seen = append(r.seen, unseen...)
	}
	return r
}

// beyond lists the shared analyses that an answer lacks, and those of its own that no answer of the range has.
func (r answerRange) beyond(o adapter.Outcome) (missing, extra []string) {
	missing, _ = contract.Subtract(o.Word, r.shared, o.Entries())
	extra, _ = contract.Subtract(o.Word, o.Entries(), r.seen)
	return missing, extra
}

// holds reports whether an answer is within the range.
func (r answerRange) holds(o adapter.Outcome) bool {
	if slices.ContainsFunc(r.answers, o.Equals) {
		return true
	}
	_, extra := r.beyond(o)
	return len(extra) == 0 && r.couldGrowTo(o)
}

// couldGrowTo is for an answer that has all that the range's answers share.
func (r answerRange) couldGrowTo(o adapter.Outcome) bool {
	isOfSameSort := func(own adapter.Outcome) bool { return own.Status == o.Status && own.Parses() == o.Parses() }
	missing, _ := r.beyond(o)
	return len(r.answers) > 1 && len(missing) == 0 && slices.ContainsFunc(r.answers, isOfSameSort)
}

// explains reports a side that keeps finding new answers, about as often as the other gives odd ones. The share of
// its answers that came only once is the chance that the next is new.
func (r answerRange) explains(odd, all adapter.Outcomes) bool {
	const margin = 4
	once := 0
	for _, answer := range r.answers {
		if answer.Times == 1 {
			once++
		}
	}
	newShare, oddShare := float64(once)/float64(r.answers.Tries()), float64(odd.Tries())/float64(all.Tries())
	isOutOfReach := func(o adapter.Outcome) bool { return !r.couldGrowTo(o) }
	return r.answers.Tries() >= rare && margin*newShare >= oddShare && !slices.ContainsFunc(odd, isOutOfReach)
}
