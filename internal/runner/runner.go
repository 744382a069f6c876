package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/proc"
	"morphshim/internal/suite"
	"morphshim/internal/textfile"
)

// Runner holds what applies to every run.
type Runner struct {
	Adapter      Adapter
	WhyNot       *Adapter // nil to derive it from Adapter
	Capabilities []string
	Commits      []string // that the tested build contains
	Timeout      time.Duration
	Jobs         int

	root    string
	suite   []*suite.Case // all of it, for a crash case's control
	session Session
	control func() (id string, ending Ending)
	alone   sync.RWMutex // held for writing by a run that must not share the machine
}

// run judges the cases, several at once, and passes each result to report in order. It returns early if
// ctx ends.
func (r *Runner) run(ctx context.Context, cases []*suite.Case, report func(*Result)) {
	r.control = sync.OnceValues(func() (string, Ending) { return r.runControl(ctx) })
	type task struct {
		result *Result
		judge  func(*Result)
		done   chan struct{}
	}
	var tasks []task
	for _, c := range cases {
		admit := sync.OnceValue(func() Result { return r.admit(c) })
		add := func(id string, run suite.Run, judge func(*Result)) {
			tasks = append(tasks, task{&Result{ID: id, Case: c, Run: run}, func(result *Result) {
				admission := admit()
				result.Skipped = admission.Skipped
				for _, f := range admission.Findings {
					result.fail(f.Kind, "%s", f.Message)
				}
				if result.Verdict() == "PASS" {
					judge(result)
				}
			}, make(chan struct{})})
		}
		for _, run := range c.Runs {
			add(c.RunID(run), run, func(result *Result) { r.judge(ctx, run, result) })
		}
		if len(c.WhyNot) > 0 && slices.Contains(r.Capabilities, suite.WhyNot) {
			add(c.WhyNotID(), suite.Run{}, func(result *Result) { r.judgeWhyNot(ctx, result) })
		}
	}

	queue := make(chan task, len(tasks))
	for _, slow := range []bool{true, false} { // the slowest first, so that it does not finish alone
		for _, t := range tasks {
			if (t.result.Case.Budget > 0) == slow {
				queue <- t
			}
		}
	}
	close(queue)
	var workers sync.WaitGroup
	defer workers.Wait()
	for range r.Jobs {
		workers.Go(func() {
			for t := range queue {
				if ctx.Err() == nil {
					t.judge(t.result)
				}
				close(t.done)
			}
		})
	}
	for _, t := range tasks {
		if <-t.done; ctx.Err() != nil {
			return
		}
		report(t.result)
	}
}

// admit fails or skips a case before any of its runs.
func (r *Runner) admit(c *suite.Case) (result Result) {
	needs, err := c.Needs()
	lacking := slices.DeleteFunc(slices.Clone(needs), func(need string) bool { return slices.Contains(r.Capabilities, need) })
	switch e := c.Exception; {
	case err != nil:
		result.fail("metadata", "metadata error: %v", err)
	case !slices.Equal(needs, c.Requires):
		result.fail("metadata", "metadata error: %s says requires: %v, but the case needs %v", contract.WordsFile, c.Requires, needs)
	case len(lacking) > 0:
		result.Skipped = "needs --capabilities " + strings.Join(lacking, ",")
	case e != nil && !slices.ContainsFunc(r.Commits, func(commit string) bool { return strings.EqualFold(commit, e.Head) }):
		result.Skipped = fmt.Sprintf("status.yaml, %s: %s", e.Ref, e.Reason)
	}
	return result
}

// invoke runs an adapter on a temporary copy of the case's grammar, and lets read see the output.
func (r *Runner) invoke(ctx context.Context, adapter Adapter, c *suite.Case, words, morpher string, read func(output string)) (Ending, time.Duration) {
	attempt := func(lock sync.Locker) (Ending, time.Duration) {
		lock.Lock()
		defer lock.Unlock()
		dir, remove, err := proc.TempDir()
		if err != nil {
			return Ending{Kind: cannotStart, Message: err.Error()}, 0
		}
		defer remove()
		grammar, err := c.Grammar()
		if err == nil {
			err = textfile.Folder{contract.GrammarFile: grammar, "words.txt": words, contract.SettingsFile: morpher}.Write(dir)
		}
		if err != nil {
			return Ending{Kind: cannotStart, Message: err.Error()}, 0
		}
		limit, paths, started := r.Timeout, PathsIn(dir), time.Now()
		if c.Budget > 0 {
			limit = c.Budget
		}
		ending := r.inSuite(adapter, c).Invoke(ctx, paths, limit)
		took := time.Since(started)
		if ending.Kind == "" {
			read(paths.Output)
		}
		return ending, took
	}
	ending, took := attempt(r.alone.RLocker())
	if ending.Kind == timedOut && c.Budget > 0 {
		if r.Jobs > 1 { // our other runs must not cost an engine its budget
			ending, took = attempt(&r.alone)
		}
		if ending.Kind == timedOut {
			ending.Message += ", the case's budget_ms"
		}
	}
	return ending, took
}

func (r *Runner) judge(ctx context.Context, run suite.Run, result *Result) {
	c := result.Case
	switch {
	case len(run.Expected) == 0 && run.Variant == "":
		result.Skipped = "every word needs guessing, and the run does not state GuessRoots"
		return
	case len(run.Expected) == 0:
		result.fail("empty", "every word of the variant needs guessing, and it does not state GuessRoots")
		return
	case run.StatesSettings() && !r.Adapter.TakesSettings():
		result.fail("template", "the run has settings, but the adapter's template has no {morpher}; add it")
		return
	}
	result.Ending, result.Took = r.invoke(ctx, r.Adapter, c, run.Words(), run.Morpher, func(output string) {
		if !c.ExpectCrash {
			compareOutput(run, output, result)
		}
	})
	if c.ExpectCrash {
		r.judgeCrash(result)
	} else if result.Ending.Kind != "" {
		result.fail(result.Ending.Kind, "%s", result.Ending.Message)
	}
}

func compareOutput(run suite.Run, output string, result *Result) {
	written, err := contract.ReadOutput(output)
	if err != nil {
		result.fail(noOutput, "%v", err)
		return
	}
	result.Compared = true
	about := map[string]suite.About{}
	for i, row := range run.Expected {
		about[row.Word] = run.About[i]
	}
	for _, difference := range contract.Compare(run.Expected, written.Rows) {
		word := about[difference.Word]
		note := strings.Join(strings.Fields(word.Note), " ")
		result.Findings = append(result.Findings, Finding{Run: result.ID, Difference: difference, Note: note, Exercises: word.Exercises})
	}
	if malformed := written.Malformed; len(malformed) > 0 {
		result.Notes = append(result.Notes, fmt.Sprintf("malformed lines, which do not count: %d; output %s", len(malformed), malformed[0].Describe()))
	}
}

func (r *Runner) judgeCrash(result *Result) {
	switch ending := result.Ending; {
	case ending.Kind == "":
		result.Compared = true
		result.fail("no crash", "a crash was expected, but the adapter finished")
	case !ending.IsCrash():
		result.fail(ending.Kind, "%s, which is not the crash that was expected", ending.Message)
	default:
		if id, control := r.control(); control.Kind != "" {
			result.Ending = control
			result.fail("control", "the crash does not count, as the adapter also fails on %s: %s", id, control.Message)
		} else {
			result.Compared, result.Ending = true, Ending{}
		}
	}
}

// runControl runs the first case that is no crash case and that the engine is meant to handle.
func (r *Runner) runControl(ctx context.Context) (string, Ending) {
	for _, c := range r.suite {
		if admission := r.admit(c); !c.ExpectCrash && admission.Verdict() == "PASS" {
			ending, _ := r.invoke(ctx, r.Adapter, c, c.Runs[0].Words(), c.Runs[0].Morpher, func(string) {})
			return c.ID, ending
		}
	}
	return "", Ending{}
}
