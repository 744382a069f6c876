package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/pflag"

	"morphshim/internal/adapter"
	"morphshim/internal/cli"
	"morphshim/internal/compare"
	"morphshim/internal/contract"
	"morphshim/internal/progress"
	"morphshim/internal/report"
)

type compareOptions struct {
	reference, adapter, words, shrink, report string
	generate, seed                            int
	timeout                                   time.Duration
}

const (
	maxGenerated = 1_000_000
	maxSeed      = 1<<31 - 1
	// callTimeout is shorter than a suite's, as an endless search can fill the memory in minutes.
	callTimeout      = time.Minute
	callTimeoutUsage = "time limit `D` for an adapter to give its next answer (default: 1m; 0 for none)"
)

func declareCompare(flags *pflag.FlagSet) action {
	o := &compareOptions{seed: 1, timeout: callTimeout}
	flags.StringVar(&o.reference, "reference", "", referenceUsage)
	flags.StringVar(&o.adapter, "adapter", "", adapterUsage)
	flags.StringVar(&o.words, "words", "", "`FILE` of words, beside any that a case has")
	cli.CountVar(flags, &o.generate, "generate", 1, maxGenerated, "make up to `N` words from each grammar")
	cli.CountVar(flags, &o.seed, "seed", 0, maxSeed, "`N` that decides which words are made (default: 1)")
	flags.StringVar(&o.shrink, "shrink", "", "cut the grammar down to the simplest difference, and write that as a case in `DIR`")
	flags.StringVar(&o.report, "report", "", "`DIR` for findings.jsonl and index.html")
	cli.DurationVar(flags, &o.timeout, "timeout", callTimeoutUsage)
	return o.run
}

func startMeter(status func() string) *progress.Meter {
	return progress.Start(os.Stderr, progress.IsTerminal(os.Stderr), status)
}

func (o *compareOptions) run(ctx context.Context, args []string, stdout io.Writer) error {
	session, err := adapter.NewSession()
	if err != nil {
		return err
	}
	defer session.End()
	c, err := newComparer(o.reference, o.adapter, session, o.timeout)
	if err != nil {
		return err
	}
	c.Generate, c.Seed = o.generate, uint64(o.seed)
	ids, err := compare.NamingOf(c.Reference, c.Adapter)
	if err != nil {
		return err
	}
	subjects, leftOut, err := compare.Load(args[0], ids)
	if err != nil {
		return err
	}
	if err := o.addWords(subjects); err != nil {
		return err
	}
	folder, err := report.Claim(o.report)
	if err != nil {
		return err
	}

	done := compare.Report{Reference: o.reference, Adapter: o.adapter}
	meter := startMeter(func() string {
		return fmt.Sprintf("rows so far: %d from the reference, %d from the adapter", c.Reference.Rows(), c.Adapter.Rows())
	})
	for _, subject := range subjects {
		var result *compare.Result
		result, done.Stopped = c.Run(ctx, subject)
		if done.Stopped == nil || result.Compared+len(result.Findings) > 0 && ctx.Err() != nil {
			meter.Print(stdout, result.Line()+"\n"+result.Details())
			done.Results = append(done.Results, result)
		}
		if done.Stopped != nil {
			break
		}
	}
	meter.Stop()
	totals := compare.Count(done.Results)
	if len(done.Results) > 0 {
		fmt.Fprintf(stdout, "\n%v\n", totals)
	}
	if leftOut > 0 {
		fmt.Fprintf(stdout, "cases with a budget_ms left out: %d; name one to compare it\n", leftOut)
	}
	if folder.IsWanted() {
		if err := done.Write(folder); err != nil {
			return err
		}
	}
	if done.Stopped != nil {
		return done.Stopped
	}
	if o.shrink != "" {
		o.writeShrunk(ctx, c, done.Results, stdout)
	}
	return totals.Err()
}

// addWords checks all that it can before any engine starts.
func (o *compareOptions) addWords(subjects []*compare.Subject) (err error) {
	var words []string
	if o.words != "" {
		if words, err = contract.ReadWords(o.words); err != nil {
			return err
		}
	}
	hasWords := o.generate > 0
	for _, subject := range subjects {
		if subject.Document == nil && (o.generate > 0 || o.shrink != "") {
			return fmt.Errorf("--generate and --shrink work on HermitCrab's grammar.xml, and %s is a grammar of an engine's own; give --words", subject.ID)
		}
		subject.Words = append(subject.Words, words...)
		hasWords = hasWords || len(subject.Words) > 0
	}
	if !hasWords {
		return errors.New("there are no words to compare; give --words FILE with some, or --generate N")
	}
	if o.shrink != "" {
		return compare.CheckNewCase(o.shrink)
	}
	return nil
}

// writeShrunk leaves the exit status to the comparison, whose differences stand even if none can be shrunk.
func (o *compareOptions) writeShrunk(ctx context.Context, c *compare.Comparer, results []*compare.Result, stdout io.Writer) {
	if compare.Count(results).Verdict == compare.Fails {
		fmt.Fprintln(stdout, "shrinking; Ctrl-C keeps the best case so far")
	}
	shrunk, err := c.Shrink(ctx, results, func(best *compare.Shrunk) error { return best.Replace(o.shrink) })
	if err != nil {
		fmt.Fprintln(stdout, err)
	}
	if shrunk == nil {
		return
	}
	fmt.Fprintf(stdout, "wrote the case %s; %s\n", o.shrink, shrunk.Describe())
	if err == nil && !shrunk.HasRules {
		fmt.Fprintln(stdout, compare.NoRulesHint)
	}
}
