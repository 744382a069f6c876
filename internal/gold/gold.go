// Package gold reads the answers that linguists already keep, and compares an output with them.
package gold

import (
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/textfile"
)

// Gold is words with their analyses. Each analysis counts once, and composed and decomposed text are equal.
type Gold struct {
	words     []*word
	byText    map[string]*word
	hasShapes bool
}

type word struct {
	text          string
	wanted, wrong []string
	mustFail      bool // every analysis is wrong
}

func (g *Gold) word(text string) *word {
	key := textfile.NFC(text)
	if g.byText == nil {
		g.byText = map[string]*word{}
	}
	if g.byText[key] == nil {
		g.byText[key] = &word{text: text}
		g.words = append(g.words, g.byText[key])
	}
	return g.byText[key]
}

// wrongMark starts an analysis, or a form, that must not be found.
const wrongMark = "~"

func (w *word) add(analysis string, isWrong bool) {
	if isWrong {
		w.wrong = append(w.wrong, analysis)
	} else {
		w.wanted = append(w.wanted, analysis)
	}
}

// Words lists each once, in the file's order.
func (g *Gold) Words() (texts []string) {
	for _, w := range g.words {
		texts = append(texts, w.text)
	}
	return texts
}

// FromOutput takes another run's rows as gold, shapes and all.
func FromOutput(output contract.Output) *Gold {
	g := &Gold{hasShapes: true}
	for _, row := range output.Rows {
		w := g.word(row.Word)
		w.wanted, w.mustFail = append(w.wanted, row.Entries()...), row.Signature == contract.NoAnalyses
	}
	return g
}

// Score is how much of the gold an output has.
type Score struct {
	Differences     []contract.Difference
	Words, Unlisted int // of the gold; and of the output only, which are not judged
	Analyses, Found int
	ToParse, Parsed int // the words that have gold analyses, and those of them with any analysis at all
}

// Compare judges an output. With atLeast, it may have further analyses, unless the gold marks them as wrong.
func (g *Gold) Compare(output contract.Output, atLeast bool) Score {
	score := Score{Words: len(g.words)}
	rows := map[*word][]contract.Row{}
	for _, row := range output.Rows {
		if w := g.byText[textfile.NFC(row.Word)]; w != nil {
			rows[w] = append(rows[w], row)
		} else {
			score.Unlisted++
		}
	}
	for _, w := range g.words {
		wanted := g.distinct(w.wanted)
		d := contract.Difference{Kind: contract.MissingWord, Message: "no row", Missing: wanted}
		hasAnalyses := false
		for _, row := range rows[w] { // a word that is listed twice is judged by its worse row
			hasAnalyses = row.Signature != contract.NoAnalyses
			if d = g.judge(w, row, atLeast); d.Kind != "" {
				break
			}
		}
		score.Analyses, score.Found = score.Analyses+len(wanted), score.Found+len(wanted)-len(d.Missing)
		if len(wanted) > 0 {
			score.ToParse++
		}
		if len(wanted) > 0 && hasAnalyses {
			score.Parsed++
		}
		if d.Word = w.text; d.Kind != "" {
			score.Differences = append(score.Differences, d)
		}
	}
	return score
}

func (g *Gold) key(analysis string) string {
	if g.hasShapes {
		return contract.Canonical(analysis)
	}
	return textfile.NFC(analysis)
}

// without lists each analysis once that is not among the others.
func (g *Gold) without(analyses, others []string) (rest []string) {
	isListed := map[string]bool{}
	for _, analysis := range others {
		isListed[g.key(analysis)] = true
	}
	for _, analysis := range analyses {
		if key := g.key(analysis); !isListed[key] {
			isListed[key], rest = true, append(rest, analysis)
		}
	}
	return rest
}

func (g *Gold) distinct(analyses []string) []string { return g.without(analyses, nil) }

// judge gives a Difference without a Kind if the row is right.
func (g *Gold) judge(w *word, row contract.Row, atLeast bool) (d contract.Difference) {
	got := row.Entries()
	for i, entry := range got {
		if !g.hasShapes && strings.Contains(entry, "|") {
			got[i] = contract.IDsOf(entry)
		}
	}
	wrong := g.without(got, g.without(got, w.wrong))
	if w.mustFail {
		wrong = g.distinct(got)
	}
	d.Missing, d.Extra = g.without(w.wanted, got), wrong
	if isOnlyNegative := len(w.wanted) == 0 && len(w.wrong) > 0; !atLeast && !isOnlyNegative {
		d.Extra = g.distinct(slices.Concat(wrong, g.without(got, w.wanted)))
	}
	switch {
	case len(wrong) > 0:
		d.Kind, d.Message = contract.OtherAnalyses, "it has an analysis that is marked as wrong"
	case len(d.Missing)+len(d.Extra) > 0:
		d.Kind, d.Message = contract.OtherAnalyses, "the analyses differ"
	}
	return d
}

// Describe gives the figures, one to a line.
func (s Score) Describe() string {
	text := fmt.Sprintf("recall: %s of the gold's analyses were found (%d of %d)\n", contract.Percent(s.Found, s.Analyses), s.Found, s.Analyses) +
		fmt.Sprintf("coverage: %s of the words that should parse have an analysis (%d of %d)\n", contract.Percent(s.Parsed, s.ToParse), s.Parsed, s.ToParse)
	if s.Unlisted > 0 {
		text += fmt.Sprintf("rows for words that the gold lacks, which were not compared: %d\n", s.Unlisted)
	}
	return text + fmt.Sprintf("words expected: %d; words that differ: %d\n", s.Words, len(s.Differences))
}
