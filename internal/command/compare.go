package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/spf13/pflag"

	"morphshim/internal/adapter"
	"morphshim/internal/cli"
	"morphshim/internal/compare"
	"morphshim/internal/contract"
	"morphshim/internal/progress"
	"morphshim/internal/report"
	"morphshim/internal/suite"
	"morphshim/internal/textfile"
)

type compareOptions struct {
	reference, adapter, words, shrink, report string
	generate, seed, jobs                      int
	selection                                 suite.Selection
	maxSlowdown                               float64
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
	flags.StringVar(&o.reference, "reference", "", referenceUsage+"; not for OLD NEW")
	flags.StringVar(&o.adapter, "adapter", "", adapterUsage)
	flags.StringVar(&o.words, "words", "", "`FILE` of words, beside any that a case has")
	cli.CountVar(flags, &o.generate, "generate", 1, maxGenerated, "make up to `N` words from each grammar")
	cli.CountVar(flags, &o.seed, "seed", 0, maxSeed, "`N` that decides which words are made (default: 1)")
	flags.StringVar(&o.shrink, "shrink", "", "cut the grammar down to the simplest difference, and write that as a case in `DIR`")
	flags.Func("max-slowdown", "fail if the adapter takes over `R` times the reference's time (default: time is only reported)", func(text string) (err error) {
		if o.maxSlowdown, err = strconv.ParseFloat(text, 64); err != nil || !(o.maxSlowdown > 0) || math.IsInf(o.maxSlowdown, 1) {
			return errors.New("write a ratio above 0, such as 1.5")
		}
		return nil
	})
	flags.StringVar(&o.report, "report", "", "`DIR` for index.html, findings.jsonl, summary.md, junit.xml and times.json")
	declareSelection(flags, &o.selection, &o.jobs)
	cli.DurationVar(flags, &o.timeout, "timeout", callTimeoutUsage)
	declareBisect(flags)
	return o.run
}

func (c console) startMeter(status func() string) *progress.Meter {
	return progress.Start(c.stderr, progress.IsTerminal(c.stderr), status)
}

func (o *compareOptions) run(ctx context.Context, args []string, stdout console) error {
	session, err := adapter.NewSession()
	if err != nil {
		return err
	}
	defer session.End()
	load := o.loadForTwoEngines
	if len(args) == 2 {
		load = o.loadEdit
	}
	c, subjects, leftOut, err := load(ctx, args, session, stdout)
	if err != nil {
		return err
	}
	c.Generate, c.Seed = o.generate, uint64(o.seed)
	if err := o.addWords(subjects); err != nil {
		return err
	}
	folder, err := report.Claim(o.report)
	if err != nil {
		return err
	}

	done := o.compare(ctx, c, subjects, stdout)
	totals := compare.Count(done.Results)
	if done.Err = cmp.Or(totals.Err(), done.Timing.Err()); done.Timing.IsTooSlow() {
		done.Err = compare.ErrDiffers
	}
	if len(done.Results) > 0 {
		fmt.Fprintf(stdout, "\n%v\n", totals)
	}
	if leftOut > 0 {
		fmt.Fprintf(stdout, pathologicalLeftOut, leftOut)
	}
	for _, line := range done.Timing.Lines() {
		fmt.Fprintln(stdout, line)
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
	return done.Err
}

func (o *compareOptions) loadForTwoEngines(_ context.Context, args []string, session adapter.Session, stdout console) (c *compare.Comparer, subjects []*compare.Subject, leftOut int, err error) {
	if c, err = newComparer(o.reference, o.adapter, session, o.timeout, stdout); err != nil {
		return nil, nil, 0, err
	}
	ids, err := compare.NamingOf(c.Reference, c.Adapter)
	if err != nil {
		return nil, nil, 0, err
	}
	subjects, leftOut, err = compare.Load(args[0], ids, o.selection)
	return c, subjects, leftOut, err
}

func (o *compareOptions) loadEdit(ctx context.Context, args []string, session adapter.Session, stdout console) (*compare.Comparer, []*compare.Subject, int, error) {
	if o.reference != "" || o.shrink != "" || o.selection.Narrows() {
		return nil, nil, 0, errors.New("compare OLD NEW runs one engine on two grammars, so it takes no --reference, --shrink, --filter, --exclude or --shard; " +
			"for a list of words, write --words FILE")
	}
	engine, err := newSide("adapter", o.adapter, session, o.timeout)
	if err != nil {
		return nil, nil, 0, err
	}
	if engine.Adapter.Flag("--engine-grammar") != "" {
		return nil, nil, 0, errors.New("with --engine-grammar the engine would read neither OLD nor NEW; take it out, and give its two versions as OLD and NEW")
	}
	if textfile.IsSameFile(args[0], args[1]) {
		stdout.warn("OLD and NEW are the same file, so nothing can have changed")
	}
	c := &compare.Comparer{Reference: &compare.Side{Name: engine.Name, Adapter: engine.Adapter, Limit: engine.Limit}, Adapter: engine}
	subject, err := c.LoadEdit(ctx, args[0], args[1])
	return c, []*compare.Subject{subject}, 0, err
}

// compare prints each result as it comes, and then times the sides.
func (o *compareOptions) compare(ctx context.Context, c *compare.Comparer, subjects []*compare.Subject, stdout console) compare.Report {
	var finished atomic.Int64
	started := time.Now()
	meter := stdout.startMeter(func() string {
		doing := fmt.Sprintf("run %d of %d", finished.Load()+1, len(subjects))
		if int(finished.Load()) >= len(subjects) {
			doing = "timing both sides"
		}
		return fmt.Sprintf("%v: %s; rows so far: %d and %d", time.Since(started).Round(time.Second), doing, c.Reference.Rows(), c.Adapter.Rows())
	})
	defer meter.Stop()
	show := func(result *compare.Result) {
		finished.Add(1)
		meter.Print(stdout, result.Line()+"\n"+result.Details())
	}
	done := compare.Report{Reference: o.reference, Adapter: o.adapter}
	if done.Results, done.Stopped = c.RunAll(ctx, subjects, o.jobs, show); done.Stopped != nil {
		return done
	}
	var judgedAgain []*compare.Result
	done.Timing, judgedAgain, done.Stopped = c.Time(ctx, done.Results, time.Since(started), o.maxSlowdown)
	for _, result := range judgedAgain {
		meter.Print(stdout, "while it was timed, a side failed or gave another answer, so this was judged again:\n")
		show(result)
	}
	return done
}

// addWords checks all that it can before any engine starts.
func (o *compareOptions) addWords(subjects []*compare.Subject) (err error) {
	var words []string
	if o.words != "" {
		if words, err = contract.ReadWords(o.words); err != nil {
			return err
		}
	}
	if len(subjects) == 0 {
		return errors.New("nothing was compared, as no case is left; check --exclude and --shard")
	}
	hasWords := o.generate > 0
	for _, subject := range subjects {
		if subject.Document == nil && (o.generate > 0 || o.shrink != "") {
			return fmt.Errorf("--generate and --shrink work on HermitCrab's grammar.xml, and %s is a grammar of an engine's own; give --words", subject.Path)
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
