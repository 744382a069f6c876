package gold

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/textfile"
	"morphshim/internal/yamlfile"
	"morphshim/xample"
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
				if forms.IsEmpty() {
					forms.Failf("%s has no form; give one, or [] for none", analysis)
				}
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
