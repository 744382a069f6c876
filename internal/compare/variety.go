package compare

import (
	"slices"

	"morphshim/internal/adapter"
	"morphshim/internal/contract"
)

// answerRange is what the reference's rows for one word leave open. With one answer, that is nothing.
type answerRange struct {
	answers adapter.Outcomes // each once
	shared  []string         // the analyses that all of them have
	seen    []string         // those that any has
	hasRare bool             // it gave one answer only once, and so may well have more
}

func rangeOf(rows adapter.Outcomes) answerRange {
	r := answerRange{answers: rows.Distinct(), shared: rows[0].Entries()}
	word := rows[0].Word
	for _, answer := range r.answers {
		lacked, _ := contract.Subtract(word, r.shared, answer.Entries())
		r.shared, _ = contract.Subtract(word, r.shared, lacked)
		_, unseen := contract.Subtract(word, r.seen, answer.Entries())
		r.seen = append(r.seen, unseen...)

		times := len(slices.DeleteFunc(slices.Clone(rows), func(o adapter.Outcome) bool { return !o.Equals(answer) }))
		r.hasRare = r.hasRare || times == 1 && len(r.answers) > 1
	}
	return r
}

// compare is false for a row that has all that the answers share, and nothing that none of them has.
func (r answerRange) compare(row contract.Row) (d contract.Difference, differs bool) {
	if slices.ContainsFunc(r.answers, func(o adapter.Outcome) bool { return o.Row.Equals(row) }) {
		return d, false
	}
	d = contract.Compare([]contract.Row{r.answers[0].Row}, []contract.Row{row})[0]
	sharesStatus := slices.ContainsFunc(r.answers, func(o adapter.Outcome) bool { return o.Status == row.Status })
	allParse := !slices.ContainsFunc(r.answers, func(o adapter.Outcome) bool { return !o.Parses() })
	if len(r.answers) == 1 || !sharesStatus || allParse && !row.Parses() {
		return d, true
	}
	d.Kind, d.Message = contract.OtherAnalyses, "the analyses differ"
	d.Missing, _ = contract.Subtract(row.Word, r.shared, row.Entries())
	d.Extra, _ = contract.Subtract(row.Word, row.Entries(), r.seen)
	return d, len(d.Missing)+len(d.Extra) > 0
}

// mayAlsoGive excuses analyses that the reference has not given yet, if it is still finding new answers itself
// and they only come and go in the adapter's.
func (r answerRange) mayAlsoGive(d contract.Difference, answers adapter.Outcomes) bool {
	if !r.hasRare || d.Kind != contract.OtherAnalyses || len(d.Missing) > 0 || len(d.Extra) == 0 {
		return false
	}
	inAll := rangeOf(answers).shared
	passing, _ := contract.Subtract(d.Word, d.Extra, inAll)
	return len(passing) == len(d.Extra)
}
