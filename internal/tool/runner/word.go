package runner

import (
	"fmt"
	"slices"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/tool/suite"
)

// KeepOnly cuts the chosen cases down to one word, in any normal form, and drops those that lack it.
func (r *Runner) KeepOnly(word string) error {
	isOther := func(other string) bool { return textfile.NFC(other) != textfile.NFC(word) }
	var cases []*suite.Case
	for _, c := range r.chosen {
		cut := *c
		cut.Runs, cut.WhyNot = nil, nil
		for _, run := range c.Runs {
			at := slices.IndexFunc(run.Expected, func(row contract.Row) bool { return row.Word == word })
			if at < 0 {
				at = slices.IndexFunc(run.Expected, func(row contract.Row) bool { return !isOther(row.Word) })
			}
			if at >= 0 {
				run.Expected, run.About = run.Expected[at:at+1], run.About[at:at+1]
				cut.Runs = append(cut.Runs, run)
			}
		}
		if len(cut.Runs) > 0 {
			cases = append(cases, &cut)
		}
	}
	if len(cases) == 0 {
		return fmt.Errorf("--word %q is in none of the chosen cases; to parse a word of your own, call the adapter itself", word)
	}
	r.chosen, r.isOneWord, r.planned.Filtered = cases, true, true
	return nil
}

// forWordsOf leaves out the known failures of words that the run was not asked, which would seem to be fixed.
func (b Baseline) forWordsOf(result *Result) Baseline {
	return Baseline{result.ID: slices.DeleteFunc(slices.Clone(b[result.ID]), func(known Known) bool {
		if known.Word == "" { // another word may be what fails the whole run
			return !result.FailsWhole()
		}
		return known.Word != result.Run.Expected[0].Word
	})}
}

// FailingWord is one that shows a new failure, or "" if the failure belongs to none.
func (r *Result) FailingWord() string {
	isAsked := func(word string) bool {
		return slices.ContainsFunc(r.Run.Expected, func(row contract.Row) bool { return row.Word == word })
	}
	if isAsked(r.culprit) {
		return r.culprit
	}
	for _, f := range r.Findings {
		// A row may be missing or doubled because of another word.
		if !f.Known && f.Kind != contract.MissingWord && f.Kind != contract.OtherRowCount && isAsked(f.Word) {
			return f.Word
		}
	}
	return ""
}
