package batch

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"morphshim/internal/base/exit"
)

// verdict is what follows from the end of a process.
type verdict struct {
	outcomes []outcome
	retry    []Word // for another process
	unblamed error  // a failure of the engine that is no word's
	fatal    error  // not even --keep-going goes on
}

// judge finds out which word, if any, a process failed on.
func (s *scheduler) judge(ctx context.Context, end processEnd) verdict {
	if end.fault == nil || ctx.Err() != nil {
		return verdict{retry: end.unanswered}
	}
	if !end.loaded {
		if !s.mayHaveCrashedUnseen(end) || !s.loadsWithoutWords(ctx) {
			return verdict{retry: end.unanswered, fatal: end.fault}
		}
		end.fault = errUnseenCrash
	}
	suspects := end.unanswered
	switch {
	case !isEngineFault(end.fault):
		return verdict{retry: suspects, fatal: end.fault}
	case len(suspects) == 0:
		return verdict{unblamed: end.fault}
	case s.isFirstToBlame(end):
		return verdict{outcomes: []outcome{failed(suspects[0], end.fault)}, retry: suspects[1:]}
	}
	return s.findCulprit(ctx, end)
}

// isFirstToBlame reports whether the first word without an answer must be the one that failed.
func (s *scheduler) isFirstToBlame(end processEnd) bool {
	if exit.CodeOf(end.fault) == exit.Protocol { // a surplus reply, say, is about an earlier word
		return false
	}
	isOnlySuspect := len(end.unanswered) == 1 && !end.hadOthers
	if end.wasParallel && exit.CodeOf(end.fault) == exit.Crash {
		return isOnlySuspect
	}
	return s.plan.answersAtOnce() || isOnlySuspect && !s.plan.isKnownToBuffer()
}

// isEngineFault is false for a full disk, say, which no other word would escape.
func isEngineFault(err error) bool {
	code := exit.CodeOf(err)
	return code == exit.Crash || code == exit.Timeout || code == exit.Protocol
}

var errUnseenCrash = exit.Crash.Errorf("the engine crashed")

// mayHaveCrashedUnseen is for a tool that buffers: if it crashes on a word, the proof that it loaded is lost too.
func (s *scheduler) mayHaveCrashedUnseen(end processEnd) bool {
	return !end.loaded && s.plan.canLoseProofOfLoad() && len(end.unanswered) > 0 && exit.CodeOf(end.fault) == exit.Unavailable
}

func (s *scheduler) runAlone(ctx context.Context, words []Word) ([]outcome, processEnd) {
	return runAlone(ctx, s.job, s.plan, words, func() error {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.build.checkAtLoad()
	})
}

func (s *scheduler) loadsWithoutWords(ctx context.Context) bool {
	_, end := s.runAlone(ctx, nil)
	return end.loaded && s.loaded(0) == nil
}

// findCulprit runs the suspects again, since the engine may have taken finished answers with it. Each
// trial is a new process: first on one word, then on twice as many, and on halves once a trial has failed.
func (s *scheduler) findCulprit(ctx context.Context, end processEnd) verdict {
	var v verdict
	suspects, fault := end.unanswered, end.fault
	first, untried := suspects[0], suspects
	for size, isHalving := 1, false; len(untried) > 0; size *= 2 {
		if isHalving {
			size = (len(untried) + 1) / 2
		}
		group := untried[:min(size, len(untried))]
		outcomes, trial := s.runAlone(ctx, group)
		v.outcomes = append(v.outcomes, outcomes...)
		if s.mayHaveCrashedUnseen(trial) {
			trial.loaded, trial.fault = true, errUnseenCrash
		}
		switch {
		case ctx.Err() != nil || trial.wordFailed:
			return v.retryingTheRest(suspects)
		case trial.fault != nil && (!trial.loaded || !isEngineFault(trial.fault)):
			v.fatal = trial.fault
			return v.retryingTheRest(suspects)
		case len(trial.unanswered) == 0:
			untried = untried[len(group):]
		case len(group) == 1:
			v.outcomes = append(v.outcomes, failed(group[0], trial.fault))
			return v.retryingTheRest(suspects)
		default:
			untried, isHalving = trial.unanswered, true
		}
	}

	// No word fails alone.
	switch {
	case end.hadOthers:
		// The word that failed is another process's now.
	case errors.Is(fault, errOvertaken), exit.CodeOf(fault) == exit.Timeout && s.plan.isKnownToBuffer():
		// Each word is within the limit, and only waited for others.
	case s.keepGoing:
		v.unblamed = fmt.Errorf("%w (near %v, but no word fails alone)", fault, first)
	default:
		v.outcomes = slices.DeleteFunc(v.outcomes, func(o outcome) bool { return o.word.ID == first.ID })
		v.outcomes = append(v.outcomes, failed(first, fmt.Errorf("%w (this is the first word without an answer; no word fails alone)", fault)))
		slices.SortFunc(v.outcomes, func(a, b outcome) int { return a.word.turn - b.word.turn })
	}
	return v.retryingTheRest(suspects)
}

func (v verdict) retryingTheRest(suspects []Word) verdict {
	settled := make(map[int]bool, len(v.outcomes))
	for _, o := range v.outcomes {
		settled[o.word.ID] = true
	}
	v.retry = slices.DeleteFunc(slices.Clone(suspects), func(word Word) bool { return settled[word.ID] })
	return v
}
