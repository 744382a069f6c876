// Package compare runs two adapters on the same words, and finds where they differ. What counts as a difference
// is for the package verdict to say.
package compare

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"morphshim/internal/base/pool"
	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/generate"
	"morphshim/internal/tool/verdict"
)

// Comparer holds what applies to every grammar.
type Comparer struct {
	Reference, Adapter *Side
	Generate           int
	Seed               uint64
	// Patience is how long the reference may be silent on a random grammar. There are plenty more of those.
	Patience time.Duration
	// Check, if set, may refuse a subject once its words have their first outcomes.
	Check func(context.Context, *Result) error

	firstTimeout atomic.Pointer[Result] // which has the only timeout that is let off
}

// RunAll compares several subjects at once, and passes each result to show in their order. After an error it still
// returns all that was found.
func (c *Comparer) RunAll(ctx context.Context, subjects []*Subject, jobs int, show func(*Result)) (results []*Result, err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	type run struct {
		*Result
		err error
	}
	var tasks []pool.Task[run]
	for _, subject := range subjects {
		tasks = append(tasks, pool.Task[run]{Do: func() (done run) {
			if done.err = context.Cause(ctx); done.err == nil {
				done.Result, done.err = c.Run(ctx, subject)
			}
			return done
		}})
	}
	for i, done := range pool.InOrder(jobs, tasks) {
		// A side that seemed to be missing may since have run an earlier grammar, and so has only failed on this one.
		if errors.Is(done.err, errCannotRun) && i > 0 {
			done = tasks[i].Do()
		}
		if done.err != nil {
			stop(done.err)
			err = context.Cause(ctx)
		}
		if done.err == nil || done.hasNews() {
			show(done.Result)
			results = append(results, done.Result)
		}
	}
	return results, err
}

// Run compares the sides on a subject's words, and on generated ones. The error is for what would stop any
// comparison, such as a missing engine or Ctrl-C. The result then has what was found until then.
func (c *Comparer) Run(ctx context.Context, subject *Subject) (*Result, error) {
	r, err := c.Begin(ctx, subject)
	if err == nil && r.Skipped == "" {
		err = c.Settle(ctx, r)
	}
	return r, err
}

// Begin gives each word its first outcome on both sides. The findings are only suspicions, until Settle.
func (c *Comparer) Begin(ctx context.Context, subject *Subject) (*Result, error) {
	r := &Result{Subject: subject, Pair: c.NewPair(subject, subject.Words)}
	if subject.StatesSettings() && !(c.Reference.Adapter.TakesSettings() && c.Adapter.Adapter.TakesSettings()) {
		r.Skipped = "it has settings, so both templates need {morpher}"
		return r, nil
	}
	defer r.addTimeSince(time.Now())
	ask := c.askFirst
	if subject.IsRandom {
		ask = c.askRandom
	}
	if err := ask(ctx, r); err != nil {
		r.Conclude(err)
		return r, err
	}
	if subject.IsRandom {
		r.Conclude(nil)
		return r, nil
	}
	err := r.checkIDs()
	if err == nil && c.Check != nil {
		err = c.Check(ctx, r)
	}
	r.IsPartial = err != nil // and it has no findings, as its words would all differ, or all seem equal
	return r, err
}

// Settle asks again until the verdict is sure.
func (c *Comparer) Settle(ctx context.Context, r *Result) error {
	defer r.addTimeSince(time.Now())
	err := r.Pair.Settle(ctx)
	r.Conclude(err)
	if err == nil && r.Tally.LoneTimeouts > 0 {
		c.firstTimeout.CompareAndSwap(nil, r)
		r.Pair.Judge.AdapterTimesOut = r.Tally.LoneTimeouts > 1 || c.firstTimeout.Load() != r
		r.Conclude(nil)
	}
	return err
}

func (c *Comparer) askFirst(ctx context.Context, r *Result) error {
	p := r.Pair
	if err := p.AskBoth(ctx, p.Words, p.Words, false); err != nil {
		return err
	}
	if c.Generate == 0 || r.ExpectCrash {
		return nil
	}
	sides := []*Party{p.Reference}
	if r.Edited != nil { // what the edit adds is in no word of the old grammar
		sides = append(sides, p.Adapter)
	}
	for _, side := range sides {
		if err := c.generate(ctx, r, side); err != nil {
			return err
		}
	}
	return p.AskBoth(ctx, p.Reference.unasked(p.Words), p.Adapter.unasked(p.Words), false)
}

// generate makes words from one side's grammar, by what that side answers.
func (c *Comparer) generate(ctx context.Context, r *Result, side *Party) error {
	xml, err := side.Subject.Document.Grammar()
	if err != nil {
		return err
	}
	p, generator := r.Pair, generate.New(xml, c.Seed)
	_, err = generator.Run(c.Generate, func(words []string) (map[string]contract.Row, error) {
		p.Words = contract.Distinct(append(p.Words, words...))
		err := side.Ask(ctx, side.unasked(words), false)
		rows := map[string]contract.Row{}
		for _, word := range words {
			rows[word] = side.Of[word].First().Row
		}
		return rows, err
	})
	r.Coverage = new(generator.Coverage())
	return err
}

// askRandom spends little on the words with which the reference has trouble.
func (c *Comparer) askRandom(ctx context.Context, r *Result) error {
	p := r.Pair
	p.Reference.Limit, p.Reference.Patience, p.Adapter.Patience = c.Patience, 2*c.Patience, 2*c.Patience
	err := p.Reference.Ask(ctx, p.Words, false)
	p.Reference.Limit, p.Reference.Patience = c.Reference.Limit, 0
	if err != nil {
		return err
	}
	if err := p.Adapter.Ask(ctx, where(p.Words, p.Reference.Answers), false); err != nil {
		return err
	}
	// One word is enough to show that only the adapter can answer. It has no more time for that than the reference had.
	at := slices.IndexFunc(p.Words, func(word string) bool { return p.Reference.Of[word].First().Kind == adapter.Crashed })
	if refusal := p.Reference.Refusal; refusal != nil && !refusal.IsTimeout() {
		at = len(p.Words) - 1
	}
	if at < 0 || p.Adapter.Refusal != nil || p.Adapter.Answers(p.Words[at]) {
		return nil
	}
	word, probe := p.Words[at], c.Adapter.On(r.Subject)
	probe.Limit = c.Patience
	err = probe.Ask(ctx, []string{word}, false)
	p.Adapter.Of[word], p.Adapter.Loads = probe.Of[word], p.Adapter.Loads || probe.Loads
	return err
}

// Err is nil only if what was asked was compared, and held.
func Err(t verdict.Tally) error {
	switch {
	case t.Verdict == verdict.Different:
		return verdict.ErrFailed
	case t.Compared() == 0:
		return errors.New("nothing was compared")
	case t.Verdict == verdict.NotCompared:
		return errors.New("no difference is confirmed, but not all that was asked could be compared; the lines marked [OPEN] say why")
	}
	return nil
}
