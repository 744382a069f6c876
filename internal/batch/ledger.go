package batch

import (
	"fmt"
	"sync"
	"sync/atomic"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/textfile"
)

// outcome is a word's row, or the STARTED line and failure that stand in for it.
type outcome struct {
	row     contract.Row
	failure error
	fatal   bool // not even --keep-going goes on
}

func (w Word) String() string {
	return fmt.Sprintf("word %s (index %d)", textfile.Excerpt(w.Text), w.ID)
}

func failed(word Word, cause error) outcome {
	return outcome{
		row:     contract.Row{Index: word.ID, Word: word.Text, Status: contract.Started},
		failure: fmt.Errorf("%v: %w", word, cause),
	}
}

// ledger puts outcomes, which arrive in any order, into the output in input order.
type ledger struct {
	job       *Job
	keepGoing bool
	openFile  func() (*output, error)
	stop      func(error) // ends the batch

	next  atomic.Int64 // the first index not yet written
	limit atomic.Int64 // no word from here on will be written

	mu       sync.Mutex
	output   *output // nil until an engine has loaded
	early    map[int]outcome
	failures int
	code     exit.Code // for the failures that --keep-going passed
}

func (l *ledger) open() (err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.output == nil {
		if l.output, err = l.openFile(); err == nil {
			l.writeEarly()
		}
	}
	return err
}

func (l *ledger) record(o outcome) {
	l.mu.Lock()
	defer l.mu.Unlock()
	index := int64(o.row.Index)
	if index >= l.limit.Load() {
		return
	}
	if o.fatal = o.failure != nil && (o.fatal || !l.keepGoing); o.fatal {
		l.limit.Store(index + 1)
	}
	if l.output == nil || index != l.next.Load() {
		l.early[o.row.Index] = o
		return
	}
	l.write(o)
	l.writeEarly()
}

func (l *ledger) writeEarly() {
	for len(l.early) > 0 && l.next.Load() < l.limit.Load() {
		o, found := l.early[int(l.next.Load())]
		if !found {
			return
		}
		delete(l.early, o.row.Index)
		l.write(o)
	}
}

func (l *ledger) write(o outcome) {
	l.output.write(o.row)
	l.next.Add(1)
	if o.fatal {
		l.stop(o.failure)
	} else if o.failure != nil {
		l.job.Notef("%v", o.failure)
		// One failure of the plumbing keeps the whole run from matching an expected crash.
		if l.failures++; !l.code.IsPlumbing() {
			l.code = exit.CodeOf(o.failure)
		}
	}
}

func (l *ledger) flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.output != nil {
		if err := l.output.flush(); err != nil {
			l.stop(err)
		}
	}
}

// close returns the verdict on the batch, given what stopped it early, if anything did.
func (l *ledger) close(stopped error) error {
	if l.output != nil {
		if err := l.output.close(); err != nil {
			return err
		}
	}
	switch {
	case stopped != nil:
		return stopped
	case l.output == nil || l.next.Load() != l.limit.Load():
		return exit.Protocol.Errorf("the word at index %d got no answer", l.next.Load())
	case l.failures > 0:
		return l.code.Errorf("failed words: %d; each has only its STARTED line", l.failures)
	}
	return nil
}
