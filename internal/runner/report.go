package runner

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"morphshim/internal/page"
	"morphshim/internal/textfile"
)

const (
	reportVersion = 1
	manifestFile  = "report.json"
	summaryFile   = "summary.md"
	junitFile     = "junit.xml"
)

// FindingsFile has one JSON object for each finding.
const FindingsFile = "findings.jsonl"

// manifest is written last, so that its presence shows a whole report.
type manifest struct {
	Version  int      `json:"version"`
	Filtered bool     `json:"filtered"`
	Findings int      `json:"findings"`
	NotRun   []string `json:"not_run"` // skipped or left out
	Totals   Totals   `json:"totals"`
}

// Report is a finished run of a suite.
type Report struct {
	Results      []*Result
	Filtered     bool
	NotRun       []string
	Pathological int // cases that were left out for their budget_ms
}

// ClearReport makes the folder, and removes an earlier report so that it cannot pass for this run's.
func ClearReport(dir string) error {
	for _, name := range []string{manifestFile, FindingsFile, summaryFile, junitFile, page.File} {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return os.MkdirAll(dir, 0o777)
}

// Write saves the report's files.
func (r Report) Write(dir string) error {
	m := manifest{Version: reportVersion, Filtered: r.Filtered, NotRun: r.NotRun, Totals: Count(r.Results)}
	var findings strings.Builder
	for _, result := range r.Results {
		for _, f := range result.Findings {
			json.MarshalWrite(&findings, f, jsontext.AllowInvalidUTF8(true))
			findings.WriteByte('\n')
			m.Findings++
		}
	}
	html, err := r.html()
	if err != nil {
		return err
	}
	files := textfile.Folder{FindingsFile: findings.String(), summaryFile: r.summary(), junitFile: r.junit(), page.File: html}
	if err := files.Write(dir); err != nil {
		return err
	}
	content, _ := json.Marshal(m, jsontext.Multiline(true), jsontext.AllowInvalidUTF8(true))
	return textfile.Replace(filepath.Join(dir, manifestFile), append(content, '\n'))
}

// summary has users' text only in indented code blocks, where Markdown means nothing.
func (r Report) summary() string {
	const indent, mostWords = "    ", 20
	var lines, failures strings.Builder
	block := strings.NewReplacer("\r", " ", "\n", "\n"+indent)
	for _, result := range r.Results {
		lines.WriteString(indent + block.Replace(result.Line()) + "\n")
		if result.Verdict() == "FAIL" && !result.IsKnown() {
			failures.WriteString(indent + block.Replace(strings.TrimSpace(result.Line()+"\n"+result.Details("  ", mostWords))) + "\n\n")
		}
	}
	text := fmt.Sprintf("# Conformance\n\n%v\n\n", Count(r.Results))
	text += indent + block.Replace(strings.TrimSpace(ScoreOf(r.Results).Describe())) + "\n\n"
	if failures.Len() > 0 {
		text += "## Failures\n\n" + failures.String()
	}
	return text + "## Runs\n\n" + lines.String()
}

func (r Report) junit() string {
	type note struct {
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
	type testCase struct {
		Name    string  `xml:"name,attr"`
		Class   string  `xml:"classname,attr"`
		Time    float64 `xml:"time,attr"`
		Failure *note   `xml:"failure"`
		Skipped *note   `xml:"skipped"`
	}
	totals := Count(r.Results)
	document := struct {
		XMLName  xml.Name   `xml:"testsuite"`
		Name     string     `xml:"name,attr"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Skipped  int        `xml:"skipped,attr"`
		Cases    []testCase `xml:"testcase"`
	}{Name: "conformance", Tests: len(r.Results), Failures: totals.Failed, Skipped: totals.Skipped + totals.Known}
	for _, result := range r.Results {
		c := testCase{Name: result.ID, Class: "conformance", Time: float64(result.Took.Milliseconds()) / 1000}
		switch {
		case result.Skipped != "":
			c.Skipped = &note{Message: result.Skipped}
		case result.IsKnown():
			c.Skipped = &note{Message: "known to fail"}
		case result.Verdict() == "FAIL":
			details := result.Details("", math.MaxInt)
			first, _, _ := strings.Cut(details, "\n")
			c.Failure = &note{first, details}
		}
		document.Cases = append(document.Cases, c)
	}
	content, _ := xml.MarshalIndent(document, "", "  ")
	return xml.Header + string(content) + "\n"
}

// Accept returns the baseline that a whole report calls for. Runs that it did not judge keep their
// entries from the old one.
func Accept(dir string, old Baseline) (Baseline, error) {
	const redo = "run the whole suite again with --report"
	var m manifest
	text, err := textfile.Read(filepath.Join(dir, manifestFile))
	if err == nil {
		err = json.Unmarshal([]byte(text), &m)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s is a partial report, or none (%w); %s", dir, err, redo)
	case m.Version != reportVersion:
		return nil, fmt.Errorf("%s is a report of version %d; %s", dir, m.Version, redo)
	case m.Filtered:
		return nil, fmt.Errorf("%s is a filtered report: --filter, --exclude or --shard left cases out; %s", dir, redo)
	case m.Totals.Compared == 0:
		return nil, fmt.Errorf("the run in %s compared nothing; make the adapter finish a case first", dir)
	}
	if text, err = textfile.Read(filepath.Join(dir, FindingsFile)); err != nil {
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
