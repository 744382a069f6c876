package adapter

import (
	"slices"

	"morphshim/internal/base/exit"
	"morphshim/internal/contract"
)

// Kind says whether a word got a row and, if not, why.
type Kind uint8

const (
	Answered Kind = iota
	Crashed
	Hung  // it ran into a time limit
	NoRow // the adapter went past the word without one valid row, or said that its search was cut short
)

// Outcome is one thing that an adapter has done with a word.
type Outcome struct {
	contract.Row // only its Word, unless it is Answered; Millis is the least that a row has said
	Kind         Kind
	Times        int32
	Failure      *Ending // of the first call that failed so; nil if it is Answered
}

// NoAnswer is the text of an outcome that is no row.
const NoAnswer = "no answer"

func (o Outcome) String() string {
	if o.Kind != Answered || o.Times == 0 {
		return NoAnswer
	}
	return string(o.Status) + " " + o.Signature
}

// Equals reports equal rows, or failures of one kind.
func (o Outcome) Equals(other Outcome) bool { return o.Kind == other.Kind && o.Row.Equals(other.Row) }

// asOutcome blames a failed call on a word.
func (e Ending) asOutcome(word string) Outcome {
	o := Outcome{Row: contract.Row{Word: word}, Kind: NoRow, Times: 1, Failure: &e}
	if e.IsTimeout() {
		o.Kind = Hung
	} else if e.IsCrash() {
		o.Kind = Crashed
	}
	return o
}

// IsTimeout is for our time limit, and for a shim's own.
func (e Ending) IsTimeout() bool { return e.Kind == TimedOut || exit.Code(e.Code) == exit.Timeout }

// Outcomes are all that a word has had, each once, in the order in which they first came. Asking again costs no memory.
type Outcomes []Outcome

// With adds an outcome, or counts it if it is known.
func (all Outcomes) With(o Outcome) Outcomes {
	at := slices.IndexFunc(all, o.Equals)
	if at < 0 {
		return append(all, o)
	}
	all[at].Times += o.Times
	all[at].Millis = min(all[at].Millis, o.Millis)
	return all
}

// First is the zero Outcome for a word that was never asked.
func (all Outcomes) First() Outcome {
	if len(all) == 0 {
		return Outcome{}
	}
	return all[0]
}

// Tries is how often the word was asked.
func (all Outcomes) Tries() (tries int) {
	for _, o := range all {
		tries += int(o.Times)
	}
	return tries
}

// Count counts the tries that ended in one way.
func (all Outcomes) Count(kind Kind) (count int) {
	for _, o := range all {
		if o.Kind == kind {
			count += int(o.Times)
		}
	}
	return count
}

// Answers leaves out the failures.
func (all Outcomes) Answers() Outcomes {
	return slices.DeleteFunc(slices.Clone(all), func(o Outcome) bool { return o.Kind != Answered })
}

// Failures leaves out the answers.
func (all Outcomes) Failures() Outcomes {
	return slices.DeleteFunc(slices.Clone(all), func(o Outcome) bool { return o.Kind == Answered })
}
