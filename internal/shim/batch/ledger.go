package batch

import (
	"fmt"

	"github.com/gammazero/deque"

	"morphshim/internal/base/exit"
	"morphshim/internal/contract"
)

// outcome is a word's result: its row, or the failure for which it gets a STARTED line.
type outcome struct {
	word      Word
	status    contract.Status
	signature string
	millis    int64
	failure   error
}

func failed(word Word, cause error) outcome {
	return outcome{word: word, status: contract.Started, failure: fmt.Errorf("%v: %w", word, cause)}
}

// ledger takes outcomes in any order, and writes them in the order of the list.
type ledger struct {
	write     func(contract.Row)
	notef     func(format string, args ...any)
	keepGoing bool

	isOpen  bool                 // nothing is written before an engine has loaded
	written int                  // also the turn that is next
	end     int                  // no word is written from this turn on
	early   deque.Deque[outcome] // by their turn, counted from the next; without a status for a word that has none yet

	rows, rowBytes int // of all outcomes so far
	skipped        skippedWords
	stopping       error
	failedWords    int
	code           exit.Code // for the failures that --keep-going has passed
}

// The window bounds the words between the next to be written and the last that a process has, and so memory.
const (
	windowWords = 1 << 16
	windowBytes = 8 << 20
	leastWindow = 1 << 10
)

func (l *ledger) window() int {
	return max(leastWindow, min(windowWords, windowBytes/(1+l.rowBytes/max(1, l.rows))))
}

func (l *ledger) open() {
	l.isOpen = true
	l.early.SetBaseCap(min(l.end, windowWords/4)) // so that it does not shrink and grow all the time
	l.writeEarly()
}

func (l *ledger) record(o outcome) {
	if o.word.turn >= l.end {
		return
	}
	if o.failure != nil && !l.keepGoing {
		l.end = o.word.turn + 1
	}
	l.rows++
	l.rowBytes += len(o.word.Text) + len(o.signature)
	ahead := o.word.turn - l.written
	if ahead == 0 && l.isOpen && l.early.Len() == 0 {
		l.writeNext(o)
		return
	}
	for l.early.Len() <= ahead {
		l.early.PushBack(outcome{})
	}
	l.early.Set(ahead, o)
	if ahead > 0 {
		return
	}
	l.writeEarly()
}

func (l *ledger) writeEarly() {
	for l.isOpen && l.written < l.end && l.early.Len() > 0 && l.early.Front().status != "" {
		l.writeNext(l.early.PopFront())
	}
}

func (l *ledger) writeNext(o outcome) {
	l.write(contract.Row{Index: o.word.ID, Word: o.word.Text, Millis: o.millis, Status: o.status, Signature: o.signature})
	l.written++
	if o.status == contract.Skipped {
		l.skipped.add(o.word.Text)
	}
	if o.failure != nil {
		l.failedWords++
		l.fail(o.failure)
	}
}

// fail notes a failure, which ends the batch unless --keep-going was given.
func (l *ledger) fail(failure error) {
	if !l.keepGoing {
		l.stopping = failure
		return
	}
	l.notef("%v", failure)
	// One failure of the plumbing keeps the whole run from matching an expected crash.
	if !l.code.IsPlumbing() {
		l.code = exit.CodeOf(failure)
	}
}

// result is the verdict on a batch that has run to its end.
func (l *ledger) result() error {
	switch {
	case l.written < l.end || !l.isOpen:
		return exit.Protocol.Errorf("%d words got no answer", l.end-l.written)
	case l.failedWords > 0:
		return l.code.Errorf("failed words: %d; each has only its STARTED line", l.failedWords)
	case l.code != exit.OK:
		return l.code.Errorf("every word has its row, but the engine failed on the way")
	}
	return nil
}
