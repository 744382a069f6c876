package template

import (
	"context"

	"morphshim/internal/base/exit"
	"morphshim/internal/shim/batch"
)

// whyNot is the contract's verb, for an engine that speaks the wire format.
func (e *Engine) whyNot(ctx context.Context, job *batch.Job, args []string) error {
	c, err := e.config(job)
	if err != nil {
		return err
	}
	if c.tool != nil {
		return exit.Unsupported.Errorf("a finite-state tool cannot answer why-not")
	}
	if _, err := job.Table(); err != nil {
		return err
	}
	engine, err := c.locate(job)
	if err != nil {
		return err
	}
	return engine.AnswerQueries(ctx, args[0], args[1])
}
