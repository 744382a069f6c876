// Package fuzz compares two adapters on random grammars. It adds only the loop: the grammars are randomgrammar's, the
// calls compare's, and what counts is for the package verdict to say.
package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/randomgrammar"
	"morphshim/internal/tool/suite"
	"morphshim/internal/tool/verdict"
)

// Run is one run of the fuzzer.
type Run struct {
	Comparer *compare.Comparer
	Options  randomgrammar.Options

	Seed      uint64        // of the first grammar; each further one has the next
	Grammars  int           // how many to make; 0 for no limit
	For       time.Duration // after which it starts no more; 0 for no limit
	Jobs      int
	KeepGoing bool
	CaseDir   string // the suite to which differences are added; empty for none

	Print func(text string)

	mu      sync.Mutex
	started time.Time
	made    int
	tally   tally
	groups  []*Group
	doubts  []*compare.Result // that more tries could not settle

	examining sync.Mutex // one difference at a time, so that the next can be told to be like it
}

var errFound = errors.New("a difference was found")

// Do makes and compares grammars until a limit or, unless KeepGoing is set, the first confirmed difference.
// The error is for what stopped it before that.
func (r *Run) Do(ctx context.Context) error {
	if err := r.tryPlainGrammar(ctx); err != nil || len(r.groups) > 0 && !r.KeepGoing {
		return err
	}
	r.mu.Lock()
	r.started = time.Now()
	r.mu.Unlock()
	workers, searching := errgroup.WithContext(ctx)
	for range r.Jobs {
		workers.Go(func() error {
			for seed, more := r.nextSeed(); more; seed, more = r.nextSeed() {
				if err := r.try(searching, seed); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := workers.Wait()
	if errors.Is(err, errFound) {
		err = r.writeCase(ctx, r.groups[0])
	}
	return err
}

// tryPlainGrammar has each side load the plainest of grammars. The reference then gets about as long for a word as
// three such starts take.
func (r *Run) tryPlainGrammar(ctx context.Context) error {
	sample, err := randomgrammar.Make(0, randomgrammar.Options{Without: randomgrammar.All()})
	if err != nil {
		return err
	}
	c, subject := r.Comparer, &compare.Subject{ID: "a plain grammar", Document: sample.Document, Morpher: suite.NoSettings, IsRandom: true}
	result := &compare.Result{Subject: subject, Pair: c.NewPair(subject, nil)}
	for _, side := range []*compare.Party{result.Pair.Reference, result.Pair.Adapter} {
		started := time.Now()
		if err := side.TryLoading(ctx); err != nil {
			return err
		}
		if side.Refusal != nil {
			return fmt.Errorf("nothing was compared, as the %s cannot run a grammar of only roots and plain affixes: %s", side.Side.Name, side.Refusal.Explain())
		}
		c.Patience = cmp.Or(c.Patience, min(c.Reference.Limit, max(time.Second, 3*time.Since(started).Round(100*time.Millisecond))))
	}
	if result.Pair.Adapter.Failures == 0 {
		return nil
	}
	// It loaded only on a second try, which counts like any other failure.
	result.Pair.Words = sample.Words
	if err := result.Pair.AskBoth(ctx, sample.Words, sample.Words, false); err != nil {
		return err
	}
	err = c.Settle(ctx, result)
	if r.count(result, sample); result.Tally.Verdict == verdict.Different {
		r.add(&Group{Result: result})
	}
	return err
}

func (r *Run) nextSeed() (seed uint64, more bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	hasEnough := r.Grammars > 0 && r.made == r.Grammars
	isTimeUp := r.For > 0 && time.Since(r.started) > r.For
	if hasEnough || isTimeUp && r.made > 0 {
		return 0, false
	}
	r.made++
	return r.Seed + uint64(r.made) - 1, true
}

func (r *Run) try(ctx context.Context, seed uint64) error {
	sample, err := randomgrammar.Make(seed, r.Options)
	if err != nil {
		return err
	}
	subject := &compare.Subject{ID: fmt.Sprint("seed ", seed), Document: sample.Document, Morpher: sample.Settings.Stated(), Words: sample.Words, IsRandom: true}
	result, err := r.Comparer.Begin(ctx, subject)
	if err != nil {
		return err
	}
	found := &Group{Result: result, Seed: seed, sample: sample}
	isKnown := found.describe() && r.isLikeKnownGroup(found)
	if len(result.Groups) > 0 && !isKnown {
		err = r.Comparer.Settle(ctx, result)
		if result.Tally.Verdict == verdict.Different {
			err = cmp.Or(r.report(ctx, found), err)
		}
	}
	r.count(result, sample)
	return err
}

// report is for a confirmed difference. With KeepGoing, it also shrinks it, as that shows whether it is a new one.
func (r *Run) report(ctx context.Context, found *Group) error {
	r.examining.Lock()
	defer r.examining.Unlock()
	found.describe()
	if r.KeepGoing {
		return r.writeCase(ctx, found)
	}
	if len(r.groups) == 0 {
		r.add(found)
	}
	return errFound
}
