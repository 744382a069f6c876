// Package check probes an adapter's plumbing, apart from whether its parses are right.
package check

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
	"morphshim/internal/proc"
	"morphshim/internal/runner"
	"morphshim/internal/suite"
	"morphshim/internal/textfile"
	"morphshim/internal/warm"
)

// The verdicts on a probe.
const (
	Pass = "PASS"
	Fail = "FAIL"
	Warn = "WARN" // an optional part of the contract is not met
	Skip = "SKIP" // the adapter's answers gave the probe nothing to judge
)

// Outcome is the verdict on one probe.
type Outcome struct {
	Probe, Verdict, Detail, Fix string
}

type probe struct {
	name, fix string
	optional  bool
	run       func(*subject) verdict
}

// verdict is empty for a pass.
type verdict struct {
	kind, detail string
}

func failf(format string, args ...any) verdict { return verdict{Fail, fmt.Sprintf(format, args...)} }

// subject is the adapter under test, with the case and the plain run that most probes look at.
type subject struct {
	ctx     context.Context
	adapter runner.Adapter
	timeout time.Duration
	scratch string
	c       *suite.Case
	files   textfile.Folder
	table   *hcxml.Table
	words   []string
	plain   trial
}

// trial is one invocation.
type trial struct {
	runner.Ending
	lines []contract.Line // without STARTED lines
	rows  []contract.Row  // the well-formed among them
}

// Run returns an outcome for each probe, in a fixed order.
func Run(ctx context.Context, adapter runner.Adapter, c *suite.Case, timeout time.Duration) ([]Outcome, error) {
	if c.ExpectCrash {
		return nil, fmt.Errorf("%s is a crash case; choose one that the engine finishes", c.Dir)
	}
	grammar, err := hcxml.Load(filepath.Join(c.Dir, contract.GrammarFile))
	if err != nil {
		return nil, err
	}
	files, err := c.EngineFiles()
	if err != nil {
		return nil, err
	}
	scratch, remove, err := proc.TempDir()
	if err != nil {
		return nil, err
	}
	defer remove()
	// Each probe is a cold start, on a folder that has all the case's files.
	adapter = adapter.WithEnv(warm.SessionVariable, "").WithEnv(contract.CaseVariable, "")
	files[contract.SettingsFile] = c.Runs[0].Morpher
	s := &subject{ctx: ctx, adapter: adapter, timeout: timeout, scratch: scratch, c: c, files: files, table: grammar.Surface}
	s.chooseWords()
	s.plain = s.try(setup{})

	outcomes := make([]Outcome, len(probes))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range probes {
		group.Go(func() error {
			v := verdict{Skip, "the plain run failed"}
			if i == 0 || s.plain.Kind == "" {
				v = p.run(s)
			}
			if v.kind == Fail && p.optional {
				v.kind = Warn
			} else if v.kind == "" {
				v.kind = Pass
			}
			outcomes[i] = Outcome{p.name, v.kind, v.detail, p.fix}
			return nil
		})
	}
	group.Wait()
	return outcomes, context.Cause(ctx)
}

// chooseWords takes the case's words, and adds one that is outside its alphabet and one repeat.
func (s *subject) chooseWords() {
	const most = 50
	for _, row := range s.c.Runs[0].Expected[:min(most, len(s.c.Runs[0].Expected))] {
		s.words = append(s.words, row.Word)
	}
	for _, foreign := range []string{"q", "z", "ж", "ʘ"} {
		if !s.table.CanSegment(foreign) {
			s.words = append(s.words, foreign)
			break
		}
	}
	s.words = append(s.words, s.words[0])
}

func asList(words []string) string { return strings.Join(words, "\n") + "\n" }

// setup is how a trial differs from the plain run.
type setup struct {
	words   string
	changed textfile.Folder // empty content removes a file
	odd     bool            // paths
	args    []string
}

func (s *subject) try(how setup) (t trial) {
	dir, err := os.MkdirTemp(s.scratch, "")
	files, names := maps.Clone(s.files), runner.PathsIn("")
	if how.odd {
		odd := `it's "x" %41 #1 &$(a)`
		if runtime.GOOS == "windows" {
			odd = strings.ReplaceAll(odd, `"`, "")
		}
		dir, names.Words, names.Output = filepath.Join(dir, "ø "+odd), odd+".txt", odd+".tsv"
	}
	if files[names.Words] = how.words; how.words == "" {
		files[names.Words] = asList(s.words)
	}
	for name, content := range how.changed {
		if files[name] = content; content == "" {
			delete(files, name)
		}
	}
	if err == nil {
		err = files.Write(dir)
	}
	if err != nil {
		return trial{Ending: runner.Ending{Kind: "setup", Message: err.Error()}}
	}
	paths := runner.PathsIn(dir)
	paths.Words, paths.Output = filepath.Join(dir, names.Words), filepath.Join(dir, names.Output)
	t.Ending = s.adapter.With(how.args...).Invoke(s.ctx, paths, s.timeout)
	if output, err := os.Open(paths.Output); err == nil {
		defer output.Close()
		for line, err := range contract.Lines(output) {
			if err == nil && (line.Fault != nil || line.Status != contract.Started) {
				t.lines = append(t.lines, line)
			}
			if err == nil && line.Fault == nil && line.Status != contract.Started {
				t.rows = append(t.rows, line.Row)
			}
		}
	}
	return t
}

func (t trial) failure() verdict { return failf("%s\n%s", t.Message, t.Tail("")) }

// withoutTimes is each line with its ms column emptied.
func (t trial) withoutTimes() (lines []string) {
	for _, line := range t.lines {
		columns := strings.Split(line.Text, "\t")
		if len(columns) > 2 {
			columns[2] = ""
		}
		lines = append(lines, strings.Join(columns, "\t"))
	}
	return lines
}

// sameAs passes if the trial ended well with the lines of another.
func (t trial) sameAs(other trial) verdict {
	if t.Kind != "" {
		return t.failure()
	}
	got, want := t.withoutTimes(), other.withoutTimes()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return failf("a row is %s, but in the plain run %s", textfile.Excerpt(t.lines[i].Text), textfile.Excerpt(other.lines[i].Text))
		}
	}
	if !slices.Equal(got, want) {
		return failf("%d rows, but %d in the plain run", len(got), len(want))
	}
	return verdict{}
}
