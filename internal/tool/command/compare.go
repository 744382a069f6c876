package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime/debug"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/pflag"

	"morphshim/internal/base/cli"
	"morphshim/internal/base/progress"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/edit"
	"morphshim/internal/tool/record"
	"morphshim/internal/tool/report"
	"morphshim/internal/tool/shrink"
	"morphshim/internal/tool/suite"
	"morphshim/internal/tool/timing"
	"morphshim/internal/tool/verdict"
)

type compareOptions struct {
	reference, adapter, words, shrink, report string
	generate, seed, jobs                      int
	selection                                 suite.Selection
	isTimed                                   bool
	maxSlowdown                               float64
	timeout                                   time.Duration
}

const (
	maxGenerated = 1_000_000
	longList     = 200_000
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
	flags.BoolVar(&o.isTimed, "time", false, "also say which side is faster, by timing each on all the words, again and again")
	flags.Func("max-slowdown", "as --time, and fail if the adapter takes over `R` times the reference's time", func(text string) (err error) {
		if o.maxSlowdown, err = strconv.ParseFloat(text, 64); err != nil || !(o.maxSlowdown > 0) || math.IsInf(o.maxSlowdown, 1) {
			return errors.New("write a ratio above 0, such as 1.5")
		}
		return nil
	})
	flags.StringVar(&o.report, "report", "", "`DIR` for index.html, findings.jsonl, summary.md and junit.xml")
	declareSelection(flags, &o.selection, &o.jobs)
	cli.DurationVar(flags, &o.timeout, "timeout", callTimeoutUsage)
	declareBisect(flags)
	return o.run
}

func (c console) startMeter(status func() string) *progress.Meter {
	return progress.Start(c.stderr, progress.IsTerminal(c.stderr), status)
}

// comparison is what is to be compared.
type comparison struct {
	*compare.Comparer
	subjects     []*compare.Subject
	pathological int        // cases that were left out for their budget_ms
	edit         *edit.Edit // nil for two engines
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
	c, err := load(ctx, args, session, stdout)
	if err != nil {
		return err
	}
	c.Generate, c.Seed = o.generate, uint64(o.seed)
	if err := o.addWords(c.subjects); err != nil {
		return err
	}
	folder, err := report.Claim(o.report)
	if err != nil {
		return err
	}

	done := o.compare(ctx, c, stdout)
	if len(done.Results) > 0 {
		fmt.Fprintf(stdout, "\n%s\n", strings.Join(done.Summary, "\n"))
	}
	trouble := errors.Join(done.Stopped, folder.Write(done.Files))
	if o.shrink != "" && done.Stopped == nil {
		o.writeShrunk(ctx, c.Comparer, done.Results, stdout)
	}
	return ending(done.Err, trouble)
}

func (o *compareOptions) loadForTwoEngines(_ context.Context, args []string, session adapter.Session, stdout console) (c comparison, err error) {
	if c.Comparer, err = newComparer(o.reference, o.adapter, session, o.timeout, stdout); err != nil {
		return c, err
	}
	ids, err := compare.NamingOf(c.Reference, c.Adapter)
	if err != nil {
		return c, err
	}
	c.subjects, c.pathological, err = compare.Load(args[0], ids, o.selection)
	return c, err
}

func (o *compareOptions) loadEdit(ctx context.Context, args []string, session adapter.Session, stdout console) (c comparison, err error) {
	if o.reference != "" || o.shrink != "" || o.selection.Narrows() {
		return c, usagef("compare OLD NEW runs one engine on two grammars, so it takes no --reference, --shrink, --filter, --exclude or --shard; " +
			"for a list of words, write --words FILE")
	}
	engine, err := newSide("adapter", o.adapter, session, o.timeout)
	switch {
	case err != nil:
		return c, err
	case engine.Adapter.Flag("--engine-grammar") != "":
		return c, usagef("with --engine-grammar the engine would read neither OLD nor NEW; take it out, and give its two versions as OLD and NEW")
	case !engine.Adapter.TakesGrammar():
		return c, usagef("the template has no {grammar}, so the engine would read neither OLD nor NEW; add it")
	case textfile.IsSameFile(args[0], args[1]):
		stdout.warn("OLD and NEW are the same file, so nothing can have changed")
	}
	c.Comparer = &compare.Comparer{Reference: &compare.Side{Name: engine.Name, Adapter: engine.Adapter, Limit: engine.Limit}, Adapter: engine, Check: edit.CheckSeen}
	if c.edit, err = edit.Load(ctx, engine, args[0], args[1]); err == nil {
		c.subjects = c.edit.Subjects
	}
	return c, err
}

// compare prints each result as it comes, and then times the sides if that is asked.
func (o *compareOptions) compare(ctx context.Context, c comparison, stdout console) compare.Report {
	var finished atomic.Int64
	started := time.Now()
	meter := stdout.startMeter(func() string {
		doing := fmt.Sprintf("run %d of %d", finished.Load()+1, len(c.subjects))
		if int(finished.Load()) >= len(c.subjects) {
			doing = "timing both sides"
		}
		return fmt.Sprintf("%v: %s; output so far: %s and %s", time.Since(started).Round(time.Second), doing, c.Reference.Progress(), c.Adapter.Progress())
	})
	defer meter.Stop()
	show := func(result *compare.Result) {
		finished.Add(1)
		meter.Print(stdout, result.Line()+"\n"+result.Details())
	}
	done := compare.Report{Reference: o.reference, Adapter: o.adapter}
	done.Results, done.Stopped = c.RunAll(ctx, c.subjects, o.jobs, show)
	var times *timing.Timing
	if done.Stopped == nil && (o.isTimed || o.maxSlowdown > 0) {
		times, done.Stopped = timing.Measure(ctx, c.Comparer, done.Results, o.maxSlowdown, func(result *compare.Result) {
			meter.Print(stdout, "while it was timed, a side failed or gave another answer, so this was judged again:\n")
			show(result)
		})
	}

	done.Summary, done.Err = []string{compare.Totals(done.Results)}, compare.Err(compare.Count(done.Results))
	done.Summary = append(done.Summary, suite.PathologicalNote(c.pathological)...)
	if c.edit != nil && done.Stopped == nil {
		done.Summary = append(done.Summary, c.edit.Unreached(done.Results)...)
	}
	if times != nil {
		done.Summary, done.Err, done.IsTooSlow = append(done.Summary, times.Lines()...), ending(times.Err(), done.Err), times.IsTooSlow()
		if times.Laps > 0 {
			done.Times = times
		}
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
	if len(words) > longList {
		debug.SetGCPercent(40) // nearly all that is read stays, so the usual room to double is wasted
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
		return suite.CheckNewCase(o.shrink)
	}
	return nil
}

// writeShrunk leaves the exit status to the comparison, whose differences stand even if none can be shrunk.
func (o *compareOptions) writeShrunk(ctx context.Context, c *compare.Comparer, results []*compare.Result, stdout io.Writer) {
	if compare.Count(results).Verdict == verdict.Different {
		fmt.Fprintln(stdout, "shrinking; Ctrl-C keeps the best case so far")
	}
	place := suite.Place{Wanted: o.shrink}
	shrunk, err := shrink.Difference(ctx, c, results, func(best *shrink.Case) error { return place.Save(best.Draft) })
	if err != nil {
		fmt.Fprintln(stdout, err)
	}
	if shrunk == nil || place.Dir == "" {
		return
	}
	if place.Dir != o.shrink {
		fmt.Fprintf(stdout, "another case has appeared in %s, and is left as it is\n", o.shrink)
	}
	fmt.Fprintf(stdout, "wrote the case %s; %s\n", place.Dir, shrunk.Describe())
	if err == nil && !shrunk.HasRules {
		fmt.Fprintln(stdout, record.NoRulesHint)
	}
}
