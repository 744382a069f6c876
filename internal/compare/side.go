package compare

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"morphshim/internal/adapter"
)

// Side is one of the two adapters.
type Side struct {
	Name    string // "reference" or "adapter"
	Adapter adapter.Adapter
	Limit   time.Duration // for its next row; 0 for none

	readsEdit bool  // it takes a subject's Edited grammar
	origin    *Side // which counts for it, if it is only another limit for that
	rows      atomic.Int64
	works     atomic.Bool                                                    // it has run some grammar
	call      func(context.Context, adapter.Request) (adapter.Result, error) // takes the Adapter's place in tests
}

// Rows counts those that the side has written so far.
func (s *Side) Rows() int64 { return s.rows.Load() }

// caller calls the side on a subject.
func (s *Side) caller(subject *Subject, isCold bool) adapter.Caller {
	if subject.Edited != nil && s.own().readsEdit {
		subject = subject.Edited
	}
	call := s.call
	if call == nil {
		call = s.Adapter.Call
	}
	return func(ctx context.Context, words []string) (adapter.Result, error) {
		request, counted := subject.request(words), 0
		request.IsCold, request.Silence = isCold, s.Limit
		request.OnRow = func() {
			counted++
			s.own().rows.Add(1)
		}
		result, err := call(ctx, request)
		subject.renameRows(result.Lines)
		s.own().rows.Add(int64(len(result.Lines) - counted))
		return result, err
	}
}

// ask adds an outcome for each word to the history. The error is for what would stop any comparison.
func (s *Side) ask(ctx context.Context, history *adapter.History, subject *Subject, words []string, isCold bool) error {
	if err := history.Ask(ctx, s.caller(subject, isCold), words); err != nil {
		return err
	}
	return s.checkSetUp(history)
}

// askUntilFailure leaves the words after the first one that fails without an outcome.
func (s *Side) askUntilFailure(ctx context.Context, history *adapter.History, subject *Subject, words []string, isCold bool) error {
	if err := history.AskUntilFailure(ctx, s.caller(subject, isCold), words); err != nil {
		return err
	}
	return s.checkSetUp(history)
}

// tryLoading is ask without a word.
func (s *Side) tryLoading(ctx context.Context, history *adapter.History, subject *Subject) error {
	if err := history.TryLoading(ctx, s.caller(subject, false)); err != nil {
		return err
	}
	return s.checkSetUp(history)
}

// checkSetUp tells a missing engine from one that dies while it loads this grammar: that has run others.
func (s *Side) checkSetUp(history *adapter.History) error {
	if history.Loads() {
		s.own().works.Store(true)
	}
	if r := history.Refusal; r != nil && r.IsUnusable() && (r.Kind == adapter.CannotStart || !s.own().works.Load()) {
		return fmt.Errorf("the %s cannot run: %s", s.Name, r.Explain())
	}
	return nil
}

// withLimit is the same adapter under another time limit.
func (s *Side) withLimit(limit time.Duration) *Side {
	return &Side{Name: s.Name, Adapter: s.Adapter, Limit: limit, call: s.call, origin: s.own()}
}

func (s *Side) own() *Side { return cmp.Or(s.origin, s) }
