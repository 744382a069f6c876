package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"morphshim/internal/adapter"
	"morphshim/internal/contract"
	"morphshim/internal/generate"
	"morphshim/internal/hcxml"
	"morphshim/internal/shrink"
	"morphshim/internal/suite"
)

// Shrunk is a case that shows one difference. Its first word is the one that differs.
type Shrunk struct {
	suite.Draft
	HasRules bool
}

// Describe is for the line that says where the case is.
func (s *Shrunk) Describe() string {
	return fmt.Sprintf("word: %s; morphemes: %d", s.Words[0].Word, len(s.Grammar.Morphemes()))
}

// ErrNothingToShrink is for results without a stable difference.
var ErrNothingToShrink = errors.New("there is nothing to shrink: no word has a stable difference in its answer")

// canShrink leaves out what a case cannot hold: a word on which a side varies, or on which the reference hangs.
func (p *pair) canShrink(f Finding) bool {
	if f.Kind == Refused {
		return f.Verdict == Fails && p.reference.Refusal == nil && p.simplestAnswered() != ""
	}
	reference, tested := p.reference.Of[f.Word].Distinct(), p.tested.Of[f.Word].Distinct()
	if f.Verdict != Fails || len(reference) != 1 || len(tested) != 1 {
		return false
	}
	return reference[0].Kind == adapter.Answered || reference[0].Kind == adapter.Crashed && tested[0].Kind == adapter.Answered
}

// simplestAnswered is the word for a case that shows only that the adapter cannot run the grammar.
func (p *pair) simplestAnswered() string {
	answered := slices.DeleteFunc(slices.Clone(p.asked), func(word string) bool { return p.reference.Of[word].First().Status != contract.OK })
	if len(answered) == 0 {
		return ""
	}
	return slices.MinFunc(answered, byLength)
}

// bySimplicity prefers the finding that involves the fewest morphemes.
func bySimplicity(a, b Finding) int {
	return cmp.Or(cmp.Compare(len(a.involved()), len(b.involved())), byLength(a.Word, b.Word))
}

// Shrink cuts down the grammar and the settings of the simplest difference. It calls save with each better case, and
// returns the best one even after an error. That is nil if there is none.
func (c *Comparer) Shrink(ctx context.Context, results []*Result, save func(*Shrunk) error) (*Shrunk, error) {
	var chosen *Result
	s := &shrinking{ctx: ctx, comparer: c, original: c, save: save}
	for _, r := range results {
		for _, f := range r.Findings {
			if r.pair.canShrink(f) && (chosen == nil || bySimplicity(f, s.finding) < 0) {
				chosen, s.finding = r, f
			}
		}
	}
	if chosen == nil {
		return nil, ErrNothingToShrink
	}
	p := chosen.pair
	if chosen.Dir != "" { // where an engine could find a grammar of its own
		if err := cmp.Or(s.checkReadsXML(c.Reference, chosen, p.reference), s.checkReadsXML(c.Adapter, chosen, p.tested)); err != nil {
			return nil, err
		}
	}
	s.subject, s.word = chosen.with(chosen.Document), cmp.Or(s.finding.Word, p.simplestAnswered())
	s.neighbour, s.failure = p.neighbourOf(s.word), p.failureOf(s.word)
	err := s.run()
	if len(s.cases) == 0 {
		return nil, err
	}
	return s.cases[len(s.cases)-1], err
}

type shrinking struct {
	ctx                context.Context
	comparer, original *Comparer // the first has shorter time limits
	save               func(*Shrunk) error

	subject         *Subject // the smallest so far
	finding         Finding
	failure         string // how the adapter fails, if it does
	word, neighbour string
	likely          []string  // the morphemes in the word's analyses
	cases           []*Shrunk // each smaller than the one before
}

const hangs = "hangs"

// failureOf tells the ways apart in which the adapter can give no answer.
func (p *pair) failureOf(word string) string {
	switch refusal, first := p.tested.Refusal, p.tested.Of[word].First(); {
	case refusal != nil && refusal.Kind == adapter.TimedOut, first.Kind == adapter.Hung:
		return hangs
	case refusal != nil:
		return refusal.Kind
	default:
		return first.Failure
	}
}

func (s *shrinking) checkReadsXML(side *Side, r *Result, known *adapter.History) error {
	if reads, err := side.readsXML(s.ctx, r, known); err != nil || reads {
		return err
	}
	return fmt.Errorf("cannot shrink: the %s's answers do not follow the MorphemeIds of grammar.xml. Either it has a grammar of its own, "+
		"which cutting grammar.xml down would not change, or its template has --ids, which compare does not need", side.Name)
}

func (s *shrinking) run() error {
	started := time.Now()
	holds, err := s.test(s.subject.Document)
	for try := 1; try < fewTries && err == nil && !holds; try++ { // a fault may be a race that the adapter now and then wins
		holds, err = s.test(s.subject.Document)
	}
	if err == nil && !holds {
		err = fmt.Errorf("cannot shrink: with grammar.xml as the only file, the sides no longer differ in the same way on %s; "+
			"one may vary, or have a grammar of its own", s.word)
	}
	if err != nil {
		return err
	}
	// A cut can leave a grammar on which an engine never ends.
	c := *s.comparer
	if c.patience == 0 {
		c.patience = max(10*time.Second, 5*time.Since(started))
	}
	c.Reference = c.Reference.withLimit(c.patience)
	if s.failure == hangs || c.Adapter.Limit == 0 || c.Adapter.Limit > 10*c.patience {
		c.Adapter = c.Adapter.withLimit(c.patience)
	}
	s.comparer = &c
	if err := s.cut(); err != nil {
		return err
	}
	if err := s.keepLastSureCase(); err != nil {
		return err
	}
	best := s.cases[len(s.cases)-1]
	best.HasRules, err = s.original.Reference.trace(s.ctx, s.subjectOf(best), &best.Draft)
	return cmp.Or(s.save(best), err)
}

func (s *shrinking) cut() error {
	isLikely := func(id string) bool { return slices.Contains(s.likely, id) }
	for _, test := range []shrink.Test{s.test, s.testOtherWords} { // the second can cut the word's own morphemes
		if err := shrink.New(s.subject.Document, test).Morphemes(isLikely); err != nil {
			return err
		}
	}
	if _, err := s.testOtherWords(s.subject.Document); err != nil {
		return err
	}
	for before := ""; before != s.subject.Morpher; {
		before = s.subject.Morpher
		if err := shrink.New(s.subject.Document, s.test).Everything([]string{s.word, s.neighbour}); err != nil {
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
		s.subject = before.with(before.Document)
		s.subject.Morpher = string(text) + "\n"
		if holds, err := s.test(s.subject.Document); holds {
			settings = fewer
		} else if s.subject = before; err != nil {
			return err
		}
	}
	return nil
}

// findings are those of a pair that are like the one being shrunk.
func (s *shrinking) findings(p *pair) []Finding {
	return slices.DeleteFunc(p.findings(), func(f Finding) bool {
		return !p.canShrink(f) || f.what() != s.finding.what() || p.failureOf(f.Word) != s.failure
	})
}

// differs looks for the same difference on the same word.
func (s *shrinking) differs(p *pair, word string) (Finding, bool) {
	isPartOf := func(part, whole []string) bool {
		return !slices.ContainsFunc(part, func(entry string) bool { return !slices.Contains(whole, entry) })
	}
	for _, f := range s.findings(p) {
		isOfGrammar := f.Kind == Refused && p.reference.Of[word].First().Status == contract.OK
		if isOfGrammar || f.Word == word && (s.failure != "" || isPartOf(f.Missing, s.finding.Missing) && isPartOf(f.Extra, s.finding.Extra)) {
			return f, true
		}
	}
	return Finding{}, false
}

// test holds if the sides still differ on the word in the same way. It then keeps the grammar, and saves the case.
func (s *shrinking) test(document *hcxml.Document) (bool, error) {
	words := []string{s.word}
	if s.neighbour != "" {
		words = []string{s.neighbour, s.word} // first, as the word may end the run
	}
	p := s.comparer.newPair(s.subject.with(document), words)
	// A cut can also leave a grammar on which an engine varies. A failure is too costly to ask for twice.
	tries := 2
	if s.failure != "" {
		tries = 1
	}
	var f Finding
	for range tries {
		if err := p.askBoth(s.ctx, p.asked, p.asked, false); err != nil {
			return false, err
		}
		var holds bool
		if f, holds = s.differs(p, s.word); !holds {
			return false, nil
		}
	}
	expected := p.reference.Of[s.word].First()
	found := &Shrunk{Draft: suite.Draft{Grammar: document, Morpher: p.subject.Morpher, ExpectCrash: expected.Kind == adapter.Crashed}}
	found.Words = []suite.DraftWord{{Row: expected.Row, Note: noteOf(f, s.failure)}}
	if p.agrees(s.neighbour) && !found.ExpectCrash {
		found.Words = append(found.Words, suite.DraftWord{Row: p.reference.Of[s.neighbour].First().Row, Note: "A neighbour of " + s.word + ", on which both engines agree."})
	}
	s.subject, s.likely, s.cases = p.subject, f.involved(), append(s.cases, found)
	return true, s.save(found)
}

func noteOf(f Finding, failure string) string {
	switch {
	case failure == hangs:
		return "Another engine does not finish here."
	case f.Kind == Refused:
		return "Another engine cannot run this grammar."
	}
	return "Another engine differs here. It gives: " + f.Answer
}

// askOtherWords asks the word, and others that a small grammar may have.
func (s *shrinking) askOtherWords(document *hcxml.Document) (*pair, error) {
	const wordsTried = 40
	words := []string{s.word}
	if grammar, err := document.Grammar(); err == nil {
		words = append(words, generate.New(grammar, s.comparer.Seed).Guess(wordsTried)...)
	}
	if doubled := s.word + s.word; len(words) < wordsTried/4 && contract.CheckWord([]byte(doubled)) == nil {
		words = append(words, doubled) // a neighbour, even where the grammar has no other word
	}
	slices.SortStableFunc(words, byLength)
	p := s.comparer.newPair(s.subject.with(document), words)
	return p, p.askBoth(s.ctx, p.asked, p.asked, false)
}

// testOtherWords is test for the simplest word that differs in the same way. It also chooses that word's neighbour.
func (s *shrinking) testOtherWords(document *hcxml.Document) (bool, error) {
	p, err := s.askOtherWords(document)
	alike := s.findings(p)
	if err != nil || len(alike) == 0 {
		return false, err
	}
	finding, word, neighbour := s.finding, s.word, s.neighbour
	s.finding = slices.MinFunc(alike, bySimplicity)
	s.word = cmp.Or(s.finding.Word, p.simplestAnswered())
	s.neighbour = p.neighbourOf(s.word)
	holds, err := s.test(document)
	if !holds {
		s.finding, s.word, s.neighbour = finding, word, neighbour
	}
	return holds, err
}

func (s *shrinking) findNeighbour() error {
	p, err := s.askOtherWords(s.subject.Document)
	if s.neighbour = p.neighbourOf(s.word); err == nil && s.neighbour != "" {
		_, err = s.test(s.subject.Document)
	}
	return err
}

func (s *shrinking) subjectOf(found *Shrunk) *Subject {
	subject := s.subject.with(found.Grammar)
	subject.Morpher = found.Morpher
	return subject
}

// keepLastSureCase goes back to larger cases for as long as the smallest does not hold on every try.
// The first case is the finding itself, which is confirmed.
func (s *shrinking) keepLastSureCase() error {
	for back := 1; len(s.cases) > 1; back *= 2 {
		if isSure, err := s.isSure(s.cases[len(s.cases)-1]); isSure || err != nil {
			return err
		}
		s.cases = s.cases[:max(1, len(s.cases)-back)]
	}
	return nil
}

// isSure drops a neighbour on which the reference varies.
func (s *shrinking) isSure(found *Shrunk) (bool, error) {
	var words []string
	for _, word := range slices.Backward(found.Words) {
		words = append(words, word.Word)
	}
	p := s.original.newPair(s.subjectOf(found), words)
	for try := 1; try <= steadyTries; try++ {
		forTested := words
		if s.failure != "" && try > confirmedHang {
			forTested = nil
		}
		if err := p.askBoth(s.ctx, words, forTested, isColdTry(try)); err != nil {
			return false, err
		}
		isOnWord := func(f Finding) bool { return f.Word == found.Words[0].Word || f.Kind == Refused }
		if !slices.ContainsFunc(s.findings(p), isOnWord) || !p.reference.Of[found.Words[0].Word].First().Row.Equals(found.Words[0].Row) {
			return false, nil
		}
	}
	if len(found.Words) > 1 && !p.agrees(found.Words[1].Word) {
		found.Words = found.Words[:1]
	}
	return true, nil
}
