package runner

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"morphshim/internal/base/textfile"
	"morphshim/internal/tool/report"
	"morphshim/internal/tool/suite"
	"morphshim/internal/tool/verdict"
)

const reportVersion = 1

// manifest is written last, so that its presence shows a whole report.
type manifest struct {
	Version  int      `json:"version"`
	Filtered bool     `json:"filtered"`
	Partial  bool     `json:"partial,omitzero"`
	Findings int      `json:"findings"`
	NotRun   []string `json:"not_run"` // skipped or left out
	Totals   Totals   `json:"totals"`
}

// Report is a run of a suite.
type Report struct {
	Adapter      string // as the user wrote it
	Results      []*Result
	Filtered     bool
	Stopped      error // why it is partial; nil if it is whole
	NotRun       []string
	Pathological int // cases that were left out for their budget_ms
}

// Summary is the totals, and the lines that follow them on the terminal and in each file of the report.
func (r Report) Summary() []string {
	return slices.Concat([]string{Count(r.Results).String()}, suite.PathologicalNote(r.Pathological), ScoreOf(r.Results).Lines())
}

// Err is nil only if something was compared, and all is as the suite or the baseline says.
func (r Report) Err() error {
	switch totals := Count(r.Results); {
	case totals.Failed+totals.Fixed > 0:
		return verdict.ErrFailed
	case totals.Compared == 0:
		return errors.New("nothing was compared; check --capabilities, the filters and the baseline")
	}
	return nil
}

// Files is what --report writes.
func (r Report) Files() report.Report {
	m := manifest{Version: reportVersion, Filtered: r.Filtered, Partial: r.Stopped != nil, NotRun: r.NotRun, Totals: Count(r.Results)}
	files := report.Report{Title: "Conformance", Summary: append(r.Summary(), "adapter: "+r.Adapter), Stopped: r.Stopped, Page: r.page()}
	var findings []any
	for _, result := range r.Results {
		run := report.Run{ID: result.ID, Line: result.Line(), Took: result.Took, Skipped: result.Skipped}
		switch result.Label() {
		case knownToFail:
			run.Skipped = "known to fail"
		case failed, fixed:
			run.Failure = result.Details("", math.MaxInt)
		}
		files.Runs = append(files.Runs, run)
		for _, f := range result.Findings {
			findings = append(findings, f)
		}
	}
	m.Findings = len(findings)
	files.Findings, files.Manifest = slices.Values(findings), m
	return files
}

// Accept returns the baseline that a whole report calls for. Runs that it did not judge keep their
// entries from the old one.
func Accept(dir string, old Baseline) (Baseline, error) {
	const redo = "run the whole suite again with --report"
	var m manifest
	text, err := textfile.Read(filepath.Join(dir, report.ManifestFile))
	if err == nil {
		err = json.Unmarshal([]byte(text), &m)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s is a partial report, or none (%w); %s", dir, err, redo)
	case m.Version != reportVersion:
		return nil, fmt.Errorf("%s is a report of version %d; %s", dir, m.Version, redo)
	case m.Partial:
		return nil, fmt.Errorf("%s is a partial report: its run was stopped; %s", dir, redo)
	case m.Filtered:
		return nil, fmt.Errorf("%s is a filtered report: --filter, --exclude, --shard or --word left cases out; %s", dir, redo)
	case m.Totals.Compared == 0:
		return nil, fmt.Errorf("the run in %s compared nothing; make the adapter finish a case first", dir)
	}
	if text, err = textfile.Read(filepath.Join(dir, report.FindingsFile)); err != nil {
		return nil, fmt.Errorf("%s is a partial report (%w); %s", dir, err, redo)
	}
	baseline, count := Baseline{}, 0
	for line := range strings.Lines(text) {
		var f Finding
		if json.Unmarshal([]byte(line), &f) == nil && f.Run != "" && f.Kind != "" {
			baseline[f.Run], count = append(baseline[f.Run], f.asKnown()), count+1
		}
	}
	if count != m.Findings {
		return nil, fmt.Errorf("%s is a partial report: it has %d of its %d findings; %s", dir, count, m.Findings, redo)
	}
	for _, id := range m.NotRun {
		if old[id] != nil {
			baseline[id] = old[id]
		}
	}
	return baseline, nil
}
