package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"morphshim/internal/adapter"
	"morphshim/internal/contract"
	"morphshim/internal/generate"
	"morphshim/internal/hcxml"
	"morphshim/internal/shrink"
	"morphshim/internal/suite"
)

// Shrunk describes the case that Shrink has written.
type Shrunk struct {
	Word, Neighbour string
	Morphemes       int
	HasRules        bool
}

// ErrNothingToShrink is for results without a stable difference in some word's answer.
var ErrNothingToShrink = errors.New("there is nothing to shrink: no word has a stable difference in its answer")

// canShrink leaves out what a case cannot hold: a timeout, and a word on which a side varies.
func (p *pair) canShrink(f Finding) bool {
	reference, tested := p.reference.Of[f.Word].Distinct(), p.tested.Of[f.Word].Distinct()
	isSteady := func(outcomes adapter.Outcomes) bool {
		return len(outcomes) == 1 && (outcomes[0].Kind == adapter.Answered || outcomes[0].Kind == adapter.Crashed)
	}
	return f.Verdict == Fails && isSteady(reference) && isSteady(tested)
}

// bySimplicity prefers the finding that involves the fewest morphemes.
func bySimplicity(a, b Finding) int {
	return cmp.Or(cmp.Compare(len(a.involved()), len(b.involved())), byLength(a.Word, b.Word))
}

// Shrink cuts down the grammar of the simplest difference, and writes it as a case. The folder always has
// the best case so far, so there may be one even after an error.
func (c *Comparer) Shrink(ctx context.Context, results []*Result, dir string) (Shrunk, error) {
	var chosen *Result
	s := &shrinking{ctx: ctx, dir: dir, comparer: c}
	for _, r := range results {
		for _, f := range r.Findings {
			if r.pair.canShrink(f) && (chosen == nil || bySimplicity(f, s.finding) < 0) {
				chosen, s.finding = r, f
			}
		}
	}
	if chosen == nil {
		return Shrunk{}, ErrNothingToShrink
	}
	if err := cmp.Or(s.checkReadsXML(c.Reference, chosen, chosen.pair.reference), s.checkReadsXML(c.Adapter, chosen, chosen.pair.tested)); err != nil {
		return Shrunk{}, err
	}
	s.subject = chosen.with(chosen.Document)
	s.neighbour = chosen.pair.neighbourOf(s.finding.Word)
	err := s.run()
	return s.written, err
}

type shrinking struct {
	ctx       context.Context
	comparer  *Comparer
	dir       string
	subject   *Subject // the smallest so far
	finding   Finding
	neighbour string
	likely    []string // the morphemes in the word's analyses
	draft     suite.Draft
	written   Shrunk
}

// checkReadsXML renames the morphemes in grammar.xml, and sees whether the side's answers follow.
func (s *shrinking) checkReadsXML(side *Side, r *Result, known *adapter.History) (err error) {
	const prefix = "renamed-"
	renamed := *r.Subject
	if renamed.Document, err = r.Document.WithPrefixedIDs(prefix); err != nil {
		return err
	}
	parsed := slices.DeleteFunc(slices.Clone(r.pair.asked), func(word string) bool { return !known.Of[word].First().Parses() })
	if len(parsed) == 0 {
		return nil
	}
	word, history := slices.MinFunc(parsed, byLength), adapter.NewHistory()
	if err := side.ask(s.ctx, history, &renamed, []string{word}, false); err != nil {
		return err
	}
	if !strings.Contains(history.Of[word].First().Signature, prefix) {
		return fmt.Errorf("cannot shrink: the %s's answers do not follow the MorphemeIds of grammar.xml. Either it has a grammar of its own, "+
			"which cutting grammar.xml down would not change, or its template has --ids, which compare does not need", side.Name)
	}
	return nil
}

func (s *shrinking) run() error {
	started := time.Now()
	holds, err := s.test(s.subject.Document)
	if err == nil && !holds {
		err = fmt.Errorf("cannot shrink: with grammar.xml as the only file, the sides no longer differ in the same way on %s; "+
			"one may have a grammar of its own", s.finding.Word)
	}
	if err != nil {
		return err
	}
	// A cut can leave a grammar on which an engine never ends.
	limit := max(10*time.Second, 5*time.Since(started))
	s.comparer = &Comparer{Reference: s.comparer.Reference.withLimit(limit), Adapter: s.comparer.Adapter.withLimit(limit), Seed: s.comparer.Seed}

	isLikely := func(id string) bool { return slices.Contains(s.likely, id) }
	for _, test := range []shrink.Test{s.test, s.testOtherWords} { // the second can cut the word's own morphemes
		if err := shrink.New(s.subject.Document, test).Morphemes(isLikely); err != nil {
			return err
		}
	}
	if _, err := s.testOtherWords(s.subject.Document); err != nil {
		return err
	}
	if err := shrink.New(s.subject.Document, s.test).Everything([]string{s.finding.Word, s.neighbour}); err != nil {
		return err
	}
	if s.written.Neighbour == "" {
		if _, err := s.testOtherWords(s.subject.Document); err != nil {
			return err
		}
	}
	s.written.HasRules, err = s.comparer.Reference.trace(s.ctx, s.subject, &s.draft)
	return cmp.Or(replaceCase(s.draft, s.dir), err)
}

// try asks both sides once. It is nil if one cannot run the grammar.
func (s *shrinking) try(document *hcxml.Document, words []string) (*pair, error) {
	p := s.comparer.newPair(s.subject.with(document), words)
	if err := p.askBoth(s.ctx, p.asked, p.asked, false); err != nil || p.reference.Refusal != nil || p.tested.Refusal != nil {
		return nil, err
	}
	return p, nil
}

// test holds if the sides still differ on the word in the same way. It then keeps the grammar, and writes the case.
func (s *shrinking) test(document *hcxml.Document) (bool, error) {
	word := s.finding.Word
	words := []string{word}
	if s.neighbour != "" {
		words = []string{s.neighbour, word} // first, as the word may end the run
	}
	p, err := s.try(document, words)
	if p == nil {
		return false, err
	}
	f := p.judge(word)
	isPartOf := func(part, whole []string) bool {
		return !slices.ContainsFunc(part, func(entry string) bool { return !slices.Contains(whole, entry) })
	}
	if !p.canShrink(f) || f.what() != s.finding.what() || !isPartOf(f.Missing, s.finding.Missing) || !isPartOf(f.Extra, s.finding.Extra) {
		return false, nil
	}
	expected := p.reference.Of[word].First()
	s.subject, s.likely = p.subject, f.involved()
	s.draft = suite.Draft{Grammar: document, Morpher: p.subject.Morpher, ExpectCrash: expected.Kind == adapter.Crashed}
	s.draft.Words = []suite.DraftWord{{Row: expected.Row, Note: "Another engine differs here. It gives: " + f.Answer}}
	s.written = Shrunk{Word: word, Morphemes: len(document.Morphemes())}
	if p.agrees(s.neighbour) && !s.draft.ExpectCrash {
		s.draft.Words = append(s.draft.Words, suite.DraftWord{Row: p.reference.Of[s.neighbour].First().Row, Note: "A neighbour of " + word + ", on which both engines agree."})
		s.written.Neighbour = s.neighbour
	}
	return true, replaceCase(s.draft, s.dir)
}

// testOtherWords is test for the simplest word of a small grammar that differs in the same way. It also
// chooses that word's neighbour.
func (s *shrinking) testOtherWords(document *hcxml.Document) (bool, error) {
	xml, err := document.Grammar()
	if err != nil {
		return false, nil
	}
	const wordsTried = 40
	old, oldNeighbour := s.finding, s.neighbour
	words := []string{old.Word}
	if doubled := old.Word + old.Word; contract.CheckWord([]byte(doubled)) == nil {
		words = append(words, doubled) // a neighbour, even where the grammar has no other word
	}
	p, err := s.try(document, append(words, generate.New(xml, s.comparer.Seed).Guess(wordsTried)...))
	if p == nil {
		return false, err
	}
	alike := slices.DeleteFunc(p.findings(), func(f Finding) bool { return !p.canShrink(f) || f.what() != old.what() })
	if len(alike) == 0 {
		return false, nil
	}
	s.finding = slices.MinFunc(alike, bySimplicity)
	s.neighbour = p.neighbourOf(s.finding.Word)
	holds, err := s.test(document)
	if !holds {
		s.finding, s.neighbour = old, oldNeighbour
	}
	return holds, err
}
