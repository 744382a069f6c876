package compare

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"morphshim/internal/tool/adapter"
)

// Side is one of the two adapters.
type Side struct {
	Name    string // "reference" or "adapter"
	Adapter adapter.Adapter
	Limit   time.Duration // for its next row; 0 for none
	// Call takes the Adapter's place in tests.
	Call func(context.Context, adapter.Request) (adapter.Result, error)

	written atomic.Int64
	works   atomic.Bool // it has run some grammar
}

// Progress says how much the side has written so far.
func (s *Side) Progress() string { return fmt.Sprintf("%.1f kB", float64(s.written.Load())/1000) }

// Party is a side at work on one grammar, with all that it has done there.
type Party struct {
	*adapter.History
	Side     *Side
	Subject  *Subject
	Limit    time.Duration // at first the side's own
	Patience time.Duration // with failures, in one list; 0 for no end
}

// On starts the side on a grammar.
func (s *Side) On(subject *Subject) *Party {
	return &Party{History: adapter.NewHistory(), Side: s, Subject: subject, Limit: s.Limit}
}

// Ask adds an outcome for each word. The error is for what would stop any comparison.
func (p *Party) Ask(ctx context.Context, words []string, isCold bool) error {
	if err := p.History.Ask(ctx, p.caller(isCold), words, p.Patience); err != nil {
		return err
	}
	return p.checkSetUp()
}

// TryLoading is Ask without a word.
func (p *Party) TryLoading(ctx context.Context) error {
	if err := p.History.TryLoading(ctx, p.caller(false)); err != nil {
		return err
	}
	return p.checkSetUp()
}

func (p *Party) caller(isCold bool) adapter.Caller {
	call := p.Side.Call
	if call == nil {
		call = p.Side.Adapter.Call
	}
	return func(ctx context.Context, words []string) (adapter.Result, error) {
		request := p.Subject.Request(words)
		request.IsCold, request.Silence, request.Written = isCold, p.Limit, &p.Side.written
		if p.Limit == p.Side.Limit {
			request.SilenceNote = " (--timeout)"
		}
		result, err := call(ctx, request)
		p.Subject.renameRows(result.Rows)
		return result, err
	}
}

var errCannotRun = errors.New("cannot run")

// checkSetUp tells a missing engine from one that dies while it loads this grammar: that has run others.
func (p *Party) checkSetUp() error {
	if p.Loads {
		p.Side.works.Store(true)
	}
	refusal := p.Refusal
	if refusal == nil || !refusal.IsUnusable() {
		return nil
	}
	if refusal.Kind != adapter.CannotStart && p.Side.works.Load() {
		return nil
	}
	p.Refusal = nil // it says nothing about this grammar, so it is no difference
	return fmt.Errorf("the %s %w: %s", p.Side.Name, errCannotRun, refusal.Explain())
}

// unasked lists those of the words that have no outcome yet.
func (p *Party) unasked(words []string) []string {
	return where(words, func(word string) bool { return len(p.Of[word]) == 0 })
}

// Answers reports whether the side has ever given the word a row.
func (p *Party) Answers(word string) bool { return p.Of[word].Count(adapter.Answered) > 0 }

func where[T any](all []T, isWanted func(T) bool) (wanted []T) {
	for _, item := range all {
		if isWanted(item) {
			wanted = append(wanted, item)
		}
	}
	return wanted
}
