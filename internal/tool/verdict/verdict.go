// Package verdict is the one judge. It takes what two sides have done, and says what that comes to, or whom to ask
// again. It runs no process and words no message. docs/compare.md has its rules as a table.
//
// An excuse is never wider than its evidence: what the reference does on one word excuses only that word.
package verdict

import (
	"errors"

	"morphshim/internal/tool/adapter"
)

// Verdict is what a word, or a whole comparison, comes to. Of the first four, a later one outweighs an earlier.
type Verdict int

const (
	Same        Verdict = iota
	LeftOut             // not compared, and excused: exit 0
	NotCompared         // and not excused: exit 2
	Different           // exit 1
	AskAgain
)

// Reason says why a word is not simply the same. Reports store it.
type Reason string

const (
	OtherAnswer    Reason = "other-answer"   // the adapter has given an answer that the reference does not
	OnlyReference  Reason = "only-reference" // has answered
	OnlyAdapter    Reason = "only-adapter"
	NeitherAnswers Reason = "neither"
	AdapterFails   Reason = "adapter-fails" // now and then, in a way that the reference does not
	BothFail       Reason = "both-fail"     // now and then, in the same way
	ReferenceFails Reason = "reference-fails"
	LoneTimeout    Reason = "lone-timeout"  // of the adapter
	LaterTimeout   Reason = "later-timeout" // a lone one on this word, but not in the whole run

	ReferenceVaries Reason = "reference-varies"
	RareAnswer      Reason = "rare-answer" // of the adapter, on a grammar on which the reference varies
	NotAsked        Reason = "not-asked"

	// These belong to no word that was asked.
	Refused       Reason = "refused" // a side cannot run the grammar
	FailsOnList   Reason = "list-failure"
	UnaskedRow    Reason = "unasked-row"
	NothingParses Reason = "nothing-parses"
)

// Ruling is the verdict on one word, or on something that belongs to none.
type Ruling struct {
	Verdict Verdict
	SoFar   Verdict // what it comes to if nobody is asked again; never AskAgain
	Reason  Reason  // empty for two equal answers

	AskReference, AskAdapter bool

	// The outcomes that show the reason. One that a side lacks is the zero value.
	Reference, Adapter adapter.Outcome
	// For OtherAnswer where the reference varies: what all its answers have, and what none has.
	Missing, Extra []string

	needs tries
}

// Judge holds what is known beside one word's outcomes.
type Judge struct {
	Budget Budget
	// IsRandom is for a grammar that nobody has asked for. Such a one may be beyond a side.
	IsRandom bool
	// ExpectsCrash is for a case that says that the reference crashes.
	ExpectsCrash bool
	// ReferenceVaries says that the reference has given some word of this grammar two answers.
	ReferenceVaries bool
	// AdapterTimesOut says that the adapter has had more than one LoneTimeout, on any words or grammars.
	AdapterTimesOut bool
}

func rule(verdict Verdict, reason Reason, reference, tested adapter.Outcome) Ruling {
	return Ruling{Verdict: verdict, SoFar: verdict, Reason: reason, Reference: reference, Adapter: tested}
}

// Tally adds rulings up.
type Tally struct {
	Same, Different int            // words
	NotCompared     map[Reason]int // words, excused or not
	Parsed          int            // words that both sides answer, and at least one parses
	LoneTimeouts    int
	// Verdict is the gravest. What was to be asked again, but never was, is a doubt.
	Verdict Verdict
}

// AddWord counts a word that was asked.
func (t *Tally) AddWord(r Ruling) {
	t.Weigh(r)
	switch r.SoFar {
	case Same:
		t.Same++
	case Different:
		t.Different++
	default:
		t.leaveOut(r.Reason, 1)
	}
	bothAnswer := r.Reference.Status != "" && r.Adapter.Status != ""
	if bothAnswer && (r.Reference.Parses() || r.Adapter.Parses()) {
		t.Parsed++
	}
}

// Weigh takes a ruling into the verdict, without counting a word.
func (t *Tally) Weigh(r Ruling) {
	if r.Verdict == AskAgain {
		r.Verdict = NotCompared
	}
	t.Verdict = max(t.Verdict, r.Verdict)
	if r.Reason == LoneTimeout {
		t.LoneTimeouts++
	}
}

// Add takes another tally in.
func (t *Tally) Add(other Tally) {
	t.Same += other.Same
	t.Different += other.Different
	t.Parsed += other.Parsed
	t.Verdict = max(t.Verdict, other.Verdict)
	for reason, count := range other.NotCompared {
		t.leaveOut(reason, count)
	}
}

func (t *Tally) leaveOut(reason Reason, count int) {
	if t.NotCompared == nil {
		t.NotCompared = map[Reason]int{}
	}
	t.NotCompared[reason] += count
}

// Compared counts the words that are the same or different.
func (t Tally) Compared() int { return t.Same + t.Different }

// Vacuous is the ruling on a comparison that IsVacuous.
var Vacuous = rule(NotCompared, NothingParses, adapter.Outcome{}, adapter.Outcome{})

// IsVacuous reports sides that agree only because neither parses anything.
func (t Tally) IsVacuous() bool { return t.Parsed == 0 && t.Verdict < NotCompared }

// ErrFailed is a failure that has been shown: exit 1. Any other error is a command that could not judge.
var ErrFailed = errors.New("failed")
