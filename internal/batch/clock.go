package batch

import (
	"context"
	"sync"
	"time"

	"morphshim/internal/exit"
)

const (
	firstSilenceNote = 5 * time.Second
	flushHint        = "an engine must flush its output after each reply"
)

// Clock enforces --timeout and --load-timeout on one engine process, and explains long silences.
type Clock struct {
	mu      sync.Mutex
	since   time.Time
	loaded  bool
	waiting func() (what string, ok bool) // whether the loaded engine owes an answer
	hint    string
}

// StartClock watches an engine that is about to start and will owe answers until it ends. The
// returned context ends, with the exit status for a timeout, when a limit is passed.
func (j *Job) StartClock(ctx context.Context, what string) (*Clock, context.Context, context.CancelCauseFunc) {
	clock := newClock(Unknown, func() (string, bool) { return what, true })
	ctx, cancel := context.WithCancelCause(ctx)
	go clock.watch(ctx, j, cancel)
	return clock, ctx, cancel
}

func newClock(delivery Delivery, waiting func() (string, bool)) *Clock {
	c := &Clock{since: time.Now(), waiting: waiting}
	if delivery == Unknown {
		c.hint = "; " + flushHint
	}
	return c
}

// Progress notes that the engine has loaded or answered, and returns the time that took.
func (c *Clock) Progress() time.Duration { return c.restart(true) }

func (c *Clock) restart(loaded bool) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	before := c.since
	c.since, c.loaded = time.Now(), c.loaded || loaded
	return c.since.Sub(before)
}

func (c *Clock) read() (since time.Time, loaded bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.since, c.loaded
}

func (c *Clock) watch(ctx context.Context, job *Job, stop func(error)) {
	ticker := time.NewTicker(20 * time.Millisecond)
	defer ticker.Stop()
	var silenceStart time.Time
	var nextNote time.Duration
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		what, waiting := c.waiting()
		since, loaded := c.read()
		limit, flag := job.Timeout, "--timeout"
		if !loaded {
			what, limit, flag = "the engine to load", job.LoadTimeout, "--load-timeout"
		} else if !waiting {
			continue
		}
		if !since.Equal(silenceStart) {
			silenceStart, nextNote = since, firstSilenceNote
		}
		if silence := time.Since(since); limit > 0 && silence > limit {
			stop(exit.Timeout.Errorf("no reply within %s %v; raise it if the engine is only slow%s", flag, limit, c.hint))
			return
		} else if silence > nextNote {
			job.Notef("still waiting for %s after %v%s", what, nextNote, c.hint)
			nextNote *= 3
		}
	}
}
