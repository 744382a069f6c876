// Package runnertest runs the cases that a test has had written.
package runnertest

import (
	"testing"
	"time"

	"morphshim/internal/dev/adaptertest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/runner"
	"morphshim/internal/tool/suite"
)

// Want runs a suite, and checks the exit status that morphshim run would give.
func Want(t *testing.T, code int, root string, tested adapter.Adapter) {
	t.Helper()
	r := &runner.Runner{Adapter: tested, Jobs: 1, Timeout: time.Second / 4}
	testkit.Must(t, r.Load(root, suite.Selection{}))
	done, err := r.RunSuite(t.Context(), nil, func(*runner.Result) {})
	testkit.Must(t, err)
	testkit.Equal(t, "the exit of run", adaptertest.Exit(done.Err()), code)
}
