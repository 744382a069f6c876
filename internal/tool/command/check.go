package command

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"morphshim/internal/base/cli"
	"morphshim/internal/base/proc"
	"morphshim/internal/tool/check"
	"morphshim/internal/tool/suite"
	"morphshim/internal/tool/verdict"
	"morphshim/template"
)

// builtInCase writes the example's case to a temporary folder.
func builtInCase() (c *suite.Case, remove func(), err error) {
	dir, remove, err := proc.TempDir()
	if err != nil {
		return nil, nil, err
	}
	if err = template.ExampleSuite().Write(dir); err == nil {
		c, err = suite.LoadCase(filepath.Join(dir, template.ExampleCase))
	}
	if err != nil {
		remove()
	}
	return c, remove, err
}

func declareCheck(flags *pflag.FlagSet) action {
	command := flags.String("adapter", "", adapterUsage)
	dir := flags.String("case", "", "case `DIR` to use, with the engine's own grammar if it needs one (default: a built-in case)")
	timeout := defaultTimeout
	cli.DurationVar(flags, &timeout, "timeout", "time limit `D` for each run of the adapter (default: 5m; 0 for none)")
	return func(ctx context.Context, _ []string, stdout console) error {
		tested, err := parseAdapter("adapter", *command)
		if err != nil {
			return err
		}
		var c *suite.Case
		remove := func() {}
		if *dir == "" {
			c, remove, err = builtInCase()
		} else {
			c, err = findCase(*dir)
		}
		if err != nil {
			return err
		}
		defer remove()
		outcomes, err := check.Run(ctx, tested, c, timeout)
		if err != nil {
			return err
		}
		return printOutcomes(stdout, outcomes)
	}
}

func printOutcomes(stdout io.Writer, outcomes []check.Outcome) error {
	counts := map[string]int{}
	for _, o := range outcomes {
		counts[o.Verdict]++
		switch fmt.Fprintf(stdout, "[%s] %s", o.Verdict, o.Probe); o.Verdict {
		case check.Skip:
			fmt.Fprintf(stdout, " (%s)", o.Detail)
		case check.Fail, check.Warn:
			fmt.Fprintf(stdout, "\n    %s\n    fix: %s", strings.ReplaceAll(strings.TrimSpace(o.Detail), "\n", "\n    "), o.Fix)
		}
		fmt.Fprintln(stdout)
	}
	fmt.Fprintf(stdout, "\nprobes: %d passed, %d failed, %d warned, %d skipped\n", counts[check.Pass], counts[check.Fail], counts[check.Warn], counts[check.Skip])
	if counts[check.Fail] > 0 {
		return verdict.ErrFailed
	}
	return nil
}
