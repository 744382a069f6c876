package gold

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/textfile"
	"morphshim/internal/yamlfile"
	"morphshim/xample"
)

// IsGold reports whether a file that was read as an output is in another format.
func IsGold(output contract.Output) bool {
	const rowTabs = 4
	looksLikeRow := func(line contract.Line) bool { return strings.Count(strings.TrimSpace(line.Text), "\t") >= rowTabs }
	return len(output.Rows) == 0 && len(output.Malformed) > 0 && !looksLikeRow(output.Malformed[0])
}

var (
	anaField     = regexp.MustCompile(`(?m)^\\a[ \n]`)
	testsSection = regexp.MustCompile(`(?m)^Tests:`)
)

// Read takes an .ana file, a GiellaLT test file, or a TSV of word and analysis.
func Read(path string) (*Gold, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	g, extension := &Gold{}, strings.ToLower(filepath.Ext(path))
	switch {
	case extension == ".ana" || anaField.MatchString(text):
		err = g.readAna(path, text)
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

func (g *Gold) readAna(path, text string) error {
	records, err := xample.ReadAna(text)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for _, record := range records {
		w := g.word(record.Word)
		for _, morphnames := range record.Analyses {
			w.add(strings.Join(morphnames, "+"), false)
		}
	}
	return nil
}

// meaningless lines are blank or only a comment. People leave tabs on them, which YAML forbids.
var meaningless = regexp.MustCompile(`(?m)^[ \t]*(#.*)?$`)

// readGiella reads lines of "analysis: form" or "analysis: [form, ~form]", under the headings of Tests.
func (g *Gold) readGiella(path, text string) error {
	root, err := yamlfile.Parse(path, meaningless.ReplaceAllString(text, ""))
	if err != nil {
		return err
	}
	hasTests := false
	for key, tests := range root.Pairs() {
		if key != "Tests" {
			continue
		}
		hasTests = true
		for _, section := range tests.Pairs() {
			for analysis, forms := range section.Pairs() {
				analysis, isWrongAnalysis := strings.CutPrefix(analysis, wrongMark)
				for _, form := range forms.OneOrMore() {
					if form, isWrongForm := strings.CutPrefix(strings.TrimSpace(form), wrongMark); form != "" {
						g.word(form).add(analysis, isWrongAnalysis || isWrongForm)
					}
				}
			}
		}
	}
	if !hasTests {
		root.Failf("a GiellaLT test file has a Tests: section, and this has none; for a case's words.yaml, use morphshim run")
	}
	return root.Err()
}

// readTSV reads lines of a word, a tab and an analysis. With "-" the word must have none.
func (g *Gold) readTSV(path, text string) error {
	const mostFaults = 10
	var faults []error
	for index, line := range strings.Split(text, "\n") {
		columns := strings.Split(strings.TrimRight(line, " \t"), "\t")
		for i := range columns {
			columns[i] = unquote(strings.TrimSpace(columns[i]))
		}
		isHeading := len(g.words) == 0 && slices.EqualFunc(columns, []string{"word", "analysis"}, strings.EqualFold)
		switch {
		case isHeading, len(columns) == 1 && (columns[0] == "" || strings.HasPrefix(columns[0], "#")):
		case len(columns) != 2 || columns[0] == "":
			faults = append(faults, fmt.Errorf("%s: line %d is %s; write a word, one tab and an analysis, or - for none",
				path, index+1, textfile.Excerpt(line)))
		case columns[1] == contract.NoAnalyses:
			g.word(columns[0]).mustFail = true
		default:
			g.word(columns[0]).add(strings.CutPrefix(columns[1], wrongMark))
		}
		if len(faults) == mostFaults {
			break
		}
	}
	return errors.Join(faults...)
}

// unquote undoes what a spreadsheet does to a cell that has a comma or a quotation mark.
func unquote(cell string) string {
	if len(cell) > 2 && strings.HasPrefix(cell, `"`) && strings.HasSuffix(cell, `"`) && strings.ContainsAny(cell[1:len(cell)-1], `",;`) {
		return strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
	}
	return cell
}
