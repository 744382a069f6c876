package report

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"morphshim/internal/base/textfile"
)

// Report is what run, compare and fuzz each write.
type Report struct {
	Title   string   // Conformance or Comparison
	Summary []string // the totals, and further lines for every file, such as the score
	Runs    []Run
	Stopped error // why it is partial; nil if it is whole

	Page     Page
	Findings iter.Seq[any] // the lines of findings.jsonl, which may be too many to hold
	// The content of times.json and of report.json; nil for no such file.
	Times, Manifest any
}

// Run is one test, as a CI system shows it.
type Run struct {
	ID, Line string
	Took     time.Duration
	Skipped  string // the reason
	Failure  string // in full; empty if it has not failed
}

// Write makes the report and saves it, unless nobody has asked for one.
func (f Folder) Write(assemble func() Report) error {
	if f.dir == "" {
		return nil
	}
	r := assemble()
	if err := f.checkOwnership(); err != nil { // one may have appeared during a long run
		return err
	}
	page, err := r.html()
	if err != nil {
		return err
	}
	texts := map[string]string{pageFile: page, summaryFile: r.markdown(), junitFile: r.junit()}
	for name, value := range map[string]any{timesFile: r.Times, ManifestFile: r.Manifest} {
		if value != nil {
			text, _ := json.Marshal(value, jsontext.Multiline(true), jsontext.AllowInvalidUTF8(true))
			texts[name] = string(text) + "\n"
		}
	}
	err = textfile.ReplaceBy(filepath.Join(f.dir, FindingsFile), r.writeFindings)
	for _, file := range ownFiles {
		if text, found := texts[file.name]; found && err == nil {
			err = textfile.Replace(filepath.Join(f.dir, file.name), []byte(text))
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	return nil
}

func (r Report) writeFindings(file io.Writer) error {
	lines := bufio.NewWriter(file)
	for finding := range r.Findings {
		json.MarshalWrite(lines, finding, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
		lines.WriteByte('\n')
	}
	return lines.Flush()
}
