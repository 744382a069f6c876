package gold

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/textfile"
)

// IsGold reports whether a file that was read as an output is in another format.
func IsGold(output contract.Output) bool {
	const rowTabs = 4
	looksLikeRow := func(line contract.Line) bool {
		return strings.Count(strings.TrimSpace(line.Text), "\t") >= rowTabs && !strings.Contains(strings.ToLower(line.Text), "analysis")
	}
	return len(output.Rows) == 0 && len(output.Malformed) > 0 && !looksLikeRow(output.Malformed[0])
}

var (
	anaField     = regexp.MustCompile(`(?m)^\\a[ \n]`)
	testsSection = regexp.MustCompile(`(?m)^Tests:`)
)

// Options say how to read gold.
type Options struct {
	Charset textfile.Charset
	Words   []string // in order, for an .ana file that was written without them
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
		err = g.readAna(path, text, options.Words)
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
