package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"morphshim/internal/base/cli"
	"morphshim/internal/base/proc"
	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/report"
	"morphshim/internal/tool/runner"
	"morphshim/internal/tool/suite"
)

type runOptions struct {
	flags                                           *pflag.FlagSet
	adapter, whyNot, capabilities, baseline, report string
	word                                            string
	commits                                         []string
	selection                                       suite.Selection
	jobs                                            int
	timeout                                         time.Duration
}

const defaultTimeout = 5 * time.Minute

func declareRun(flags *pflag.FlagSet) action {
	o := &runOptions{flags: flags, timeout: defaultTimeout}
	flags.StringVar(&o.adapter, "adapter", "", adapterUsage)
	flags.StringVar(&o.capabilities, "capabilities", "", "comma-separated `LIST` of phonology, morpher-settings and why-not (default: none; for hc, all three)")
	flags.StringVar(&o.baseline, "baseline", "", "`FILE` of known failures")
	flags.StringVar(&o.report, "report", "", "`DIR` for index.html, findings.jsonl, summary.md and junit.xml")
	declareSelection(flags, &o.selection, &o.jobs)
	flags.StringVar(&o.word, "word", "", "run only the word `W` of the chosen cases")
	cli.DurationVar(flags, &o.timeout, "timeout", "time limit `D` for a run without a budget (default: 5m; 0 for none)")
	flags.StringArrayVar(&o.commits, "has-commit", nil, "`SHA` that the tested build contains, for status.yaml; may be repeated")
	flags.StringVar(&o.whyNot, "why-not", "", "command `TEMPLATE` with {queries} (default: the adapter's, with why-not for batch)")
	declareBisect(flags)
	return o.run
}

func (o *runOptions) newRunner() (*runner.Runner, error) {
	r := &runner.Runner{Commits: o.commits, Timeout: o.timeout, Jobs: o.jobs}
	for name := range strings.SplitSeq(o.capabilities, ",") {
		if name = strings.TrimSpace(name); name != "" && !slices.Contains([]string{suite.Phonology, suite.Settings, suite.WhyNot}, name) {
			return nil, usagef("unknown capability %q; there are phonology, morpher-settings and why-not", name)
		}
		r.Capabilities = append(r.Capabilities, name)
	}
	var err error
	if r.Adapter, err = parseAdapter("adapter", o.adapter); err != nil {
		return nil, err
	}
	if r.Adapter.IsHermitCrab() && !o.flags.Changed("capabilities") {
		r.Capabilities = []string{suite.Phonology, suite.Settings, suite.WhyNot}
	}
	if whyNot, err := adapter.Parse(o.whyNot); err == nil {
		r.WhyNot = &whyNot
	}
	return r, nil
}

func (o *runOptions) run(ctx context.Context, args []string, stdout console) error {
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
	path := caseOf(args[0])
	if err := r.Load(path, o.selection); err != nil {
		return err
	}
	if o.word != "" {
		if err := r.KeepOnly(o.word); err != nil {
			return err
		}
	}
	folder, err := report.Claim(o.report)
	if err != nil {
		return err
	}
	done, stopped := r.RunSuite(ctx, baseline, func(result *runner.Result) {
		fmt.Fprint(stdout, result.Text())
		if result.Label() == "FAIL" {
			fmt.Fprint(stdout, o.reproduce(path, result))
		}
	})
	if stopped != nil && done.Stopped == nil {
		return stopped
	}
	done.Adapter = o.adapter
	fmt.Fprintf(stdout, "\n%s\n", strings.Join(done.Summary(), "\n"))
	return ending(done.Err(), errors.Join(stopped, folder.Write(done.Files)))
}

// caseOf takes a file of a case, as a shell completes it, for the case.
func caseOf(path string) string {
	if name := filepath.Base(path); (name == contract.GrammarFile || name == contract.WordsFile) && contract.IsCase(filepath.Dir(path)) {
		return filepath.Dir(path)
	}
	return path
}

func (o *runOptions) reproduce(root string, result *runner.Result) string {
	c := result.Case
	if c == nil {
		return ""
	}
	args := []string{"morphshim", "run", root, "--adapter", o.adapter}
	add := func(wanted bool, more ...string) {
		if wanted {
			args = append(args, more...)
		}
	}
	word := cmp.Or(o.word, result.FailingWord())
	add(!contract.IsCase(root), "--filter", c.ID)
	add(word != "", "--word", word)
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
