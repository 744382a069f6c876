// Package check probes an adapter's plumbing, apart from whether its parses are right.
package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/suite"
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
	adapter adapter.Adapter
	timeout time.Duration
	stop    context.CancelCauseFunc // for a fault that is not the adapter's
	c       *suite.Case
	files   textfile.Folder
	table   *hcxml.Table
	words   []string
	plain   trial
}

// trial is one invocation.
type trial struct {
	adapter.Ending
	lines []contract.Line // without STARTED lines
	rows  []contract.Row  // the well-formed among them
}

// Run returns an outcome for each probe, in a fixed order.
func Run(ctx context.Context, tested adapter.Adapter, c *suite.Case, timeout time.Duration) ([]Outcome, error) {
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
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	files[contract.SettingsFile] = c.Runs[0].Morpher
	s := &subject{ctx: ctx, stop: stop, adapter: tested, timeout: timeout, c: c, files: files, table: grammar.Surface}
	s.chooseWords()
	s.plain = s.try(setup{})
	if s.plain.IsUnusable() {
		return nil, fmt.Errorf("nothing was checked, as the adapter cannot run: %s", s.plain.Explain())
	}

	outcomes := make([]Outcome, len(probes))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range probes {
		group.Go(func() error {
			v := verdict{Skip, "the plain run failed"}
			if i == 0 || !s.plain.Failed() {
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

// setup is how a trial differs from the plain run.
type setup struct {
	words   string
	changed textfile.Folder // empty content removes a file
	odd     bool            // paths
	args    []string
}

// try is a cold start, on a folder that has all the case's files.
func (s *subject) try(how setup) trial {
	request := adapter.Request{Files: maps.Clone(s.files), WordsFile: adapter.WordsFile, IsCold: true, Limit: s.timeout}
	if how.odd {
		odd := `it's "x" %41 #1 &$(a)`
		if runtime.GOOS == "windows" {
			odd = strings.ReplaceAll(odd, `"`, "")
		}
		request.Folder, request.WordsFile, request.OutputFile = "ø "+odd, odd+".txt", odd+".tsv"
	}
	request.Files[request.WordsFile] = cmp.Or(how.words, adapter.List(s.words))
	for name, content := range how.changed {
		request.Files[name] = content
		if content == "" {
			delete(request.Files, name)
		}
	}
	var lines []contract.Line
	request.OnLine = func(line contract.Line) {
		if line.Status != contract.Started {
			lines = append(lines, line)
		}
	}
	result, err := s.adapter.With(how.args...).Call(s.ctx, request)
	if err != nil {
		s.stop(err)
	}
	return trial{Ending: result.Ending, lines: lines, rows: result.Rows}
}

func (t trial) failure() verdict { return failf("the adapter failed: %s\n%s", t.Message, t.Tail("")) }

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
	if t.Failed() {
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
