// Package gold reads the answers that linguists already keep, and compares an output with them. Each format is
// judged as its own tool means it.
package gold

import (
	"fmt"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
)

// Gold is words with their analyses.
type Gold struct {
	words    []*word
	byText   map[string]*word
	isOutput bool // its words count as they are spelled; in gold, composed and decomposed text are equal
	match    func(*word, contract.Row) mismatch
	notes    []string
}

type word struct {
	text          string
	wanted, wrong []string
	mustFail      bool // every analysis is wrong
	isSkipped     bool
	ana           []anaText // one for each that is wanted
}

// mismatch is how a row's analyses differ from a word's.
type mismatch struct {
	wanted         int // how many the gold has
	missing, extra []string
	wrong          []string // those of the extra that are marked so
}

func (g *Gold) key(text string) string {
	if g.isOutput {
		return text
	}
	return textfile.NFC(text)
}

func (g *Gold) word(text string) *word {
	if g.byText == nil {
		g.byText = map[string]*word{}
	}
	w := g.byText[g.key(text)]
	if w == nil {
		w = &word{text: text}
		g.byText[g.key(text)] = w
		g.words = append(g.words, w)
	}
	return w
}

func (g *Gold) notef(format string, args ...any) {
	g.notes = append(g.notes, fmt.Sprintf(format, args...))
}

// Words lists each once, in the file's order.
func (g *Gold) Words() (texts []string) {
	for _, w := range g.words {
		texts = append(texts, w.text)
	}
	return texts
}

// FromOutput takes another run's rows as gold, shapes, repeats and all.
func FromOutput(output contract.Output) *Gold {
	g := &Gold{isOutput: true, match: matchRow}
	for _, row := range output.Rows {
		w := g.word(row.Word)
		further, _ := contract.Subtract(row.Word, row.Entries(), w.wanted)
		w.wanted = append(w.wanted, further...)
		w.mustFail = w.mustFail || !row.Parses()
		w.isSkipped = row.Status == contract.Skipped
	}
	return g
}

func matchRow(w *word, row contract.Row) mismatch {
	m := mismatch{wanted: len(w.wanted)}
	m.missing, m.extra = contract.Subtract(row.Word, w.wanted, row.Entries())
	return m
}

// Score is how much of the gold an output has.
type Score struct {
	Differences     []contract.Difference
	Words, Unlisted int // of the gold; and of the output only, which are not judged
	Analyses, Found int
	ToParse, Parsed int // the words that have gold analyses, and those of them with any analysis at all

	notes []string
}

// Compare judges an output. With atLeast, it may have further analyses, unless the gold marks them as wrong.
func (g *Gold) Compare(output contract.Output, atLeast bool) Score {
	score := Score{Words: len(g.words), Unlisted: len(output.Rows), notes: g.notes}
	index, isUnanswered := contract.IndexRows(output.Rows, g.key), map[string]bool{}
	for _, text := range output.Unanswered() {
		isUnanswered[g.key(text)] = true
	}
	for _, w := range g.words {
		key := g.key(w.text)
		rows := index.Of(key)
		score.Unlisted -= len(rows)
		if isUnanswered[key] { // a row elsewhere in the file does not undo a crash
			rows = nil
		}
		d, wanted, parses := g.judgeRows(w, rows, atLeast)
		score.Analyses += wanted
		score.Found += wanted - len(d.Missing)
		if wanted > 0 {
			score.ToParse++
		}
		if wanted > 0 && parses {
			score.Parsed++
		}
		if d.Kind != "" {
			d.Word = w.text
			score.Differences = append(score.Differences, d)
		}
	}
	return score
}

// judgeRows gives a Difference without a Kind if the rows are right. A word that is listed twice is judged by its worse row.
func (g *Gold) judgeRows(w *word, rows []contract.Row, atLeast bool) (d contract.Difference, wanted int, parses bool) {
	if len(rows) == 0 {
		m := g.match(w, contract.Row{Word: w.text, Signature: contract.NoAnalyses})
		return contract.Difference{Kind: contract.MissingWord, Message: "no row", Missing: m.missing}, m.wanted, false
	}
	for _, row := range rows {
		m := g.match(w, row)
		d, wanted, parses = w.judge(m, atLeast), m.wanted, row.Parses()
		if g.isOutput && w.isSkipped != (row.Status == contract.Skipped) {
			d.Kind, d.Message = contract.OtherStatus, "only one side skips the word"
		}
		if d.Kind != "" {
			break
		}
	}
	return d, wanted, parses
}

func (w *word) judge(m mismatch, atLeast bool) contract.Difference {
	if w.mustFail {
		m.wrong = m.extra
	}
	d := contract.Difference{Missing: m.missing, Extra: m.extra}
	if isOnlyNegative := len(w.wanted) == 0 && len(w.wrong) > 0; atLeast || isOnlyNegative {
		d.Extra = m.wrong
	}
	switch {
	case len(m.wrong) > 0:
		d.Kind, d.Message = contract.OtherAnalyses, "it has an analysis that is marked as wrong"
	case len(d.Missing)+len(d.Extra) > 0:
		d.Kind, d.Message = contract.OtherAnalyses, "the analyses differ"
	case w.mustFail && m.wanted > 0:
		d.Kind, d.Message = contract.OtherAnalyses, "the gold has an analysis for it, and also says that it has none"
	}
	return d
}

// Describe gives the figures, one to a line.
func (s Score) Describe() string {
	var text strings.Builder
	for _, note := range s.notes {
		fmt.Fprintln(&text, note)
	}
	fmt.Fprintf(&text, "recall: %s of the gold's analyses were found (%d of %d)\n", contract.Percent(s.Found, s.Analyses), s.Found, s.Analyses)
	fmt.Fprintf(&text, "coverage: %s of the words that should parse have an analysis (%d of %d)\n", contract.Percent(s.Parsed, s.ToParse), s.Parsed, s.ToParse)
	if s.Unlisted > 0 {
		fmt.Fprintf(&text, "rows for words that the gold lacks, which were not compared: %d\n", s.Unlisted)
	}
	fmt.Fprintf(&text, "words expected: %d; words that differ: %d\n", s.Words, len(s.Differences))
	return text.String()
}
