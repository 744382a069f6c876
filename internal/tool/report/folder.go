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
)

// The files of a report.
const (
	FindingsFile = "findings.jsonl"
	pageFile     = "index.html"
	summaryFile  = "summary.md"
	junitFile    = "junit.xml"
	timesFile    = "times.json"
	ManifestFile = "report.json"
)

const (
	// pageMark starts every page, whatever its style.
	pageMark = "<!DOCTYPE html>\n<!-- A morphshim report -->"
	// unmarkedPage is how releases up to 0.3.0 started theirs.
	unmarkedPage = `(?s)^<!DOCTYPE html>.*content="default-src 'none'; style-src 'unsafe-inline'">\s*<title>.*--good: #2e8b57`
)

// ownFiles says how each file starts, in this release and in the earlier ones. Any other file of such a name is
// the user's. The manifest is written last, so that its presence shows a whole report.
var ownFiles = []struct {
	name  string
	start *regexp.Regexp
}{
	{FindingsFile, regexp.MustCompile(`^(\{"run":"(\\.|[^"])*","(word|kind)":|$)`)},
	{pageFile, regexp.MustCompile(`^` + pageMark + `|` + unmarkedPage)},
	{summaryFile, regexp.MustCompile(`^# (Conformance|Comparison)\s+totals: \d+ `)},
	{junitFile, regexp.MustCompile(`^<\?xml [^>]*>\s*<testsuite name="(conformance|comparison)" tests="\d+" failures="\d+" skipped="\d+">`)},
	{timesFile, regexp.MustCompile(`^\{\s*"reference_s": [^,]+,\s*"adapter_s": `)},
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
