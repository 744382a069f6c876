package report

import (
	"encoding/xml"
	"fmt"
	"strings"
)

// markdown has users' text only in indented code blocks, where Markdown means nothing.
func (r Report) markdown() string {
	const indent, mostLines = "    ", 80
	block := func(text string) string {
		return indent + strings.NewReplacer("\r", " ", "\n", "\n"+indent).Replace(strings.TrimSpace(text)) + "\n"
	}
	var runs, failures strings.Builder
	for _, run := range r.Runs {
		runs.WriteString(block(run.Line))
		if run.Failure != "" {
			lines := strings.SplitN(run.Failure, "\n", mostLines+1)
			if len(lines) > mostLines {
				lines[mostLines] = "findings.jsonl has the rest"
			}
			failures.WriteString(block(run.Line+"\n  "+strings.Join(lines, "\n  ")) + "\n")
		}
	}
	text := fmt.Sprintf("# %s\n\n%s\n\n", r.Title, r.Summary[0])
	if r.Stopped != nil {
		text += "**Partial: the run was stopped before its end.**\n\n"
	}
	text += block(strings.Join(r.Summary[1:], "\n")) + "\n"
	if failures.Len() > 0 {
		text += "## Failures\n\n" + failures.String()
	}
	return text + "## Runs\n\n" + runs.String()
}

// junit has a test for each run, and a failing one if the report is partial.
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
	document := struct {
		XMLName  xml.Name   `xml:"testsuite"`
		Name     string     `xml:"name,attr"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Skipped  int        `xml:"skipped,attr"`
		Cases    []testCase `xml:"testcase"`
	}{Name: strings.ToLower(r.Title)}
	add := func(run Run) {
		c := testCase{Name: run.ID, Class: document.Name, Time: float64(run.Took.Milliseconds()) / 1000}
		if run.Failure != "" {
			first, _, _ := strings.Cut(run.Failure, "\n")
			c.Failure = &note{first, run.Failure}
			document.Failures++
		} else if run.Skipped != "" {
			c.Skipped = &note{Message: run.Skipped}
			document.Skipped++
		}
		document.Cases = append(document.Cases, c)
		document.Tests++
	}
	for _, run := range r.Runs {
		add(run)
	}
	if r.Stopped != nil {
		add(Run{ID: "partial", Failure: "the run was stopped before its end"})
	}
	content, _ := xml.MarshalIndent(document, "", "  ")
	return xml.Header + string(content) + "\n"
}
