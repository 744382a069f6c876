package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/adapter"
	"morphshim/internal/contract"
	"morphshim/internal/textfile"
)

// This file is the whole policy: what the outcomes of both sides come to. docs/compare.md has it as a table.
// An excuse covers only what the reference itself leaves open.

// The kinds of Finding, beside those of contract.Difference.
const (
	OneSided   = "one-sided"
	Unanswered = "unanswered" // by both
	Unstable   = "unstable"
	Refused    = "refused" // the whole grammar
)

// Verdict is what a finding means for the exit status. A greater one outweighs a lesser.
type Verdict int

const (
	Holds       Verdict = iota // there is no finding
	Excused                    // it is listed, but says nothing against the adapter
	NotCompared                // something that was asked for has no answer on either side
	Fails
)

// Finding is a word on which the sides do not simply agree or, without one, a failure on the whole grammar.
type Finding struct {
	Run string `json:"run"`
	contract.Difference
	Reference string   `json:"reference,omitempty"` // its answer; Answer is the adapter's
	Morphemes []string `json:"morphemes,omitempty"` // that the word's group has in common
	Verdict   Verdict  `json:"-"`

	isDoubtful bool // it is excused so far, but further outcomes may show a fault
}

// Circumstances are what is known of a word beside its outcomes.
type Circumstances struct {
	IsGenerated bool // nobody has asked for it
	ExpectCrash bool
	// Flaky has the ways in which the reference fails now and then on this grammar, on a word that it also answers.
	Flaky map[adapter.Kind]bool
}

// Judge takes all that each side has done with one word, which is at least one outcome.
func Judge(reference, tested adapter.Outcomes, c Circumstances) Finding {
	if len(reference) == 1 && len(tested) == 1 && tested[0].Kind == adapter.Answered && reference[0].Equals(tested[0]) {
		return Finding{}
	}
	var f Finding
	expected, got := reference.Answers(), tested.Answers()
	switch {
	case len(expected) == 0 && len(got) == 0:
		f = judgeUnanswered(reference, tested, c)
	case len(got) == 0:
		f = finding(OneSided, Fails, "only the reference answered; the adapter: %s", tested[0].Failure)
		f.Missing = expected[0].Entries()
	case len(expected) == 0:
		f = finding(OneSided, Fails, "only the adapter answered; the reference: %s", reference[0].Failure)
		f.Extra = got[0].Entries()
		if c.IsGenerated && reference.Count(adapter.Hung) == len(reference) { // it may only be slower
			f.Verdict = Excused
		}
	default:
		f = judgeAnswers(expected, got)
		if other := judgeFailures(reference, tested, c); other.Verdict > f.Verdict || other.isDoubtful && f.Verdict == Excused {
			f = other
		}
	}
	if f.Verdict != Holds {
		f.Word, f.Reference, f.Answer = reference[0].Word, firstAnswer(expected), cmp.Or(f.Answer, firstAnswer(got))
	}
	return f
}

func firstAnswer(answers adapter.Outcomes) string {
	if len(answers) == 0 {
		return adapter.NoAnswer
	}
	return answers[0].String()
}

func finding(kind string, verdict Verdict, format string, args ...any) Finding {
	return Finding{Difference: contract.Difference{Kind: kind, Message: fmt.Sprintf(format, args...)}, Verdict: verdict}
}

func judgeUnanswered(reference, tested adapter.Outcomes, c Circumstances) Finding {
	f := finding(Unanswered, Fails, "neither side answered; the reference: %s; the adapter: %s", reference[0].Failure, tested[0].Failure)
	failAlike := slices.ContainsFunc(tested, func(o adapter.Outcome) bool { return reference.Count(o.Kind) > 0 })
	bothCrash := reference.Count(adapter.Crashed) > 0 && tested.Count(adapter.Crashed) > 0
	switch {
	case c.IsGenerated, c.ExpectCrash && bothCrash:
		f.Verdict = Excused
	case failAlike:
		f.Verdict = NotCompared
	}
	return f
}

// judgeFailures is for sides that have both answered, but perhaps not every time. A failure is no second answer,
// so the reference's excuse no wrong answer: they excuse only the same kind of failure.
func judgeFailures(reference, tested adapter.Outcomes, c Circumstances) (f Finding) {
	for _, o := range reference {
		if o.Kind != adapter.Answered {
			f = finding(Unstable, Excused, "the reference does not always answer: %s", o.Failure)
		}
	}
	for _, o := range tested {
		if o.Kind == adapter.Answered || reference.Count(o.Kind) > 0 {
			continue
		}
		count := tested.Count(o.Kind)
		own := finding(Unstable, Fails, "the adapter failed on %d of %d tries: %s", count, len(tested), o.Failure)
		switch {
		case c.Flaky[o.Kind]:
			own.Verdict = Excused
		case o.Kind == adapter.Hung && count == 1: // a busy machine can do that
			own.Verdict, own.isDoubtful = Excused, true
		}
		if own.Verdict >= f.Verdict {
			f = own
		}
	}
	return f
}

// judgeAnswers holds each of the adapter's rows to the reference's.
func judgeAnswers(expected, got adapter.Outcomes) Finding {
	allowed, answers := rangeOf(expected), got.Distinct()
	var f Finding
	if len(allowed.answers) > 1 {
		f = finding(Unstable, Excused, "%s", describeVariety("reference", allowed.answers))
	}
	for _, answer := range answers {
		difference, differs := allowed.compare(answer.Row)
		switch {
		case !differs:
			continue
		case allowed.mayAlsoGive(difference, answers):
			f.isDoubtful = true
			continue
		case len(answers) > 1:
			difference.Kind, difference.Message = Unstable, describeVariety("adapter", answers)
		case len(allowed.answers) > 1:
			difference.Message += fmt.Sprintf(" from each of the reference's %d answers", len(allowed.answers))
		}
		return Finding{Difference: difference, Verdict: Fails}
	}
	return f
}

func describeVariety(side string, answers adapter.Outcomes) string {
	return fmt.Sprintf("the %s disagrees with itself: it gave %d answers, such as %s and %s", side, len(answers),
		textfile.Excerpt(answers[0].String()), textfile.Excerpt(answers[1].String()))
}

// JudgeGrammar finds the failures that belong to no word.
func JudgeGrammar(reference, tested *adapter.History, c Circumstances) (findings []Finding) {
	if reference.Refusal != nil || tested.Refusal != nil {
		findings = append(findings, judgeRefusals(reference.Refusal, tested.Refusal, c))
	}
	for _, o := range reference.Unblamed.Distinct() {
		findings = append(findings, finding(Unstable, Excused, "the reference failed on a list, but on no word alone: %s", o.Failure))
	}
	for _, o := range tested.Unblamed.Distinct() {
		f := finding(Unstable, Fails, "the adapter failed on a list, but on no word alone: %s", o.Failure)
		if c.Flaky[o.Kind] {
			f.Verdict = Excused
		}
		findings = append(findings, f)
	}
	isListed := map[string]bool{}
	for _, row := range reference.Unasked {
		isListed[row.Word] = true
	}
	for _, row := range tested.Unasked {
		if !isListed[row.Word] {
			isListed[row.Word] = true
			f := finding(contract.ExtraWord, Fails, "the adapter wrote a row for a word that was not asked")
			f.Word = row.Word
			findings = append(findings, f)
		}
	}
	return findings
}

func judgeRefusals(reference, tested *adapter.Ending, c Circumstances) Finding {
	var messages []string
	if reference != nil {
		messages = append(messages, "the reference cannot run the grammar: "+reference.Explain())
	}
	if tested != nil {
		messages = append(messages, "the adapter cannot run the grammar: "+tested.Explain())
	}
	f := finding(Refused, Fails, "%s", strings.Join(messages, "\n"))
	switch {
	case reference == nil || tested == nil:
	case reference.IsUnsupported() && tested.IsUnsupported(), c.ExpectCrash && reference.IsCrash() && tested.IsCrash():
		f.Verdict = Excused
	default:
		f.Verdict = NotCompared
	}
	return f
}
