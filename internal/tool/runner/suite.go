package runner

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"morphshim/internal/base/pool"
	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/suite"
)

// RunSuite judges the selected cases against the baseline, and passes each result to show in a stable order.
// After an error, the report has the results so far.
func (r *Runner) RunSuite(ctx context.Context, baseline Baseline, show func(*Result)) (report Report, err error) {
	report = r.planned
	ctx, r.stop = context.WithCancelCause(ctx)
	defer r.stop(nil)
	if r.session, err = adapter.NewSession(); err != nil {
		return report, err
	}
	defer r.session.End()

	// Results are held back for as long as they may all be one fault of the set-up, such as a missing engine.
	var unusable *Result
	works, shown := false, 0
	showAll := func() {
		for ; shown < len(report.Results); shown++ {
			show(report.Results[shown])
		}
	}
	r.control = sync.OnceValues(func() (string, adapter.Ending) { return r.runControl(ctx) })
	for _, result := range pool.InOrder(r.Jobs, r.tasks(ctx)) {
		if result == nil {
			continue
		}
		if result.Ending.IsUnusable() {
			unusable = cmp.Or(unusable, result)
		} else if result.Took > 0 {
			works = true
		}
		if r.isOneWord {
			baseline.forWordsOf(result).Apply(result)
		} else {
			baseline.Apply(result)
		}
		report.Results = append(report.Results, result)
		if works {
			showAll()
		}
	}
	if unusable != nil && !works {
		return Report{}, fmt.Errorf("nothing was compared, as the adapter cannot run: %s", unusable.Ending.Explain())
	}
	defer showAll()
	if ctx.Err() != nil {
		report.Stopped = context.Cause(ctx)
		return report, report.Stopped
	}

	isJudged := map[string]bool{}
	for _, result := range report.Results {
		isJudged[result.ID] = result.Skipped == ""
	}
	var ids []string
	for _, c := range r.suite {
		ids = append(ids, c.RunIDs()...)
	}
	if !r.isOneCase { // the baseline of a single case may be its whole suite's
		report.Results = append(report.Results, baseline.Orphans(ids)...)
	}
	report.NotRun = slices.DeleteFunc(ids, func(id string) bool { return isJudged[id] })
	return report, nil
}

// Load reads a suite or a single case, and chooses the cases that are to run.
func (r *Runner) Load(path string, selection suite.Selection) (err error) {
	r.isOneCase = contract.IsCase(path)
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is no suite or case, as it has no %s beside it that says what its words must give; "+
			"morphshim record writes one, and morphshim compare needs none", path, contract.WordsFile)
	}
	if !r.isOneCase {
		if r.suite, err = suite.Load(path); err != nil {
			return err
		}
		if r.root, err = filepath.Abs(path); err != nil {
			return err
		}
		return r.choose(selection)
	}
	c, root, err := suite.LoadAlone(path)
	if err != nil {
		return err
	}
	r.suite, r.root = []*suite.Case{c}, root
	selection.Pathological = true // it was asked for by name
	if err = r.choose(selection); err != nil || root == "" {
		return err
	}
	r.planned.Filtered = true
	if c.ExpectCrash { // its crash counts only if an ordinary case runs
		r.suite, err = suite.Load(root)
	}
	return err
}

func (r *Runner) choose(selection suite.Selection) error {
	choice, err := selection.Choose(r.suite)
	r.chosen, r.planned.Filtered, r.planned.Pathological = choice.Cases, choice.IsFiltered, choice.Pathological
	return err
}
