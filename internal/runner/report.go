package runner

import (
	"encoding/xml"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"morphshim/internal/report"
	"morphshim/internal/textfile"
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
	Results      []*Result
	Filtered     bool
	Partial      bool // it was stopped before its end
	NotRun       []string
	Pathological int // cases that were left out for their budget_ms
}

// Write saves the report's files.
func (r Report) Write(folder report.Folder) error {
	var findings []Finding
	for _, result := range r.Results {
		findings = append(findings, result.Findings...)
	}
	html, err := r.html()
	if err != nil {
		return err
	}
	m := manifest{Version: reportVersion, Filtered: r.Filtered, Partial: r.Partial, Findings: len(findings), NotRun: r.NotRun, Totals: Count(r.Results)}
	manifestText, _ := json.Marshal(m, jsontext.Multiline(true), jsontext.AllowInvalidUTF8(true))
	return folder.Write(textfile.Folder{
		report.FindingsFile: report.JSONLines(findings), report.SummaryFile: r.summary(), report.JUnitFile: r.junit(),
		report.PageFile: html, report.ManifestFile: string(manifestText) + "\n",
	})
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
	if r.Partial {
		text += "**Partial: the run was stopped before its end.**\n\n"
	}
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
	if r.Partial {
		document.Cases = append(document.Cases, testCase{Name: "partial", Class: "conformance", Failure: &note{Message: "the run was stopped before its end"}})
		document.Tests, document.Failures = document.Tests+1, document.Failures+1
	}
	content, _ := xml.MarshalIndent(document, "", "  ")
	return xml.Header + string(content) + "\n"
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
		return nil, fmt.Errorf("%s is a filtered report: --filter, --exclude or --shard left cases out; %s", dir, redo)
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
