package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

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

// canShrink leaves out a timeout, which would differ from run to run.
func canShrink(f Finding, reference, adapter Answer) bool {
	isDifference := slices.Contains([]string{contract.OtherAnalyses, contract.OtherShape, contract.OtherStatus}, f.Kind)
	return isDifference || f.Kind == OneSided && (reference.IsCrash || adapter.IsCrash)
}

// bySimplicity prefers the finding that involves the fewest morphemes.
func bySimplicity(a, b Finding) int {
	return cmp.Or(cmp.Compare(len(a.involved()), len(b.involved())), byLength(a.Word, b.Word))
}

// Shrink cuts down the grammar of the simplest difference, and writes it as a case. The folder always has
// the best case so far, so there may be one even after an error.
func (c *Comparer) Shrink(ctx context.Context, results []*Result, dir string) (Shrunk, error) {
	var chosen *Result
	s := &shrinking{Comparer: *c, ctx: ctx, dir: dir}
	for _, r := range results {
		for _, f := range r.findings {
			if canShrink(f, r.reference[f.Word], r.adapter[f.Word]) && (chosen == nil || bySimplicity(f, s.finding) < 0) {
				chosen, s.finding = r, f
			}
		}
	}
	if chosen == nil {
		return Shrunk{}, ErrNothingToShrink
	}
	s.Reference.Terminal, s.Adapter.Terminal = nil, nil
	if err := s.checkBothReadXML(chosen); err != nil {
		return Shrunk{}, err
	}
	s.subject = chosen.with(chosen.Document)
	s.neighbour = neighbourOf(s.finding.Word, chosen.reference, chosen.adapter)
	err := s.run()
	return s.written, err
}

type shrinking struct {
	Comparer
	ctx       context.Context
	dir       string
	subject   *Subject // the smallest so far
	finding   Finding
	neighbour string
	likely    []string // the morphemes in the word's analyses
	draft     suite.Draft
	written   Shrunk
}

// checkBothReadXML renames the morphemes in grammar.xml, and sees whether each side's answers follow.
func (s *shrinking) checkBothReadXML(r *Result) error {
	const prefix = "renamed-"
	renamed := *r.Subject
	var err error
	if renamed.Document, err = r.Document.WithPrefixedIDs(prefix); err != nil {
		return err
	}
	for i, side := range []Side{s.Reference, s.Adapter} {
		known := []Answers{r.reference, r.adapter}[i]
		parsed := slices.DeleteFunc(slices.Clone(r.Asked), func(word string) bool { return !known[word].isParse() })
		if len(parsed) == 0 {
			continue
		}
		word := slices.MinFunc(parsed, byLength)
		answers, err := side.Ask(s.ctx, &renamed, []string{word})
		if s.ctx.Err() != nil {
			return err
		}
		if !strings.Contains(answers[word].Signature, prefix) {
			return fmt.Errorf("cannot shrink: the %s's answers do not follow the MorphemeIds of grammar.xml. Either it has a grammar of its own, "+
				"which cutting grammar.xml down would not change, or its template has --ids, which compare does not need", side.Name)
		}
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
	s.Reference.Limit = max(10*time.Second, 5*time.Since(started))
	s.Adapter.Limit = s.Reference.Limit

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
	s.written.HasRules = s.Reference.trace(s.ctx, s.subject, &s.draft)
	return cmp.Or(writeCase(s.draft, s.dir), context.Cause(s.ctx))
}

// askBoth runs the sides at once, as times do not matter here. It is false if one cannot run the grammar.
func (s *shrinking) askBoth(subject *Subject, words []string) (reference, adapter Answers, loads bool, err error) {
	var referenceErr, adapterErr error
	var both sync.WaitGroup
	both.Go(func() { reference, referenceErr = s.Reference.Ask(s.ctx, subject, words) })
	adapter, adapterErr = s.Adapter.Ask(s.ctx, subject, words)
	both.Wait()
	return reference, adapter, referenceErr == nil && adapterErr == nil, cmp.Or(fatal(referenceErr), fatal(adapterErr))
}

// test holds if the sides still differ on the word in the same way. It then keeps the grammar, and writes the case.
func (s *shrinking) test(document *hcxml.Document) (bool, error) {
	subject, word := s.subject.with(document), s.finding.Word
	words := []string{word}
	if s.neighbour != "" {
		words = []string{s.neighbour, word} // first, as the word may end the run
	}
	reference, adapter, loads, err := s.askBoth(subject, words)
	if !loads || reference[word].equals(adapter[word]) {
		return false, err
	}
	f := differenceOf(reference[word], adapter[word])
	isPartOf := func(part, whole []string) bool {
		return !slices.ContainsFunc(part, func(entry string) bool { return !slices.Contains(whole, entry) })
	}
	if f.what() != s.finding.what() || !canShrink(f, reference[word], adapter[word]) || !isPartOf(f.Missing, s.finding.Missing) || !isPartOf(f.Extra, s.finding.Extra) {
		return false, nil
	}
	s.subject, s.likely = subject, f.involved()
	s.draft = suite.Draft{Grammar: document, Morpher: subject.Morpher, ExpectCrash: reference[word].IsCrash}
	s.draft.Words = []suite.DraftWord{{Row: reference[word].Row, Note: "Another engine differs here. It gives: " + f.Answer}}
	s.written = Shrunk{Word: word, Morphemes: len(document.Morphemes())}
	if near := reference[s.neighbour]; near.Word != "" && near.Failure == "" && near.equals(adapter[s.neighbour]) && !s.draft.ExpectCrash {
		s.draft.Words = append(s.draft.Words, suite.DraftWord{Row: near.Row, Note: "A neighbour of " + word + ", on which both engines agree."})
		s.written.Neighbour = s.neighbour
	}
	return true, writeCase(s.draft, s.dir)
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
	words = distinct(append(words, generate.New(xml, s.Seed).Guess(wordsTried)...))
	reference, adapter, loads, err := s.askBoth(s.subject.with(document), words)
	if !loads {
		return false, err
	}
	var alike []Finding
	for _, word := range words {
		if !reference[word].equals(adapter[word]) {
			if f := differenceOf(reference[word], adapter[word]); f.what() == old.what() && canShrink(f, reference[word], adapter[word]) {
				alike = append(alike, f)
			}
		}
	}
	if len(alike) == 0 {
		return false, nil
	}
	s.finding = slices.MinFunc(alike, bySimplicity)
	s.neighbour = neighbourOf(s.finding.Word, reference, adapter)
	holds, err := s.test(document)
	if !holds {
		s.finding, s.neighbour = old, oldNeighbour
	}
	return holds, err
}
