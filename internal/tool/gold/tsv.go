package gold

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
)

// readTSV reads lines of a word, a tab and an analysis. With "-" the word must have none. A heading may name
// these two columns among others.
func (g *Gold) readTSV(path, text string) error {
	const mostFaults = 10
	g.match = matchSets
	var faults []error
	tabbedComments := 0
	wordAt, analysisAt, width := 0, 1, 2
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		cells := cellsOf(line)
		heading := func(name string) int {
			return slices.IndexFunc(cells, func(cell string) bool { return strings.EqualFold(cell, name) })
		}
		switch {
		case len(cells) == 1 && cells[0] == "":
		case strings.HasPrefix(strings.TrimSpace(line), "#"):
			if len(cells) > 1 {
				tabbedComments++
			}
		case len(g.words) == 0 && heading("word") >= 0 && heading("analysis") >= 0:
			wordAt, analysisAt, width = heading("word"), heading("analysis"), len(cells)
		case len(cells) > width || len(cells) <= max(wordAt, analysisAt) || cells[wordAt] == "" || cells[analysisAt] == "":
			faults = append(faults, fmt.Errorf("%s: line %d is %s; write a word, one tab and an analysis, or - for none. "+
				"For other columns, start with a heading that has word and analysis", path, number, textfile.Excerpt(line)))
		case cells[analysisAt] == contract.NoAnalyses:
			g.word(cells[wordAt]).mustFail = true
		default:
			g.word(cells[wordAt]).add(cutWrongMark(cells[analysisAt]))
		}
		if len(faults) == mostFaults {
			break
		}
	}
	if tabbedComments > 0 {
		g.notef(`lines with a tab that start with #, and so are comments: %d; write a word that starts so as "#word"`, tabbedComments)
	}
	return errors.Join(faults...)
}

// cellsOf takes off the quotation marks that a spreadsheet puts around a cell. A lone one is a word like any other.
func cellsOf(line string) []string {
	cells := strings.Split(strings.TrimRight(line, " \t"), "\t")
	for i, cell := range cells {
		cell = strings.TrimSpace(cell)
		if len(cell) > 1 && strings.HasPrefix(cell, `"`) && strings.HasSuffix(cell, `"`) {
			cell = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
		}
		cells[i] = cell
	}
	return cells
}
