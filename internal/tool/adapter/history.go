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
	Unasked  map[string]bool // the words that got a row, though they were not in the list
	Refusal  *Ending         // the first sign that it cannot run the grammar, if there was one
	Printed  string          // by its last call that ended well
	Took     time.Duration   // all its calls together

	Loads      bool // it has shown that it can run the grammar
	Varies     bool // it has given some word two answers
	Failures   int  // of words and of lists
	hasAnswers bool
}

// NewHistory returns an empty one.
func NewHistory() *History { return &History{Of: map[string]Outcomes{}, Unasked: map[string]bool{}} }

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
	h.Loads = h.Loads || len(result.Rows)+len(result.Begun) > 0
	if slices.EqualFunc(words, result.Rows, func(word string, row contract.Row) bool { return row.Word == word }) {
		for _, row := range result.Rows { // the usual call needs no index
			h.Add(Outcome{Row: row, Times: 1})
		}
		return nil
	}
	index, isAsked := contract.IndexRows(result.Rows, nil), map[string]bool{}
	for _, word := range words {
		isAsked[word] = true
		switch own := index.Of(word); len(own) {
		case 0:
			open = append(open, word)
		case 1:
			h.Add(Outcome{Row: own[0], Times: 1})
		default:
			h.Add(Ending{Message: fmt.Sprintf("it wrote %d rows for the word", len(own))}.asOutcome(word))
		}
	}
	for _, row := range result.Rows {
		if !isAsked[row.Word] {
			h.Unasked[row.Word] = true
		}
	}
	return open
}
