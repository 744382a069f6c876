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
	cases, err := r.load(root, selection, &report)
	if err != nil {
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
	if !contract.IsCase(root) { // the baseline of a single case may be its whole suite's
		for _, orphan := range baseline.Orphans(ids) {
			add(orphan)
		}
	}
	report.NotRun = slices.DeleteFunc(ids, func(id string) bool { return isJudged[id] })
	return report, nil
}

// load reads a suite or a single case, and returns the cases that are to run.
func (r *Runner) load(path string, selection Selection, report *Report) (cases []*suite.Case, err error) {
	if !contract.IsCase(path) {
		if r.suite, err = suite.Load(path); err != nil {
			return nil, err
		}
		if r.root, err = filepath.Abs(path); err != nil {
			return nil, err
		}
		return selection.choose(r.suite, report)
	}
	c, root, err := suite.LoadAlone(path)
	if err != nil {
		return nil, err
	}
	r.suite, r.root = []*suite.Case{c}, root
	selection.Pathological = true // it was asked for by name
	if cases, err = selection.choose(r.suite, report); err != nil || root == "" {
		return cases, err
	}
	report.Filtered = true
	if c.ExpectCrash { // its crash counts only if an ordinary case runs
		r.suite, err = suite.Load(root)
	}
	return cases, err
}

// inSuite tells an adapter of the suite and the case that it is run on.
func (r *Runner) inSuite(adapter Adapter, c *suite.Case) Adapter {
	return r.session.Join(adapter).WithEnv(contract.SuiteVariable, r.root).ForCase(c.Dir)
}
