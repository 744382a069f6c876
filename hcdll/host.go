package hcdll

import (
	"cmp"
	"context"
	"runtime"

	"morphshim/internal/batch"
	"morphshim/internal/wire"
)

// planHost is host mode: .NET runs our bridge in place of hc's main program, and the bridge speaks the
// wire format.
func planHost(ctx context.Context, job *batch.Job, hc Install, grammar string) (*batch.Plan, error) {
	job.Notef("host mode: the bridge, loaded into %s", hc.Path)
	engine := wire.Engine{Job: job, Grammar: grammar, Threads: cmp.Or(job.Jobs, runtime.GOMAXPROCS(0))}
	plan := &batch.Plan{Scaling: batch.Scaling{Threads: true}}
	if job.MayKeepWarm() {
		copied, err := hc.copyForResident()
		if err == nil {
			hc = copied
		}
		if err == nil || job.KeepWarm() {
			engine.Resident = job.Resident(hc.files)
		}
	}
	var err error
	if engine.Command, err = bridged(ctx, job, hc, threadedTuning(job, engine.Threads)); err != nil {
		return nil, err
	}
	if engine.Resident == nil {
		dir, err := job.TempDir()
		if err != nil {
			return nil, err
		}
		profile := newJITProfile(hc.key+"-host", dir)
		engine.Command.Env, plan.Finish = append(engine.Command.Env, profile.env()...), profile.save
	}
	plan.NewDialect = engine.NewDialect
	return plan, nil
}
