// Package runner runs a suite through an adapter, and judges it by the contract.
package runner

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"morphshim/internal/base/pool"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/suite"
)

// Runner holds what applies to every run.
type Runner struct {
	Adapter      adapter.Adapter
	WhyNot       *adapter.Adapter // nil to derive it from Adapter
	Capabilities []string
	Commits      []string // that the tested build contains
	Timeout      time.Duration
	Jobs         int

	root      string
	suite     []*suite.Case // all of it, for a crash case's control
	chosen    []*suite.Case
	isOneCase bool
	isOneWord bool
	planned   Report // what is known before any run

	session adapter.Session
	stop    context.CancelCauseFunc // for a fault that is not the adapter's, such as a full disk
	control func() (id string, ending adapter.Ending)
	alone   sync.RWMutex // held for writing by a run that must not share the machine
}

// tasks are the runs of the chosen cases. One that ctx has cut short gives nil.
func (r *Runner) tasks(ctx context.Context) (tasks []pool.Task[*Result]) {
	for _, c := range r.chosen {
		admit := sync.OnceValue(func() Result { return r.admit(c) })
		add := func(id string, run suite.Run, judge func(context.Context, *Result)) {
			tasks = append(tasks, pool.Task[*Result]{IsSlow: c.Budget > 0, Do: func() *Result {
				admission := admit()
				result := &Result{ID: id, Case: c, Run: run, Skipped: admission.Skipped}
				for _, f := range admission.Findings {
					result.fail(f.Kind, "%s", f.Message)
				}
				if result.Label() == passed && ctx.Err() == nil {
					judge(ctx, result)
				}
				if ctx.Err() != nil {
					return nil
				}
				return result
			}})
		}
		for _, run := range c.Runs {
			add(c.RunID(run), run, r.judge)
		}
		if len(c.WhyNot) > 0 && slices.Contains(r.Capabilities, suite.WhyNot) {
			add(c.WhyNotID(), suite.Run{}, r.judgeWhyNot)
		}
	}
	return tasks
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

// call runs an adapter once, as the contract asks, on a copy of the case's grammar.
func (r *Runner) call(ctx context.Context, tested adapter.Adapter, c *suite.Case, words, morpher string) adapter.Result {
	grammar, err := c.Grammar()
	if err != nil {
		r.stop(err)
	}
	request := adapter.Request{
		Files:   textfile.Folder{contract.GrammarFile: grammar, adapter.WordsFile: words, contract.SettingsFile: morpher},
		CaseDir: c.Dir, Limit: cmp.Or(c.Budget, r.Timeout),
	}
	attempt := func(lock sync.Locker) adapter.Result {
		lock.Lock()
		defer lock.Unlock()
		result, err := r.session.Join(tested).WithEnv(contract.SuiteVariable, r.root).Call(ctx, request)
		if err != nil {
			r.stop(err)
		}
		return result
	}
	result := attempt(r.alone.RLocker())
	if result.Kind == adapter.TimedOut && c.Budget > 0 && r.Jobs > 1 { // our other runs must not cost an engine its budget
		result = attempt(&r.alone)
	}
	if result.Kind == adapter.TimedOut && c.Budget > 0 {
		result.Message += ", the case's budget_ms"
	}
	return result
}

func (r *Runner) judge(ctx context.Context, result *Result) {
	c, run := result.Case, result.Run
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
	called := r.call(ctx, r.Adapter, c, run.Words(), run.Morpher)
	result.Ending, result.Took = called.Ending, called.Took
	switch {
	case c.ExpectCrash:
		r.judgeCrash(ctx, result)
	case called.Failed():
		result.failAsItEnded(called)
	default:
		compareOutput(run, called, result)
	}
}

func (r *Result) failAsItEnded(called adapter.Result) {
	where := ""
	if begun := called.Begun; len(begun) == 1 {
		r.culprit, where = begun[0], " on the word "+begun[0]
	}
	r.fail(called.Kind, "the adapter failed%s: %s", where, called.Message)
}

func compareOutput(run suite.Run, called adapter.Result, result *Result) {
	result.Compared = true
	about := map[string]suite.About{}
	for i, row := range run.Expected {
		about[row.Word] = run.About[i]
	}
	for _, difference := range contract.Compare(run.Expected, called.Rows) {
		word := about[difference.Word]
		for _, entry := range difference.Missing {
			if rules := word.Rules[entry]; len(rules) > 0 {
				if difference.Rules == nil {
					difference.Rules = map[string][]string{}
				}
				difference.Rules[entry] = rules
			}
		}
		difference.Note = strings.Join(strings.Fields(word.Note), " ")
		result.Findings = append(result.Findings, Finding{Run: result.ID, Difference: difference, Exercises: word.Exercises})
	}
	if malformed := called.Malformed; len(malformed) > 0 {
		result.Notes = append(result.Notes, fmt.Sprintf("malformed lines, which do not count: %d; output %s", len(malformed), malformed[0].Describe()))
	}
}

func (r *Runner) judgeCrash(ctx context.Context, result *Result) {
	switch ending := result.Ending; {
	case !ending.Failed():
		result.Compared = true
		result.fail("no crash", "a crash was expected, but the adapter finished")
		return
	case !ending.IsCrash():
		result.fail(ending.Kind, "the adapter failed, but not with the crash that was expected: %s", ending.Message)
		return
	}
	what, control := r.control()
	if what == "" { // an adapter that fails whatever it is given must not pass
		what = "an empty word list (the suite has no ordinary case to try)"
		control = r.call(ctx, r.Adapter, result.Case, "", result.Run.Morpher).Ending
	}
	result.Ending, result.Compared = control, !control.Failed()
	if control.Failed() {
		result.fail("control", "the crash does not count, as the adapter also fails on %s: %s", what, control.Message)
	}
}

// runControl runs the first case that is no crash case and that the engine is meant to handle.
func (r *Runner) runControl(ctx context.Context) (id string, ending adapter.Ending) {
	for _, c := range r.suite {
		if admission := r.admit(c); !c.ExpectCrash && admission.Label() == passed {
			return c.ID, r.call(ctx, r.Adapter, c, c.Runs[0].Words(), c.Runs[0].Morpher).Ending
		}
	}
	return "", ending
}
