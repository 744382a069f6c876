package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"morphshim/internal/base/cli"
	"morphshim/internal/base/proc"
	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/fuzz"
	"morphshim/internal/tool/randomgrammar"
	"morphshim/internal/tool/report"
)

type fuzzOptions struct {
	fuzz.Run
	flags                      *pflag.FlagSet
	reference, adapter, report string
	seed                       int
	timeout                    time.Duration
}

const fuzzTimeout = 10 * time.Second

func declareFuzz(flags *pflag.FlagSet) action {
	const seedsToType = 1_000_000
	o := &fuzzOptions{flags: flags, seed: rand.IntN(seedsToType), timeout: fuzzTimeout}
	o.Jobs = runtime.GOMAXPROCS(0)
	flags.StringVar(&o.reference, "reference", "", referenceUsage)
	flags.StringVar(&o.adapter, "adapter", "", adapterUsage)
	cli.DurationVar(flags, &o.For, "for", "make grammars for the time `D` (default: 1m)")
	cli.CountVar(flags, &o.Grammars, "grammars", 1, maxSeed, "make `N` grammars, however long that takes")
	cli.CountVar(flags, &o.seed, "seed", 0, maxSeed, "`N` of the first grammar (default: a random one)")
	flags.Func("without", "comma-separated `LIST` of constructs to leave out: "+randomgrammar.Join(randomgrammar.All(), ", "), func(text string) error {
		constructs, err := randomgrammar.ParseList(text)
		o.Options.Without = append(o.Options.Without, constructs...)
		return err
	})
	flags.BoolVar(&o.Options.FieldWorks, "fieldworks", false, "make only grammars that FieldWorks can export")
	flags.BoolVar(&o.KeepGoing, "keep-going", false, "go on after a difference, and collect distinct ones")
	flags.StringVar(&o.CaseDir, "shrink", "", "cut each difference down, and write it as a case of the suite `DIR`")
	flags.StringVar(&o.report, "report", "", "`DIR` for the report")
	cli.CountVar(flags, &o.Jobs, "jobs", 1, 256, "`N` grammars at once (default: the number of cores)")
	cli.DurationVar(flags, &o.timeout, "timeout", "time `D` after which an adapter that gives no answer hangs (default: 10s)")
	declareBisect(flags)
	return o.run
}

func (o *fuzzOptions) check() error {
	switch {
	case o.flags.Changed("for") && o.Grammars > 0:
		return usagef("give --for or --grammars, but not both")
	case o.flags.Changed("for") && o.For == 0, o.timeout == 0:
		return usagef("--for and --timeout must be more than 0")
	case o.Grammars == 0:
		o.For = cmp.Or(o.For, time.Minute)
	}
	if o.CaseDir == "" {
		return nil
	}
	if info, err := os.Stat(o.CaseDir); err == nil && !info.IsDir() || contract.IsCase(o.CaseDir) {
		return fmt.Errorf("--shrink adds cases to a suite, and %s is none; name a suite, or a new folder", o.CaseDir)
	}
	return nil
}

func (o *fuzzOptions) run(ctx context.Context, _ []string, stdout console) error {
	if err := o.check(); err != nil {
		return err
	}
	session, err := adapter.NewSession()
	if err != nil {
		return err
	}
	defer session.End()
	if o.Comparer, err = newComparer(o.reference, o.adapter, session, o.timeout, stdout); err != nil {
		return err
	}
	for _, side := range []*compare.Side{o.Comparer.Reference, o.Comparer.Adapter} {
		if side.Adapter.Flag("--ids") != "" || side.Adapter.Flag("--engine-grammar") != "" {
			return usagef("the %s must run the grammars that fuzz makes, with their own ids; take --ids and --engine-grammar out", side.Name)
		}
		if !side.Adapter.TakesSettings() && !slices.Contains(o.Options.Without, randomgrammar.Settings) {
			fmt.Fprintf(stdout, "the %s's template has no {morpher}, so the grammars have no settings\n", side.Name)
			o.Options.Without = append(o.Options.Without, randomgrammar.Settings)
		}
	}
	folder, err := report.Claim(o.report)
	if err != nil {
		return err
	}

	meter := stdout.startMeter(o.Status)
	o.Seed, o.Print = uint64(o.seed), func(text string) { meter.Print(stdout, text) }
	stopped := o.Do(ctx)
	meter.Stop()
	command := []string{"morphshim", "fuzz", "--reference", o.reference, "--adapter", o.adapter}
	if o.timeout != fuzzTimeout {
		command = append(command, "--timeout", o.timeout.String())
	}
	done := o.Report(proc.Quote(command...))
	if stopped != nil && ctx.Err() == nil && len(done.Results) == 0 {
		return stopped
	}
	done.Reference, done.Adapter, done.Stopped = o.reference, o.adapter, stopped
	fmt.Fprintf(stdout, "\n%s\n", strings.Join(done.Summary, "\n"))
	return ending(done.Err, errors.Join(stopped, folder.Write(done.Files)))
}
