package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"morphshim/internal/cli"
	"morphshim/internal/contract"
	"morphshim/internal/proc"
	"morphshim/internal/runner"
	"morphshim/internal/suite"
)

type runOptions struct {
	adapter, whyNot, capabilities, baseline, report string
	filters, excludes, commits                      []string
	shard, shards, jobs                             int
	pathological                                    bool
	timeout                                         time.Duration
}

const (
	defaultTimeout = 5 * time.Minute
	wordsShown     = 10
	adapterUsage   = "command `TEMPLATE` with {grammar}, {words}, {output} and, for settings, {morpher}"
)

func declareRun(flags *pflag.FlagSet) action {
	o := &runOptions{shard: 1, shards: 1, jobs: runtime.GOMAXPROCS(0), timeout: defaultTimeout}
	flags.StringVar(&o.adapter, "adapter", "", adapterUsage)
	flags.StringVar(&o.capabilities, "capabilities", "", "comma-separated `LIST` of phonology, morpher-settings and why-not")
	flags.StringVar(&o.baseline, "baseline", "", "`FILE` of known failures")
	flags.StringVar(&o.report, "report", "", "`DIR` for findings.jsonl, summary.md and junit.xml")
	flags.StringArrayVar(&o.filters, "filter", nil, "run only the cases whose id is, contains or matches `PATTERN`; may be repeated")
	flags.StringArrayVar(&o.excludes, "exclude", nil, "leave out the cases of `PATTERN`; may be repeated")
	flags.Func("shard", "run part `i/n` of the cases, counting from 1", func(text string) error {
		if fmt.Sscanf(text, "%d/%d", &o.shard, &o.shards); text != fmt.Sprintf("%d/%d", o.shard, o.shards) || o.shard < 1 || o.shard > o.shards {
			return errors.New("write i/n with i from 1 to n, such as 2/4")
		}
		return nil
	})
	flags.BoolVar(&o.pathological, "include-pathological", false, "also run the cases that have a budget_ms")
	cli.CountVar(flags, &o.jobs, "jobs", 1, 256, "`N` runs at once (default: the number of cores)")
	cli.DurationVar(flags, &o.timeout, "timeout", "time limit `D` for a run without a budget (default: 5m)")
	flags.StringArrayVar(&o.commits, "has-commit", nil, "`SHA` that the tested build contains, for status.yaml; may be repeated")
	flags.StringVar(&o.whyNot, "why-not", "", "command `TEMPLATE` with {queries} (default: the adapter's, with why-not for batch)")
	return o.run
}

func (o *runOptions) newRunner(root string) (*runner.Runner, error) {
	r := &runner.Runner{Commits: o.commits, Timeout: o.timeout, Jobs: o.jobs}
	for name := range strings.SplitSeq(o.capabilities, ",") {
		if name = strings.TrimSpace(name); name != "" && !slices.Contains([]string{suite.Phonology, suite.Settings, suite.WhyNot}, name) {
			return nil, fmt.Errorf("unknown capability %q; there are phonology, morpher-settings and why-not", name)
		}
		r.Capabilities = append(r.Capabilities, name)
	}
	var err error
	if r.Adapter, err = runner.ParseAdapter(o.adapter); err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	r.Adapter.Env = []string{contract.SuiteVariable + "=" + absolute} // where a shim finds a case's other files
	if whyNot, err := runner.ParseAdapter(o.whyNot); err == nil {
		whyNot.Env, r.WhyNot = r.Adapter.Env, &whyNot
	}
	r.Suite, err = suite.Load(root)
	return r, err
}

// chosenBy takes a whole id as just that case, so that one id never brings in a longer one.
func chosenBy(patterns []string, c *suite.Case, all []*suite.Case) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if slices.ContainsFunc(all, func(other *suite.Case) bool { return other.ID == pattern }) {
			return c.ID == pattern
		}
		matchesID, _ := path.Match(pattern, c.ID)
		matchesName, _ := path.Match(pattern, path.Base(c.ID))
		return matchesID || matchesName || strings.Contains(c.ID, pattern)
	})
}

func (o *runOptions) choose(all []*suite.Case) (chosen []*suite.Case, filtered bool, pathological int, err error) {
	for _, pattern := range o.filters {
		if !slices.ContainsFunc(all, func(c *suite.Case) bool { return chosenBy([]string{pattern}, c, all) }) {
			return nil, false, 0, fmt.Errorf("--filter %q matches no case", pattern)
		}
	}
	position := 0
	for _, c := range all {
		switch {
		case o.filters != nil && !chosenBy(o.filters, c, all), chosenBy(o.excludes, c, all):
			filtered = true
		case c.Budget > 0 && !o.pathological:
			pathological++
		default:
			if position++; (position-1)%o.shards == o.shard-1 {
				chosen = append(chosen, c)
			}
		}
	}
	return chosen, filtered || o.shards > 1, pathological, nil
}

func (o *runOptions) run(ctx context.Context, args []string, stdout io.Writer) error {
	var baseline runner.Baseline
	var err error
	if o.report != "" {
		err = runner.ClearReport(o.report)
	}
	if err == nil && o.baseline != "" {
		baseline, err = runner.ReadBaseline(o.baseline)
	}
	if err != nil {
		return err
	}
	r, err := o.newRunner(args[0])
	if err != nil {
		return err
	}
	var report runner.Report
	var cases []*suite.Case
	var pathological int
	if cases, report.Filtered, pathological, err = o.choose(r.Suite); err != nil {
		return err
	}
	judged := map[string]bool{}
	show := func(result *runner.Result) {
		report.Results, judged[result.ID] = append(report.Results, result), result.Skipped == ""
		fmt.Fprintln(stdout, result.Line())
		if result.Verdict() == "FAIL" && !result.IsKnown() {
			fmt.Fprint(stdout, result.Details("    ", wordsShown), o.reproduce(args[0], result.Case))
		}
	}
	r.Run(ctx, cases, func(result *runner.Result) {
		baseline.Apply(result)
		show(result)
	})
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	var ids []string
	for _, c := range r.Suite {
		ids = append(ids, c.RunIDs()...)
	}
	for _, orphan := range baseline.Orphans(ids) {
		show(orphan)
	}
	report.NotRun = slices.DeleteFunc(ids, func(id string) bool { return judged[id] })

	totals := runner.Count(report.Results)
	fmt.Fprintf(stdout, "\n%v\n", totals)
	if pathological > 0 {
		fmt.Fprintf(stdout, "cases with a budget_ms left out: %d; --include-pathological runs them\n", pathological)
	}
	if o.report != "" {
		if err := report.Write(o.report); err != nil {
			return err
		}
	}
	if totals.Failed > 0 {
		return errFailed
	} else if totals.Compared == 0 {
		return errors.New("nothing was compared; check --capabilities, the filters and the baseline")
	}
	return nil
}

func (o *runOptions) reproduce(root string, c *suite.Case) string {
	if c == nil {
		return ""
	}
	args := []string{"morphshim", "run", root, "--adapter", o.adapter, "--filter", c.ID}
	add := func(wanted bool, more ...string) {
		if wanted {
			args = append(args, more...)
		}
	}
	add(o.capabilities != "", "--capabilities", o.capabilities)
	add(o.whyNot != "", "--why-not", o.whyNot)
	add(o.baseline != "", "--baseline", o.baseline)
	add(o.timeout != defaultTimeout, "--timeout", o.timeout.String())
	add(c.Budget > 0, "--include-pathological")
	if c.Exception != nil {
		add(true, "--has-commit", c.Exception.Head)
	}
	return "    reproduce: " + proc.Quote(args...) + "\n"
}
