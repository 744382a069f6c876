package batch

import (
	"context"
	"errors"
	"time"

	"morphshim/internal/base/exit"
)

const firstSilenceNote = 5 * time.Second

// errOvertaken marks a timeout of a word that the engine left open while it answered later ones.
var errOvertaken = errors.New("though later words were answered")

// wait is what a process owes us.
type wait struct {
	what        string // empty if it owes nothing
	since       time.Time
	isOvertaken bool
	limit       time.Duration
	flag        string
}

func (s *Stream) currentWait() wait {
	if !s.isLoaded() {
		return wait{what: "the engine to load", since: s.started, limit: s.job.loadTimeout, flag: "--load-timeout"}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	w := wait{since: time.Now(), limit: s.job.timeout, flag: "--timeout"}
	if s.open == 0 {
		return w
	}
	oldest := s.asked.Front() // no other word can have been at work for longer
	w.what, w.since = oldest.String(), s.since
	if s.begun > 0 {
		w.since, w.isOvertaken = s.started.Add(oldest.overtaken), true
	}
	return w
}

// watch enforces --timeout and --load-timeout on the process, and explains long silences. It sleeps until
// the earliest moment at which either can be due.
func (s *Stream) watch(ctx context.Context, stop func(error)) {
	hint := ""
	if s.plan.shouldFlush() {
		hint = "; an engine must flush its output after each reply"
	}
	noteHint := hint
	if s.plan.isKnownToBuffer() && s.job.timeout == 0 {
		noteHint = "; a later word may be the slow one, which --timeout would find"
	}
	var noted wait
	for nextNote := firstSilenceNote; ctx.Err() == nil; {
		wasLoaded := s.isLoaded()
		w := s.currentWait()
		waited := time.Since(w.since)
		if w.limit > 0 && waited >= w.limit && w.what != "" {
			if w.isOvertaken {
				stop(exit.Timeout.Errorf("no reply within %s %v, %w", w.flag, w.limit, errOvertaken))
			} else {
				stop(exit.Timeout.Errorf("no reply within %s %v; raise it if the engine is only slow%s", w.flag, w.limit, hint))
			}
			return
		}
		if w != noted {
			noted, nextNote = w, firstSilenceNote
		}
		if waited >= nextNote {
			s.job.Notef("still waiting for %s after %v%s", w.what, nextNote, noteHint)
			nextNote *= 3
		}

		sleep := min(nextNote-waited, firstSilenceNote)
		if w.limit > 0 {
			sleep = min(sleep, w.limit-waited)
		}
		if wasLoaded {
			sleepUnless(ctx, sleep, ctx.Done())
		} else {
			sleepUnless(ctx, sleep, s.loaded)
		}
	}
}

func sleepUnless(ctx context.Context, duration time.Duration, signal <-chan struct{}) {
	select {
	case <-time.After(duration):
	case <-signal:
	case <-ctx.Done():
	}
}
