// Package fuzz compares two adapters on random grammars. It adds only the loop: the grammars are randomgrammar's, and
// the calls, the verdict and the shrinking are compare's.
package fuzz

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"morphshim/internal/compare"
	"morphshim/internal/randomgrammar"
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
	doubts  []*compare.Result // see compare.AdapterVaried

	examining sync.Mutex // one difference at a time, so that the next can be told to be like it
}

var errFound = errors.New("a difference was found")

// Do makes and compares grammars until a limit or, unless KeepGoing is set, the first confirmed difference.
// The error is for what stopped it before that.
func (r *Run) Do(ctx context.Context) error {
	plain, _, err := subjectOf(0, randomgrammar.Options{Without: randomgrammar.All()})
	if err != nil {
		return err
	}
	if r.Comparer, err = r.Comparer.Hasty(ctx, plain); err != nil {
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
	err = workers.Wait()
	if errors.Is(err, errFound) {
		err = r.writeCase(ctx, r.groups[0])
	}
	r.settleDoubts()
	return err
}

func (r *Run) nextSeed() (seed uint64, more bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Grammars > 0 && r.made == r.Grammars || r.For > 0 && r.made > 0 && time.Since(r.started) > r.For {
		return 0, false
	}
	r.made++
	return r.Seed + uint64(r.made) - 1, true
}

func subjectOf(seed uint64, options randomgrammar.Options) (*compare.Subject, *randomgrammar.Sample, error) {
	sample, err := randomgrammar.Make(seed, options)
	if err != nil {
		return nil, nil, err
	}
	return &compare.Subject{ID: fmt.Sprint("seed ", seed), Document: sample.Document, Morpher: sample.Settings.Stated(), Words: sample.Words}, sample, nil
}

func (r *Run) try(ctx context.Context, seed uint64) error {
	subject, sample, err := subjectOf(seed, r.Options)
	if err != nil {
		return err
	}
	result, err := r.Comparer.Screen(ctx, subject)
	if err != nil {
		return err
	}
	if len(result.Findings) > 0 {
		err = r.examine(ctx, &Group{Result: result, Seed: seed, sample: sample})
	}
	r.count(result, sample)
	return err
}

// examine confirms a difference. With KeepGoing, it also shrinks it, as that shows whether it is a new one.
func (r *Run) examine(ctx context.Context, found *Group) error {
	found.describe()
	if r.isLikeKnownGroup(found) {
		return nil
	}
	if err := r.Comparer.Confirm(ctx, found.Result); err != nil || len(found.Findings) == 0 {
		return err
	}
	r.examining.Lock()
	defer r.examining.Unlock()
	switch found.describe(); {
	case found.Trouble == compare.AdapterVaried:
		r.mu.Lock()
		defer r.mu.Unlock()
		r.doubts = append(r.doubts, found.Result)
		return nil
	case r.KeepGoing:
		return r.writeCase(ctx, found)
	case len(r.groups) == 0:
		r.add(found)
	}
	return errFound
}

// settleDoubts holds an adapter to its one odd answer, unless the reference has shown that it varies too.
func (r *Run) settleDoubts() {
	if r.tally.troubles[compare.ReferenceVaried] > 0 || len(r.doubts) == 0 {
		return
	}
	found := &Group{Result: r.doubts[0], Alike: len(r.doubts) - 1}
	found.describe()
	r.add(found)
	r.doubts = nil
}
