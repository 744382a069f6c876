package adapter

import (
	"context"
	"fmt"
	"os"
	"sync"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/proc"
)

// watch returns a context that ends at the request's limits, and reports rows as they appear.
func (r Request) watch(ctx context.Context, output string) (limited context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	var watchers sync.WaitGroup
	if r.Limit > 0 {
		watchers.Go(func() {
			if sleep(ctx, r.Limit) {
				cancel(fmt.Errorf("it did not finish within %v", r.Limit))
			}
		})
	}
	if r.Silence > 0 {
		watchers.Go(func() {
			if staysSilent(ctx, output, r.Silence) {
				cancel(fmt.Errorf("it did not finish a word within %v%s", r.Silence, r.SilenceNote))
			}
		})
	}
	if r.OnRow != nil {
		watchers.Go(func() { countRows(ctx, output, r.OnRow) })
	}
	return ctx, func() {
		cancel(nil)
		watchers.Wait()
	}
}

// sleep is false if ctx ends first.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}

// staysSilent waits until the output has not grown for the limit. A long list may so take any time.
func staysSilent(ctx context.Context, output string, limit time.Duration) bool {
	const looks = 20
	size, grew := int64(0), time.Now()
	for time.Since(grew) < limit {
		if !sleep(ctx, limit/looks) {
			return false
		}
		if info, err := os.Stat(output); err == nil && info.Size() != size {
			size, grew = info.Size(), time.Now()
		}
	}
	return true
}

// countRows leaves a short call alone, as nobody waits for that.
func countRows(ctx context.Context, output string, onRow func()) {
	if !sleep(ctx, time.Second/2) {
		return
	}
	file, err := proc.Follow(output, ctx.Done())
	if err != nil {
		return
	}
	defer file.Close()
	for line := range contract.Lines(file) {
		if ctx.Err() != nil {
			return
		}
		if line.IsRow() {
			onRow()
		}
	}
}
