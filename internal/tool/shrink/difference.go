package shrink

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"morphshim/internal/hcxml"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/record"
	"morphshim/internal/tool/suite"
	"morphshim/internal/tool/verdict"
)

// Case shows one difference. Its first word is the one that differs.
type Case struct {
	suite.Draft
	HasRules bool
}

// Describe is for the line that says where the case is.
func (c *Case) Describe() string {
	return fmt.Sprintf("word: %s; morphemes: %d", c.Words[0].Word, len(c.Grammar.Morphemes()))
}

// ErrNothingToShrink is for results without a stable difference.
var ErrNothingToShrink = errors.New("there is nothing to shrink: no word has a stable difference in its answer")

// Difference cuts down the grammar and the settings of the simplest one that is confirmed. It calls save with each
// better case, and returns the best one even after an error. That is nil if there is none.
func Difference(ctx context.Context, c *compare.Comparer, results []*compare.Result, save func(*Case) error) (*Case, error) {
	var chosen *compare.Result
	s := &shrinking{ctx: ctx, comparer: c, save: save}
	for _, r := range results {
		for f := range r.Findings() {
			if f.Ruling.Verdict != verdict.Different || !fitsACase(r.Pair, f) {
				continue
			}
			if chosen == nil || compare.BySimplicity(f, s.finding) < 0 {
				chosen, s.finding = r, f
			}
		}
	}
	if chosen == nil {
		return nil, ErrNothingToShrink
	}
	p := chosen.Pair
	if chosen.Dir != "" { // where an engine could find a grammar of its own
		if err := cmp.Or(checkReadsXML(ctx, p.Reference, p.Words), checkReadsXML(ctx, p.Adapter, p.Words)); err != nil {
			return nil, err
		}
	}
	s.subject, s.word = chosen.With(chosen.Document), cmp.Or(s.finding.Word, simplestAnswered(p))
	s.neighbour, s.failure = neighbourOf(p, s.word), failureOf(p, s.word)
	err := s.run()
	if len(s.cases) == 0 {
		return nil, err
	}
	return s.cases[len(s.cases)-1], err
}

type shrinking struct {
	ctx      context.Context
	comparer *compare.Comparer
	save     func(*Case) error
	patience time.Duration // with a cut grammar, on which an engine may never end; 0 before the first cut

	subject         *compare.Subject // the smallest so far
	finding         compare.Finding
	failure         failure
	word, neighbour string
	likely          []string // the morphemes in the word's analyses
	cases           []*Case  // each smaller than the one before
}

func checkReadsXML(ctx context.Context, side *compare.Party, words []string) error {
	if reads, err := side.ReadsXML(ctx, words); err != nil || reads {
		return err
	}
	return fmt.Errorf("cannot shrink: the %s's answers do not follow the MorphemeIds of grammar.xml. It has a grammar of its own, "+
		"which cutting grammar.xml down would not change", side.Side.Name)
}

func (s *shrinking) run() error {
	started := time.Now()
	holds, err := s.test(s.subject.Document)
	for try := 1; try < verdict.Few.Steady && err == nil && !holds; try++ { // a fault may be a race that the adapter now and then wins
		holds, err = s.test(s.subject.Document)
	}
	if err == nil && !holds {
		err = fmt.Errorf("cannot shrink: with grammar.xml as the only file, the sides no longer differ in the same way on %s; "+
			"one may vary, or have a grammar of its own", s.word)
	}
	if err != nil {
		return err
	}
	s.patience = cmp.Or(s.comparer.Patience, max(10*time.Second, 5*time.Since(started)))
	if err := s.cut(); err != nil {
		return err
	}
	if err := s.keepLastSureCase(); err != nil {
		return err
	}
	best := s.cases[len(s.cases)-1]
	best.HasRules, err = record.Trace(s.ctx, s.comparer.Reference, s.subjectOf(best), &best.Draft)
	return cmp.Or(s.save(best), err)
}

func (s *shrinking) cut() error {
	isLikely := func(id string) bool { return slices.Contains(s.likely, id) }
	for _, test := range []Test{s.test, s.testOtherWords} { // the second can cut the word's own morphemes
		if err := New(s.subject.Document, test).Morphemes(isLikely); err != nil {
			return err
		}
	}
	if _, err := s.testOtherWords(s.subject.Document); err != nil {
		return err
	}
	for before := ""; before != s.subject.Morpher; {
		before = s.subject.Morpher
		if err := New(s.subject.Document, s.test).Everything([]string{s.word, s.neighbour}); err != nil {
			return err
		}
		if err := s.cutSettings(); err != nil {
			return err
		}
	}
	if len(s.cases[len(s.cases)-1].Words) == 1 {
		return s.findNeighbour()
	}
	return nil
}

func (s *shrinking) cutSettings() error {
	var settings map[string]any
	if err := json.Unmarshal([]byte(s.subject.Morpher), &settings); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		fewer, before := maps.Clone(settings), s.subject
		delete(fewer, name)
		text, _ := json.Marshal(fewer, json.Deterministic(true))
		s.subject = before.With(before.Document)
		s.subject.Morpher = string(text) + "\n"
		if holds, err := s.test(s.subject.Document); holds {
			settings = fewer
		} else if s.subject = before; err != nil {
			return err
		}
	}
	return nil
}

// askOnce gives the words one outcome on each side, up to a side's first failure.
func (s *shrinking) askOnce(document *hcxml.Document, words []string) (*compare.Pair, error) {
	p := s.comparer.NewPair(s.subject.With(document), words)
	p.Reference.Patience, p.Adapter.Patience = time.Nanosecond, time.Nanosecond
	if s.patience > 0 {
		p.Reference.Limit = s.patience
		if s.failure.isHang || p.Adapter.Limit == 0 || p.Adapter.Limit > 10*s.patience {
			p.Adapter.Limit = s.patience
		}
	}
	return p, p.AskBoth(s.ctx, p.Words, p.Words, false)
}

func (s *shrinking) subjectOf(found *Case) *compare.Subject {
	subject := s.subject.With(found.Grammar)
	subject.Morpher = found.Morpher
	return subject
}
