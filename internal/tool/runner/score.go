package runner

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"morphshim/internal/contract"
	"morphshim/internal/tool/suite"
)

// WordResult is the verdict on one word of a run.
type WordResult struct {
	contract.Row // as expected
	suite.About
	Finding *Finding // nil if it passed
}

// FailsWhole reports a run that failed before any of its words could be judged.
func (r *Result) FailsWhole() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Word == "" })
}

// Words lists the run's words with their verdicts, the failing ones first.
func (r *Result) Words() []WordResult {
	if r.Skipped != "" || r.FailsWhole() {
		return nil
	}
	findings := map[string]*Finding{}
	for i, f := range r.Findings {
		findings[f.Word] = &r.Findings[i]
	}
	var failing, passing []WordResult
	for i, row := range r.Run.Expected {
		if word := (WordResult{row, r.Run.About[i], findings[row.Word]}); word.Finding != nil {
			failing = append(failing, word)
		} else {
			passing = append(passing, word)
		}
	}
	return append(failing, passing...)
}

// Construct is a label of the suite's exercises, with the words that have it.
type Construct struct {
	Name          string
	Tried, Failed int
	WouldFix      int // the failing words for which it is the likeliest cause
}

// Passed counts the words that did not fail.
func (c Construct) Passed() int { return c.Tried - c.Failed }

// suspicion is high for a construct whose words mostly fail, and that many failing words have. It is the square
// of the Ochiai coefficient, but for a constant.
func (c Construct) suspicion() float64 { return float64(c.Failed*c.Failed) / float64(c.Tried) }

// Share is the words of one kind.
type Share struct{ Tried, Passed int }

// Score counts words, where Totals counts runs.
type Score struct {
	// An engine that parses nothing passes every word that should not parse, so those count apart.
	Parsing, Rejected Share
	NotJudged         int         // in runs that failed as a whole
	Unlabelled        int         // failing words without exercises
	Constructs        []Construct // those that would fix the most first
}

// ScoreOf blames each failing word on one of its constructs, so that a label which is merely common does not lead.
func ScoreOf(results []*Result) (score Score) {
	constructs := map[string]*Construct{}
	var failing []WordResult
	for _, r := range results {
		if r.Skipped != "" {
			continue
		}
		for _, row := range r.Run.Expected {
			score.shareOf(row).Tried++
		}
		if r.FailsWhole() {
			score.NotJudged += len(r.Run.Expected)
		}
		for _, word := range r.Words() {
			if word.Finding == nil {
				score.shareOf(word.Row).Passed++
			} else {
				failing = append(failing, word)
			}
			for _, name := range word.Exercises {
				constructs[name] = cmp.Or(constructs[name], &Construct{Name: name})
				constructs[name].Tried++
				if word.Finding != nil {
					constructs[name].Failed++
				}
			}
		}
	}
	bySuspicion := func(a, b *Construct) int {
		return cmp.Or(cmp.Compare(a.suspicion(), b.suspicion()), cmp.Compare(b.Name, a.Name))
	}
	for _, word := range failing {
		if len(word.Exercises) == 0 {
			score.Unlabelled++
			continue
		}
		constructs[slices.MaxFunc(word.Exercises, func(a, b string) int { return bySuspicion(constructs[a], constructs[b]) })].WouldFix++
	}
	for _, c := range slices.SortedFunc(maps.Values(constructs), func(a, b *Construct) int { return cmp.Or(b.WouldFix-a.WouldFix, bySuspicion(b, a)) }) {
		score.Constructs = append(score.Constructs, *c)
	}
	return score
}

func (s *Score) shareOf(expected contract.Row) *Share {
	if expected.Parses() {
		return &s.Parsing
	}
	return &s.Rejected
}

// Lines give the score, and what to fix next.
func (s Score) Lines() (lines []string) {
	add := func(kind string, share Share) {
		if share.Tried > 0 {
			lines = append(lines, fmt.Sprintf("words that %s: %d of %d pass (%s)", kind, share.Passed, share.Tried, contract.Percent(share.Passed, share.Tried)))
		}
	}
	add("should parse", s.Parsing)
	add("should not parse", s.Rejected)
	if ranking := s.ranking(); len(ranking) > 0 {
		lines = append(append(lines, "to fix next, by the failing words that each would fix:"), ranking...)
	}
	return lines
}

func (s Score) ranking() (lines []string) {
	const mostConstructs = 10
	add := func(words int, format string, args ...any) {
		if words > 0 {
			lines = append(lines, fmt.Sprintf("%6d  ", words)+fmt.Sprintf(format, args...))
		}
	}
	moreWords, moreConstructs := 0, 0
	for place, c := range s.Constructs {
		if place < mostConstructs {
			add(c.WouldFix, "%s (%d of its %d words fail)", c.Name, c.Failed, c.Tried)
		} else if c.WouldFix > 0 {
			moreWords, moreConstructs = moreWords+c.WouldFix, moreConstructs+1
		}
	}
	add(moreWords, "in %d more constructs; --report lists them", moreConstructs)
	if len(lines) > 0 {
		add(s.Unlabelled, "in words that list no exercises")
	}
	add(s.NotJudged, "in runs that failed as a whole")
	return lines
}
