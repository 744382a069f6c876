package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"morphshim/internal/adapter"
	"morphshim/internal/cli"
	"morphshim/internal/proc"
	"morphshim/internal/report"
	"morphshim/internal/runner"
	"morphshim/internal/suite"
)

type runOptions struct {
	flags                                           *pflag.FlagSet
	adapter, whyNot, capabilities, baseline, report string
	commits                                         []string
	selection                                       runner.Selection
	jobs                                            int
	timeout                                         time.Duration
}

const (
	defaultTimeout = 5 * time.Minute
	wordsShown     = 10
)

func declareRun(flags *pflag.FlagSet) action {
	o := &runOptions{flags: flags, selection: runner.Selection{Shard: 1, Shards: 1}, jobs: runtime.GOMAXPROCS(0), timeout: defaultTimeout}
	flags.StringVar(&o.adapter, "adapter", "", adapterUsage)
	flags.StringVar(&o.capabilities, "capabilities", "", "comma-separated `LIST` of phonology, morpher-settings and why-not (default: none; for hc, the first two)")
	flags.StringVar(&o.baseline, "baseline", "", "`FILE` of known failures")
	flags.StringVar(&o.report, "report", "", "`DIR` for index.html, findings.jsonl, summary.md and junit.xml")
	flags.StringArrayVar(&o.selection.Filters, "filter", nil, "run only the cases whose id is, contains or matches `PATTERN`; may be repeated")
	flags.StringArrayVar(&o.selection.Excludes, "exclude", nil, "leave out the cases of `PATTERN`; may be repeated")
	flags.Func("shard", "run part `i/n` of the cases, counting from 1", func(text string) error {
		s := &o.selection
		fmt.Sscanf(text, "%d/%d", &s.Shard, &s.Shards)
		if text != fmt.Sprintf("%d/%d", s.Shard, s.Shards) || s.Shard < 1 || s.Shard > s.Shards {
			return errors.New("write i/n with i from 1 to n, such as 2/4")
		}
		return nil
	})
	flags.BoolVar(&o.selection.Pathological, "include-pathological", false, "also run the cases that have a budget_ms")
	cli.CountVar(flags, &o.jobs, "jobs", 1, 256, "`N` runs at once (default: the number of cores)")
	cli.DurationVar(flags, &o.timeout, "timeout", "time limit `D` for a run without a budget (default: 5m; 0 for none)")
	flags.StringArrayVar(&o.commits, "has-commit", nil, "`SHA` that the tested build contains, for status.yaml; may be repeated")
	flags.StringVar(&o.whyNot, "why-not", "", "command `TEMPLATE` with {queries} (default: the adapter's, with why-not for batch)")
	return o.run
}

func (o *runOptions) newRunner() (*runner.Runner, error) {
	r := &runner.Runner{Commits: o.commits, Timeout: o.timeout, Jobs: o.jobs}
	for name := range strings.SplitSeq(o.capabilities, ",") {
		if name = strings.TrimSpace(name); name != "" && !slices.Contains([]string{suite.Phonology, suite.Settings, suite.WhyNot}, name) {
			return nil, fmt.Errorf("unknown capability %q; there are phonology, morpher-settings and why-not", name)
		}
		r.Capabilities = append(r.Capabilities, name)
	}
	var err error
	if r.Adapter, err = parseAdapter("adapter", o.adapter); err != nil {
		return nil, err
	}
	if r.Adapter.IsHermitCrab() && !o.flags.Changed("capabilities") {
		r.Capabilities = []string{suite.Phonology, suite.Settings}
	}
	if whyNot, err := adapter.Parse(o.whyNot); err == nil {
		r.WhyNot = &whyNot
	}
	return r, nil
}

func (o *runOptions) run(ctx context.Context, args []string, stdout io.Writer) error {
	r, err := o.newRunner()
	if err != nil {
		return err
	}
	var baseline runner.Baseline
	if o.baseline != "" {
		if baseline, err = runner.ReadBaseline(o.baseline); err != nil {
			return err
		}
	}
	if err := r.Load(args[0], o.selection); err != nil {
		return err
	}
	folder, err := report.Claim(o.report)
	if err != nil {
		return err
	}
	done, stopped := r.RunSuite(ctx, baseline, func(result *runner.Result) {
		fmt.Fprintln(stdout, result.Line())
		if result.Verdict() == "FAIL" && !result.IsKnown() {
			fmt.Fprint(stdout, result.Details("    ", wordsShown), o.reproduce(args[0], result.Case))
		}
	})
	if stopped != nil && !done.Partial {
		return stopped
	}
	totals := runner.Count(done.Results)
	fmt.Fprintf(stdout, "\n%v\n", totals)
	if done.Pathological > 0 {
		fmt.Fprintf(stdout, "cases with a budget_ms left out: %d; --include-pathological runs them\n", done.Pathological)
	}
	fmt.Fprint(stdout, runner.ScoreOf(done.Results).Describe())
	if folder.IsWanted() {
		if err := done.Write(folder); err != nil {
			return err
		}
	}
	if stopped != nil {
		return stopped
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
	add(o.flags.Changed("capabilities"), "--capabilities", o.capabilities)
	add(o.whyNot != "", "--why-not", o.whyNot)
	add(o.baseline != "", "--baseline", o.baseline)
	add(o.timeout != defaultTimeout, "--timeout", o.timeout.String())
	add(c.Budget > 0, "--include-pathological")
	if c.Exception != nil {
		add(true, "--has-commit", c.Exception.Head)
	}
	return "    reproduce: " + proc.Quote(args...) + "\n"
}
