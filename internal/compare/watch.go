package compare

import (
	"context"
	"os"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/proc"
)

// untilSilent ends when the output has not grown for the limit. A long list may take any time.
func (a *asking) untilSilent(ctx context.Context, output string) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if a.Limit == 0 {
		return ctx, cancel
	}
	go func() {
		defer cancel()
		const looks = 20
		for size, grew := int64(0), time.Now(); time.Since(grew) < a.Limit; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(a.Limit / looks):
			}
			if info, err := os.Stat(output); err == nil && info.Size() != size {
				size, grew = info.Size(), time.Now()
			}
		}
	}()
	return ctx, cancel
}

// watch moves the bar as the output grows.
func (a *asking) watch(output string) (stop func()) {
	if a.bar == nil {
		return func() {}
	}
	finished, stopped := make(chan struct{}), make(chan struct{})
	done := len(a.answers)
	go func() {
		defer close(stopped)
		file, err := proc.Follow(output, finished)
		if err != nil {
			return
		}
		defer file.Close()
		for line := range contract.Lines(file) {
			if line.Status != contract.Started {
				done++
				a.bar.Show(done)
			}
		}
	}()
	return func() {
		close(finished)
		<-stopped
	}
}
