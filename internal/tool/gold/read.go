package gold

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
)

// IsGold reports whether a file is in another format than an output: it has lines, of which none is a row.
func IsGold(path string) (bool, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
		return false, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	isGold := false
	for line, err := range contract.Lines(file) {
		if err != nil {
			return false, fmt.Errorf("%s: %w", path, err)
		}
		isFirstFault := line.Fault != nil && !isGold
		if line.IsRow() || isFirstFault && looksLikeRow(line.Text) {
			return false, nil
		}
		isGold = isGold || line.Fault != nil
	}
	return isGold, nil
}

// looksLikeRow is for a line that has a row's columns, and is no heading of a gold table.
func looksLikeRow(line string) bool {
	const rowTabs = 4
	return strings.Count(strings.TrimSpace(line), "\t") >= rowTabs && !strings.Contains(strings.ToLower(line), "analysis")
}

var (
	anaField     = regexp.MustCompile(`(?m)^\\a[ \n]`)
	testsSection = regexp.MustCompile(`(?m)^Tests:`)
)

// Options say how to read gold.
type Options struct {
	Charset textfile.Charset
	Rows    []contract.Row // of its words in order, for an .ana file that was written without them
}

// Read takes an .ana file, a GiellaLT test file, or a TSV of word and analysis.
func Read(path string, options Options) (*Gold, error) {
	text, err := options.Charset.Read(path)
	if err != nil {
		return nil, err
	}
	g, extension := &Gold{}, strings.ToLower(filepath.Ext(path))
	switch {
	case extension == ".ana" || anaField.MatchString(text):
		err = g.readAna(path, text, options.Rows)
	case extension == ".yaml" || extension == ".yml" || testsSection.MatchString(text):
		err = g.readGiella(path, text)
	default:
		err = g.readTSV(path, text)
	}
	if err == nil && len(g.words) == 0 {
		err = fmt.Errorf("nothing was compared: %s has no words", path)
	}
	return g, err
}
