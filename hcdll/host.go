package hcdll

import (
	"cmp"
	"runtime"

	"morphshim/internal/shim/batch"
	"morphshim/internal/shim/wire"
)

// planHost is host mode: the bridge runs in place of hc's main program, and speaks the wire format.
func planHost(job *batch.Job, hc Install, grammar string, fields map[string]string) (plan *batch.Plan, err error) {
	job.Notef("host mode: the bridge, with %v", hc)
	engine := wire.Engine{Job: job, Grammar: grammar, Threads: cmp.Or(job.Jobs, runtime.GOMAXPROCS(0)), LoadFields: fields}
	tuning := threadedTuning(job, engine.Threads)
	if engine.Command, err = hc.bridged(job, tuning); err != nil {
		return nil, err
	}
	resident, command := hc.resident(job, tuning)
	engine.Resident, engine.Shortcut = resident, &command
	plan = &batch.Plan{Scaling: batch.Scaling{Threads: true}}
	if engine.Resident == nil {
		profile := newJITProfile(hc.key+"-host", engine.Command.Dir)
		engine.Command.Env, plan.Finish = append(engine.Command.Env, profile.env()...), profile.save
	}
	plan.NewDialect = engine.NewDialect
	return plan, nil
}

// bridgeForVerb is a new process with one thread, as tracing is a switch of the whole Morpher.
func (e *Engine) bridgeForVerb(job *batch.Job, grammar string) (wire.Engine, error) {
	hc, fields, err := e.locate(job)
	if err != nil {
		return wire.Engine{}, err
	}
	command, err := hc.bridged(job, tuning())
	return wire.Engine{Job: job, Command: command, Grammar: grammar, Threads: 1, LoadFields: fields}, err
}
