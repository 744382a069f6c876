package batch

import (
	"context"
	"errors"
	"time"

	"morphshim/internal/base/exit"
)

// processEnd is how one engine process ended.
type processEnd struct {
	loaded     bool
	unanswered []Word
	// fault is the process's own failure, which is not yet any word's. Without one, the unanswered words are
	// simply for another process.
	fault           error
	wordFailed      bool // it was ended because a word failed
	hadOthers       bool // it had also read words that have gone to another process, and may have failed on those
	leftEarly       bool // it ended while it could still have been sent words
	wasParallel     bool // see Launch
	needsPlainStart bool // see errNeedsPlainStart
}

// runProcess runs one engine process on a stream, under the time limits.
func runProcess(ctx context.Context, s *Stream) processEnd {
	ctx, stop := context.WithCancelCause(ctx)
	watched := make(chan struct{})
	go func() {
		s.watch(ctx, stop)
		close(watched)
	}()
	var err error
	if s.plan.inProcess != nil {
		err = s.plan.inProcess(ctx, s)
	} else {
		err = drive(ctx, s.plan.NewDialect(ctx), s)
	}
	end := processEnd{loaded: s.isLoaded(), wasParallel: s.isParallel, wordFailed: errors.Is(err, errWordFailed)}
	wasEnded := end.wordFailed || errors.Is(err, errRestMoved)
	isStopped := ctx.Err() != nil // by a time limit, or by the end of the batch
	if isStopped && !wasEnded {
		err = context.Cause(ctx)
	}
	stop(nil)
	<-watched
	s.endInput()

	s.fillIn(&end)
	switch {
	case wasEnded:
	case err != nil:
		end.fault = err
	case len(end.unanswered) > 0 || !end.loaded:
		end.fault = errLeft
	}
	if errors.Is(end.fault, errNeedsPlainStart) {
		s.job.mustStartPlainly.Store(true)
		end.fault, end.leftEarly, end.needsPlainStart = nil, false, true
	}
	return end
}

var errLeft = exit.Protocol.Errorf("the engine left without answering; it must answer every request before it exits")

// fixedList is the owner of a process that gets only the words it starts with, and writes no rows itself.
type fixedList struct {
	outcomes   chan outcome
	checkBuild func() error
}

func (l fixedList) loaded(time.Duration) error { return l.checkBuild() }
func (fixedList) assignMore(*Stream) bool      { return false }
func (l fixedList) record(o outcome)           { l.outcomes <- o }

// runAlone runs one process on just these words.
func runAlone(ctx context.Context, job *Job, plan *Plan, words []Word, checkBuild func() error) (outcomes []outcome, end processEnd) {
	list := fixedList{make(chan outcome, len(words)), checkBuild}
	end = runProcess(ctx, newStream(job, plan, list, words))
	if end.needsPlainStart {
		end = runProcess(ctx, newStream(job, plan, list, end.unanswered))
	}
	close(list.outcomes)
	for o := range list.outcomes {
		outcomes = append(outcomes, o)
	}
	return outcomes, end
}

// Ask runs one process outside a batch, for a dialect that keeps the answers itself. It returns the
// first failure, and whether the engine had loaded.
func (j *Job) Ask(ctx context.Context, plan *Plan, words []Word) (loaded bool, err error) {
	outcomes, end := runAlone(ctx, j, plan, words, func() error { return nil })
	for _, o := range outcomes {
		if o.failure != nil {
			return true, o.failure
		}
	}
	if end.loaded && len(end.unanswered) > 0 {
		return true, failed(end.unanswered[0], end.fault).failure
	}
	return end.loaded, end.fault
}
