package runner

import (
	"context"
	"path/filepath"
	"slices"

	"morphshim/internal/contract"
	"morphshim/internal/suite"
)

// RunSuite judges the selected cases against the baseline, and passes each result to show in a stable order.
func (r *Runner) RunSuite(ctx context.Context, root string, selection Selection, baseline Baseline, show func(*Result)) (report Report, err error) {
	if r.suite, err = suite.Load(root); err != nil {
		return report, err
	}
	cases, err := selection.choose(r.suite, &report)
	if err != nil {
		return report, err
	}
	if r.root, err = filepath.Abs(root); err != nil {
		return report, err
	}
	r.session = NewSession()
	defer r.session.End()

	isJudged := map[string]bool{}
	add := func(result *Result) {
		report.Results = append(report.Results, result)
		isJudged[result.ID] = result.Skipped == ""
		show(result)
	}
	r.run(ctx, cases, func(result *Result) {
		baseline.Apply(result)
		add(result)
	})
	if ctx.Err() != nil {
		return report, context.Cause(ctx)
	}
	var ids []string
	for _, c := range r.suite {
		ids = append(ids, c.RunIDs()...)
	}
	for _, orphan := range baseline.Orphans(ids) {
		add(orphan)
	}
	report.NotRun = slices.DeleteFunc(ids, func(id string) bool { return isJudged[id] })
	return report, nil
}

// inSuite tells an adapter of the suite and the case that it is run on.
func (r *Runner) inSuite(adapter Adapter, c *suite.Case) Adapter {
	return r.session.Join(adapter).WithEnv(contract.SuiteVariable, r.root).ForCase(c.Dir)
}
