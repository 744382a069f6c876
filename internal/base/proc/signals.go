package proc

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"morphshim/internal/base/exit"
)

// SignalContext ends, with an error that has the usual exit status, on Ctrl-C, SIGTERM or SIGHUP.
// It also keeps a closed stdout or stderr from killing the program.
func SignalContext() context.Context {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if s != syscall.SIGHUP || !signal.Ignored(s) { // nohup asks us to carry on
			signal.Notify(signals, s)
		}
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		if <-signals == os.Interrupt {
			cancel(exit.Interrupted.Errorf("interrupted"))
		} else {
			cancel(exit.Terminated.Errorf("terminated"))
		}
		signal.Stop(signals) // a second signal ends us at once, and the reaper cleans up
	}()
	return ctx
}
