package adapter

import (
	"context"
	"fmt"
	"os"
	"sync"
	"time"
)

// watch returns a context that ends at the request's limits. It never opens the output, as Windows would then refuse
// an adapter that saves by renaming.
func (r Request) watch(ctx context.Context, output string) (limited context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	var watching sync.WaitGroup
	watching.Go(func() { cancel(r.awaitLimit(ctx, output)) })
	return ctx, func() {
		cancel(nil)
		watching.Wait()
	}
}

// awaitLimit returns nil if ctx ends first. Silence counts from the output's last growth, so a long list may take any time.
func (r Request) awaitLimit(ctx context.Context, output string) error {
	const lookEvery = 25 * time.Millisecond
	size, started, grew := int64(0), time.Now(), time.Now()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(lookEvery):
		}
		if info, err := os.Stat(output); err == nil && info.Size() != size {
			if r.Written != nil {
				r.Written.Add(info.Size() - size)
			}
			size, grew = info.Size(), time.Now()
		}
		if r.Limit > 0 && time.Since(started) > r.Limit {
			return fmt.Errorf("it did not finish within %v", r.Limit)
		}
		if r.Silence > 0 && time.Since(grew) > r.Silence {
			return fmt.Errorf("it did not finish a word within %v%s", r.Silence, r.SilenceNote)
		}
	}
}
