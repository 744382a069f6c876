package hcdll

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"morphshim/internal/batch"
	"morphshim/internal/exit"
	"morphshim/internal/proc"
	"morphshim/internal/wire"
)

// planHost is host mode: .NET runs our bridge in place of hc's main program, and the bridge speaks the
// wire format.
func planHost(ctx context.Context, job *batch.Job, hc Install, grammar string) (*batch.Plan, error) {
	dir, err := job.TempDir()
	if err != nil {
		return nil, err
	}
	bridge, err := compiledBridge(ctx, dir)
	if err != nil {
		return nil, err
	}
	if strings.ContainsRune(bridge, os.PathListSeparator) {
		return nil, exit.Unavailable.Errorf(".NET cannot load %s, as its path has a %q; set MORPHSHIM_CACHE to another folder", bridge, os.PathListSeparator)
	}
	profile, tuning := jitProfile{}, residentRun
	if job.KeepWarm == 0 {
		profile, tuning = newJITProfile(hc.key+"-host", dir), tuningFor(job.WordCount)
	}
	engine := wire.Engine{
		Job: job,
		Command: proc.Command{
			Args: hc.args(),
			Env:  append(append(hc.env(tuning), profile.env()...), "DOTNET_STARTUP_HOOKS="+bridge),
			Dir:  filepath.Dir(bridge),
		},
		Files:   hc.files,
		Grammar: grammar,
		Threads: cmp.Or(job.Jobs, runtime.GOMAXPROCS(0)),
	}
	return &batch.Plan{Run: engine.Run, Processes: 1, Finish: profile.save}, nil
}
