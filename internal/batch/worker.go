package batch

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"morphshim/internal/exit"
)

// work runs one engine process after another until its feed is empty. The first worker starts one even
// with no words, so that a grammar which does not load never gives exit 0.
func (b *batch) work(ctx context.Context, f *feed, mustLoad bool) error {
	for ; mustLoad || f.await(); mustLoad = false {
		run := b.runProcess(ctx, f, b.ledger.record)
		if ctx.Err() != nil {
			return nil
		}
		rest := run.unanswered
		switch code := exit.CodeOf(run.err); {
		case run.err == nil || errors.Is(run.err, errWordFailed):
		case !run.loaded || len(rest) == 0:
			return run.err
		case code != exit.Crash && code != exit.Timeout:
			fault := failed(rest[0], run.err)
			fault.fatal = true
			b.ledger.record(fault)
			rest = nil
		default:
			outcomes, err := b.findCulprit(ctx, rest, run.err)
			if err != nil {
				return err
			}
			settled := map[int]bool{}
			for _, o := range outcomes {
				b.ledger.record(o)
				settled[o.row.Index] = true
			}
			rest = slices.DeleteFunc(rest, func(w Word) bool { return settled[w.ID] })
		}
		limit := int(b.ledger.limit.Load())
		f.backlog = slices.DeleteFunc(append(rest, f.backlog...), func(w Word) bool { return w.ID >= limit })
	}
	return nil
}

// processRun is how one engine process ended.
type processRun struct {
	loaded     bool
	unanswered []Word
	err        error // never nil if there are unanswered words
}

func (b *batch) runProcess(batchCtx context.Context, f *feed, deliver func(outcome)) processRun {
	ctx, cancel := context.WithCancelCause(batchCtx)
	defer cancel(nil)
	s := newStream(ctx, b, f, deliver)
	go s.clock.watch(ctx, b.job, cancel)
	err := b.plan.Run(ctx, s)
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	} else if s.isLoaded() && s.Unanswered() == 0 && !errors.Is(err, errWordFailed) {
		s.Next() // an engine that left between two words has failed the second
	}
	cancel(nil)
	run := processRun{loaded: s.isLoaded(), unanswered: s.close(), err: err}
	if err == nil && (len(run.unanswered) > 0 || !run.loaded) {
		run.err = exit.Protocol.Errorf("the engine left without answering; it must answer every request before it exits")
	}
	return run
}

// findCulprit finds the word on which a process crashed or hung. The engine may have taken finished
// answers with it, so the suspects are run again in new processes whose input is ended: one word, then
// ever more, and in halves once a group has failed. It returns the outcomes that this settles.
func (b *batch) findCulprit(ctx context.Context, suspects []Word, failure error) ([]outcome, error) {
	first, last := suspects[0], suspects[len(suspects)-1]
	if b.plan.Delivery == Immediate || len(suspects) == 1 && b.plan.Delivery != InBlocks {
		return []outcome{failed(first, failure)}, nil
	}
	var outcomes []outcome
	for size, halving := 1, false; len(suspects) > 0; size *= 2 {
		if halving {
			size = (len(suspects) + 1) / 2
		}
		group := suspects[:min(size, len(suspects))]
		trial := b.runProcess(ctx, &feed{backlog: group, paused: true}, func(o outcome) { outcomes = append(outcomes, o) })
		switch {
		case ctx.Err() != nil || !trial.loaded:
			return nil, trial.err
		case errors.Is(trial.err, errWordFailed):
			return outcomes, nil
		case len(trial.unanswered) == 0:
			suspects = suspects[len(group):]
		case len(group) == 1:
			return append(outcomes, failed(group[0], trial.err)), nil
		default:
			suspects, halving = trial.unanswered, true
		}
	}
	if int64(last.ID) >= b.ledger.limit.Load() {
		return outcomes, nil // the culprit was not tried, as another process has failed on an earlier word
	}
	if b.plan.Delivery == InBlocks && exit.CodeOf(failure) == exit.Timeout && len(outcomes) > 0 {
		return outcomes, nil // only the block was slow
	}
	return []outcome{failed(first, fmt.Errorf("%w (this is the first word without an answer; no word fails alone)", failure))}, nil
}
