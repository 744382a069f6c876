// Package report writes the folder that --report names.
package report

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"morphshim/internal/textfile"
)

// The files of a report.
const (
	FindingsFile = "findings.jsonl"
	PageFile     = "index.html"
	SummaryFile  = "summary.md"
	JUnitFile    = "junit.xml"
	TimesFile    = "times.json"
	ManifestFile = "report.json"
)

// ownFiles says how each file starts, in this release and in the earlier ones. Any other file of such a name is
// the user's. The manifest is written last, so that its presence shows a whole report.
var ownFiles = []struct {
	name  string
	start *regexp.Regexp
}{
	{FindingsFile, regexp.MustCompile(`^(\{"run":"(\\.|[^"])*","(word|kind)":|$)`)},
	{PageFile, regexp.MustCompile(`(?s)^<!DOCTYPE html>.*content="default-src 'none'; style-src 'unsafe-inline'">\s*<title>.*--good: #2e8b57`)},
	{SummaryFile, regexp.MustCompile(`^# (Conformance|Comparison)\s+totals: \d+ `)},
	{JUnitFile, regexp.MustCompile(`^<\?xml [^>]*>\s*<testsuite name="(conformance|comparison)" tests="\d+" failures="\d+" skipped="\d+">`)},
	{TimesFile, regexp.MustCompile(`^\{\s*"reference_s": [^,]+,\s*"adapter_s": `)},
	{ManifestFile, regexp.MustCompile(`^\{\s*"version": \d+,\s*"filtered": (true|false),`)},
}

// Folder is where a report goes. The zero value writes nothing.
type Folder struct{ dir string }

// Claim makes the folder, and removes an earlier report so that it cannot pass for this run's. It changes nothing
// if one of the user's files is in the way. An empty dir claims no folder.
func Claim(dir string) (Folder, error) {
	if dir == "" {
		return Folder{}, nil
	}
	f := Folder{dir}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Folder{}, fmt.Errorf("cannot write a report: %w; name a folder with --report", err)
	}
	if err := f.checkOwnership(); err != nil {
		return Folder{}, err
	}
	for _, file := range ownFiles {
		if err := os.Remove(filepath.Join(dir, file.name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Folder{}, err
		}
	}
	return f, nil
}

func (f Folder) checkOwnership() error {
	var foreign []string
	for _, file := range ownFiles {
		path := filepath.Join(f.dir, file.name)
		info, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil || !info.Mode().IsRegular() || !startsWith(path, file.start) {
			foreign = append(foreign, file.name)
		}
	}
	if len(foreign) > 0 {
		return fmt.Errorf("%s has files that no report wrote (%s); give --report a folder of its own", f.dir, strings.Join(foreign, ", "))
	}
	return nil
}

func startsWith(path string, pattern *regexp.Regexp) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 8<<10))
	return err == nil && pattern.Match(start)
}

// IsWanted reports whether the user has asked for a report.
func (f Folder) IsWanted() bool { return f.dir != "" }

// Write saves some of the report's files.
func (f Folder) Write(files textfile.Folder) error {
	if err := f.checkOwnership(); err != nil { // one may have appeared during a long run
		return err
	}
	for _, file := range ownFiles {
		if content, found := files[file.name]; found {
			if err := textfile.Replace(filepath.Join(f.dir, file.name), []byte(content)); err != nil {
				return fmt.Errorf("cannot write the report: %w", err)
			}
		}
	}
	return nil
}

// JSONLines is the text of findings.jsonl.
func JSONLines[T any](findings []T) string {
	var text strings.Builder
	for _, finding := range findings {
		json.MarshalWrite(&text, finding, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
		text.WriteByte('\n')
	}
	return text.String()
}
