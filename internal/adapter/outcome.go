package adapter

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
)

// Kind says whether a word got a row and, if not, why.
type Kind uint8

const (
	Answered Kind = iota
	Crashed
	Hung  // it ran into a time limit
	NoRow // the adapter went past the word without one valid row, or said that its search was cut short
)

// Outcome is what one call gave for one word.
type Outcome struct {
	contract.Row // only its Word, unless it is Answered
	Kind         Kind
	Failure      string // such as "it ended with exit status 1"
}

// NoAnswer is the text of an outcome that is no row.
const NoAnswer = "no answer"

func (o Outcome) String() string {
	if o.Kind != Answered {
		return NoAnswer
	}
	return string(o.Status) + " " + o.Signature
}

// Equals reports equal rows, or failures of one kind.
func (o Outcome) Equals(other Outcome) bool { return o.Kind == other.Kind && o.Row.Equals(other.Row) }

// asOutcome blames a failed call on a word.
func (e Ending) asOutcome(word string) Outcome {
	o := Outcome{Row: contract.Row{Word: word}, Kind: NoRow, Failure: e.Message}
	if e.Kind == TimedOut || exit.Code(e.Code) == exit.Timeout {
		o.Kind = Hung
	} else if e.IsCrash() {
		o.Kind = Crashed
	}
	return o
}

// Outcomes are all that a word has had, the first one first.
type Outcomes []Outcome

// First is the zero Outcome for a word that was never asked.
func (all Outcomes) First() Outcome {
	if len(all) == 0 {
		return Outcome{}
	}
	return all[0]
}

// Count counts those of a kind.
func (all Outcomes) Count(kind Kind) (count int) {
	for _, o := range all {
		if o.Kind == kind {
			count++
		}
	}
	return count
}

// Distinct lists each once.
func (all Outcomes) Distinct() (distinct Outcomes) {
	for _, o := range all {
		if !slices.ContainsFunc(distinct, o.Equals) {
			distinct = append(distinct, o)
		}
	}
	return distinct
}

// Answers leaves out the failures.
func (all Outcomes) Answers() Outcomes {
	return slices.DeleteFunc(slices.Clone(all), func(o Outcome) bool { return o.Kind != Answered })
}

// History is all that one adapter has done on one grammar. A call adds to it, and nothing is ever taken out.
type History struct {
	Of map[string]Outcomes // by word
	// Unblamed are the failures that belong to no word: a crash after the last row, or on a list of which no
	// part crashes. They have no Word.
	Unblamed Outcomes
	Unasked  []contract.Row // rows for words that were not in the list
	Refusal  *Ending        // the first sign that it cannot run the grammar, if there was one
	Took     time.Duration  // all its calls together

	loads            bool // it has shown that it can run the grammar
	answered, failed int
}

// NewHistory returns an empty one.
func NewHistory() *History { return &History{Of: map[string]Outcomes{}} }

// Loads reports whether the adapter has shown that it can run the grammar.
func (h *History) Loads() bool { return h.loads }

// HasFailed reports any failure, of a word or of a call.
func (h *History) HasFailed() bool { return h.Refusal != nil || len(h.Unblamed) > 0 || h.failed > 0 }

// AddNews adds what a later history has that this one lacks. It is false if that is nothing.
func (h *History) AddNews(later *History) bool {
	hasNews := len(later.Unblamed) > 0 && len(h.Unblamed) == 0 || len(later.Unasked) > 0 && len(h.Unasked) == 0 || later.Refusal != nil && h.Refusal == nil
	h.Unblamed, h.Unasked, h.Refusal = append(h.Unblamed, later.Unblamed...), append(h.Unasked, later.Unasked...), cmp.Or(h.Refusal, later.Refusal)
	for word, outcomes := range later.Of {
		for _, o := range outcomes {
			if !slices.ContainsFunc(h.Of[word], o.Equals) {
				h.add(o)
				hasNews = true
			}
		}
	}
	return hasNews
}

func (h *History) add(o Outcome) {
	h.Of[o.Word] = append(h.Of[o.Word], o)
	if o.Kind == Answered {
		h.answered++
	} else {
		h.failed++
	}
}

// addInOrder is the quick way for the usual call, which has just a row for each word.
func (h *History) addInOrder(lines []contract.Line) {
	if len(h.Of) == 0 {
		h.Of = make(map[string]Outcomes, len(lines))
	}
	outcomes := make(Outcomes, len(lines))
	for i, line := range lines {
		outcomes[i].Row = line.Row
		if earlier := h.Of[line.Word]; earlier != nil {
			h.Of[line.Word] = append(earlier, outcomes[i])
		} else {
			h.Of[line.Word] = outcomes[i : i+1 : i+1]
		}
	}
	h.answered, h.loads = h.answered+len(lines), h.loads || len(lines) > 0
}

// addRows notes the rows of a call, and returns the words that got none.
func (h *History) addRows(words []string, result Result) (open []string) {
	if slices.EqualFunc(words, result.Lines, func(word string, line contract.Line) bool { return line.IsRow() && line.Word == word }) {
		h.addInOrder(result.Lines)
		return nil
	}
	type written struct {
		row   *contract.Row
		count int
	}
	rows := make(map[string]written, len(words))
	for _, word := range words {
		rows[word] = written{}
	}
	for i, line := range result.Lines {
		h.loads = h.loads || line.Fault == nil
		if !line.IsRow() {
			continue
		}
		if own, wasAsked := rows[line.Word]; wasAsked {
			rows[line.Word] = written{&result.Lines[i].Row, own.count + 1}
		} else {
			h.Unasked = append(h.Unasked, line.Row)
		}
	}
	for _, word := range words {
		switch own := rows[word]; own.count {
		case 0:
			open = append(open, word)
		case 1:
			h.add(Outcome{Row: *own.row})
		default:
			h.add(Ending{Message: fmt.Sprintf("it wrote %d rows for the word", own.count)}.asOutcome(word))
		}
	}
	return open
}
