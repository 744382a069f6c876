package adapter

import (
	"fmt"
	"slices"
	"time"

	"morphshim/internal/contract"
)

// History is all that one adapter has done on one grammar. A call adds to it, and nothing is ever taken out.
type History struct {
	Of map[string]Outcomes // by word
	// Unblamed are the failures that belong to no word: a crash after the last row, or one before the first row
	// that no part of the list repeats.
	Unblamed Outcomes
	Unasked  []contract.Row // rows for words that were not in the list, each word once
	Refusal  *Ending        // the first sign that it cannot run the grammar, if there was one
	Printed  string         // by its last call that ended well
	Took     time.Duration  // all its calls together

	Loads      bool // it has shown that it can run the grammar
	Varies     bool // it has given some word two answers
	Failures   int  // of words and of lists
	hasAnswers bool
	isUnasked  map[string]bool
}

// NewHistory returns an empty one.
func NewHistory() *History { return &History{Of: map[string]Outcomes{}, isUnasked: map[string]bool{}} }

// Add notes an outcome. One without a word is Unblamed.
func (h *History) Add(o Outcome) {
	if o.Kind == Answered {
		h.hasAnswers = true
	} else {
		h.Failures++
	}
	if o.Word == "" {
		h.Unblamed = h.Unblamed.With(o)
		return
	}
	all := h.Of[o.Word].With(o)
	h.Of[o.Word] = all
	h.Varies = h.Varies || len(all) > 1 && len(all.Answers()) > 1
}

// addRows notes the rows of a call, and returns the words that got none.
func (h *History) addRows(words []string, result Result) (open []string) {
	if len(h.Of) == 0 {
		h.Of = make(map[string]Outcomes, len(words))
	}
	isRowOf := func(word string, line contract.Line) bool { return line.IsRow() && line.Word == word }
	if slices.EqualFunc(words, result.Lines, isRowOf) { // the usual call needs no index
		for _, line := range result.Lines {
			h.Add(Outcome{Row: line.Row, Times: 1})
			h.Loads = true
		}
		return nil
	}
	rows := make(map[string][]contract.Row, len(words))
	for _, word := range words {
		rows[word] = nil
	}
	for _, line := range result.Lines {
		h.Loads = h.Loads || line.Fault == nil
		earlier, wasAsked := rows[line.Word]
		switch {
		case !line.IsRow():
		case wasAsked:
			rows[line.Word] = append(earlier, line.Row)
		case !h.isUnasked[line.Word]:
			h.isUnasked[line.Word] = true
			h.Unasked = append(h.Unasked, line.Row)
		}
	}
	for _, word := range words {
		switch own := rows[word]; len(own) {
		case 0:
			open = append(open, word)
		case 1:
			h.Add(Outcome{Row: own[0], Times: 1})
		default:
			h.Add(Ending{Message: fmt.Sprintf("it wrote %d rows for the word", len(own))}.asOutcome(word))
		}
	}
	return open
}
