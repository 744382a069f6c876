package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/pflag"

	"morphshim/internal/cli"
	"morphshim/internal/compare"
	"morphshim/internal/contract"
	"morphshim/internal/progress"
	"morphshim/internal/runner"
)

type compareOptions struct {
	reference, adapter, words, shrink, report string
	generate, seed                            int
	timeout                                   time.Duration
}

const (
	maxGenerated = 1_000_000
	// callTimeout is shorter than a suite's, as an endless search can fill the memory in minutes.
	callTimeout      = time.Minute
	callTimeoutUsage = "time limit `D` for an adapter to give its next answer (default: 1m; 0 for none)"
)

func declareCompare(flags *pflag.FlagSet) action {
	o := &compareOptions{seed: 1, timeout: callTimeout}
	flags.StringVar(&o.reference, "reference", "", "command `TEMPLATE` of the engine that is taken to be right")
	flags.StringVar(&o.adapter, "adapter", "", adapterUsage)
	flags.StringVar(&o.words, "words", "", "`FILE` of words, beside any that a case has")
	cli.CountVar(flags, &o.generate, "generate", 1, maxGenerated, "make up to `N` words from each grammar")
	cli.CountVar(flags, &o.seed, "seed", 0, 1<<31-1, "`N` that decides which words are made (default: 1)")
	flags.StringVar(&o.shrink, "shrink", "", "cut the grammar down to the simplest difference, and write that as a case in `DIR`")
	flags.StringVar(&o.report, "report", "", "`DIR` for findings.jsonl and index.html")
	cli.DurationVar(flags, &o.timeout, "timeout", callTimeoutUsage)
	return o.run
}

// newSide makes an adapter part of a session, so that its engine stays resident.
func newSide(name, template string, session runner.Session, limit time.Duration) (compare.Side, error) {
	adapter, err := runner.ParseAdapter(template)
	if err != nil {
		return compare.Side{}, fmt.Errorf(`give the %s's command, such as --%[1]s "hcdll-shim batch {grammar} {words} {output}"`, name)
	}
	side := compare.Side{Name: name, Adapter: session.Join(adapter), Limit: limit}
	if progress.IsTerminal(os.Stderr) {
		side.Terminal = os.Stderr
	}
	return side, nil
}

func (o *compareOptions) run(ctx context.Context, args []string, stdout io.Writer) error {
	session := runner.NewSession()
	defer session.End()
	c := &compare.Comparer{Generate: o.generate, Seed: uint64(o.seed)}
	var err error
	if o.report != "" {
		if err := runner.ClearReport(o.report); err != nil {
			return err
		}
	}
	if c.Reference, err = newSide("reference", o.reference, session, o.timeout); err != nil {
		return err
	}
	if c.Adapter, err = newSide("adapter", o.adapter, session, o.timeout); err != nil {
		return err
	}
	subjects, err := o.subjects(args[0])
	if err != nil {
		return err
	}
	var results []*compare.Result
	for _, subject := range subjects {
		result, err := c.Run(ctx, subject)
		if err != nil {
			return err
		}
		fmt.Fprint(stdout, result.Line(), "\n", result.Details())
		results = append(results, result)
	}
	totals := compare.Count(results)
	fmt.Fprintf(stdout, "\n%v\n", totals)
	if o.report != "" {
		if err := compare.WriteReport(o.report, results, o.reference, o.adapter); err != nil {
			return err
		}
	}
	if o.shrink != "" {
		o.writeShrunk(ctx, c, results, stdout)
	}
	switch {
	case totals.Compared == 0 && (!totals.Fails || totals.ByKind[compare.OneSided]+totals.ByKind[compare.Unstable] == 0):
		return errors.New("nothing was compared")
	case totals.Fails:
		return errFailed
	}
	return nil
}

// subjects checks all that it can before any engine starts.
func (o *compareOptions) subjects(path string) ([]*compare.Subject, error) {
	subjects, err := compare.Load(path)
	if err != nil {
		return nil, err
	}
	var words []string
	if o.words != "" {
		if words, err = contract.ReadWords(o.words); err != nil {
			return nil, err
		}
	}
	hasWords := o.generate > 0
	for _, subject := range subjects {
		if subject.Document == nil && (o.generate > 0 || o.shrink != "") {
			return nil, fmt.Errorf("--generate and --shrink work on HermitCrab's grammar.xml, and %s is a grammar of an engine's own; give --words", path)
		}
		subject.Words = append(subject.Words, words...)
		hasWords = hasWords || len(subject.Words) > 0
	}
	if !hasWords {
		return nil, errors.New("there are no words to compare; give --words FILE with some, or --generate N")
	}
	if o.shrink != "" {
		return subjects, compare.CheckNewCase(o.shrink)
	}
	return subjects, nil
}

// writeShrunk leaves the exit status to the comparison, whose differences stand even if none can be shrunk.
func (o *compareOptions) writeShrunk(ctx context.Context, c *compare.Comparer, results []*compare.Result, stdout io.Writer) {
	if compare.Count(results).Fails {
		fmt.Fprintln(stdout, "shrinking; Ctrl-C keeps the best case so far")
	}
	shrunk, err := c.Shrink(ctx, results, o.shrink)
	if err != nil {
		fmt.Fprintln(stdout, err)
	}
	if shrunk.Word == "" {
		return
	}
	fmt.Fprintf(stdout, "wrote the case %s; word: %s; morphemes: %d\n", o.shrink, shrunk.Word, shrunk.Morphemes)
	if err == nil && !shrunk.HasRules {
		fmt.Fprintln(stdout, compare.NoRulesHint)
	}
}
