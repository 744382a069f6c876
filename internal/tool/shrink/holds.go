package shrink

import (
	"cmp"
	"slices"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/generate"
	"morphshim/internal/tool/suite"
	"morphshim/internal/tool/verdict"
)

// This file says whether a smaller grammar still shows the difference that is being shrunk.

// failure tells the ways apart in which the adapter can give no answer. It is the zero value for an answer.
type failure struct {
	isHang bool
	how    string
}

func failureOf(p *compare.Pair, word string) failure {
	switch ending := cmp.Or(p.Adapter.Refusal, p.Adapter.Of[word].First().Failure); {
	case ending == nil:
		return failure{}
	case ending.IsTimeout():
		return failure{isHang: true}
	default:
		return failure{how: ending.Message}
	}
}

// fitsACase leaves out a word on which a side varies, or on which the reference hangs.
func fitsACase(p *compare.Pair, f compare.Finding) bool {
	if f.Ruling.SoFar != verdict.Different {
		return false
	}
	if f.Reason == verdict.Refused {
		return p.Reference.Refusal == nil && simplestAnswered(p) != ""
	}
	reference, tested := p.Reference.Of[f.Word], p.Adapter.Of[f.Word]
	if len(reference) != 1 || len(tested) != 1 {
		return false
	}
	return reference[0].Kind == adapter.Answered || reference[0].Kind == adapter.Crashed && tested[0].Kind == adapter.Answered
}

// simplestAnswered is the word for a case that shows only that the adapter cannot run the grammar.
func simplestAnswered(p *compare.Pair) string {
	answered := slices.DeleteFunc(slices.Clone(p.Words), func(word string) bool { return p.Reference.Of[word].First().Status != contract.OK })
	if len(answered) == 0 {
		return ""
	}
	return slices.MinFunc(answered, compare.ByLength)
}

// alike lists a pair's findings that are like the one being shrunk.
func (s *shrinking) alike(p *compare.Pair) []compare.Finding {
	return slices.DeleteFunc(p.Findings(), func(f compare.Finding) bool {
		return !fitsACase(p, f) || f.Symptom() != s.finding.Symptom() || failureOf(p, f.Word) != s.failure
	})
}

// differs looks for the same difference on the same word.
func (s *shrinking) differs(p *compare.Pair) (compare.Finding, bool) {
	isPartOf := func(part, whole []string) bool {
		return !slices.ContainsFunc(part, func(entry string) bool { return !slices.Contains(whole, entry) })
	}
	for _, f := range s.alike(p) {
		switch {
		case f.Reason == verdict.Refused:
			return f, p.Reference.Of[s.word].First().Status == contract.OK
		case f.Word != s.word:
		case s.failure != failure{}:
			return f, true
		default:
			return f, isPartOf(f.Missing, s.finding.Missing) && isPartOf(f.Extra, s.finding.Extra)
		}
	}
	return compare.Finding{}, false
}

// test holds if the sides still differ on the word in the same way. It then keeps the grammar, and saves the case.
func (s *shrinking) test(document *hcxml.Document) (bool, error) {
	words := []string{s.word}
	if s.neighbour != "" {
		words = []string{s.neighbour, s.word} // first, as the word may end the run
	}
	p, err := s.askOnce(document, words)
	f, holds := s.differs(p)
	// A cut can leave a grammar on which an engine varies. A failure is too costly to ask for twice.
	if err == nil && holds && s.failure == (failure{}) {
		err = p.AskWithin(s.ctx, verdict.Twice, []string{s.word})
		f, holds = s.differs(p)
	}
	if err != nil || !holds {
		return false, err
	}
	expected := p.Reference.Of[s.word].First()
	found := &Case{Draft: suite.Draft{Grammar: document, Morpher: s.subject.Morpher, ExpectCrash: expected.Kind == adapter.Crashed}}
	found.Words = []suite.DraftWord{{Row: expected.Row, Note: s.noteOf(f)}}
	if p.Agrees(s.neighbour) && !found.ExpectCrash {
		found.Words = append(found.Words, suite.DraftWord{Row: p.Reference.Of[s.neighbour].First().Row, Note: "A neighbour of " + s.word + ", on which both engines agree."})
	}
	s.subject, s.likely, s.cases = s.subject.With(document), f.Involved(), append(s.cases, found)
	return true, s.save(found)
}

func (s *shrinking) noteOf(f compare.Finding) string {
	switch {
	case s.failure.isHang:
		return "Another engine does not finish here."
	case f.Reason == verdict.Refused:
		return "Another engine cannot run this grammar."
	}
	return "Another engine differs here. It gives: " + f.Answer
}

// askOtherWords asks the word, and others that a small grammar may have.
func (s *shrinking) askOtherWords(document *hcxml.Document) (*compare.Pair, error) {
	const wordsTried = 40
	words := []string{s.word}
	if grammar, err := document.Grammar(); err == nil {
		words = append(words, generate.New(grammar, s.comparer.Seed).Guess(wordsTried)...)
	}
	if doubled := s.word + s.word; len(words) < wordsTried/4 && contract.CheckWord([]byte(doubled)) == nil {
		words = append(words, doubled) // a neighbour, even where the grammar has no other word
	}
	slices.SortStableFunc(words, compare.ByLength)
	return s.askOnce(document, words)
}

// testOtherWords is test for the simplest word that differs in the same way. It also chooses that word's neighbour.
func (s *shrinking) testOtherWords(document *hcxml.Document) (bool, error) {
	p, err := s.askOtherWords(document)
	alike := s.alike(p)
	if err != nil || len(alike) == 0 {
		return false, err
	}
	finding, word, neighbour := s.finding, s.word, s.neighbour
	s.finding = slices.MinFunc(alike, compare.BySimplicity)
	s.word = cmp.Or(s.finding.Word, simplestAnswered(p))
	s.neighbour = neighbourOf(p, s.word)
	holds, err := s.test(document)
	if !holds {
		s.finding, s.word, s.neighbour = finding, word, neighbour
	}
	return holds, err
}

func (s *shrinking) findNeighbour() error {
	p, err := s.askOtherWords(s.subject.Document)
	if s.neighbour = neighbourOf(p, s.word); err == nil && s.neighbour != "" {
		_, err = s.test(s.subject.Document)
	}
	return err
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

// isSure confirms the difference, and the reference's answers. It drops a neighbour on which a side varies.
func (s *shrinking) isSure(found *Case) (bool, error) {
	var words []string
	for _, word := range slices.Backward(found.Words) {
		words = append(words, word.Word)
	}
	p, word := s.comparer.NewPair(s.subjectOf(found), words), found.Words[0]
	alone := verdict.Judge{Budget: verdict.Full, ExpectsCrash: found.ExpectCrash}
	rule := func(asked string) verdict.Ruling {
		r := alone.Alone(p.Reference.Of[asked])
		if asked == word.Word {
			both := p.Rule(asked)
			r.AskReference, r.AskAdapter = r.AskReference || both.AskReference, both.AskAdapter
		}
		return r
	}
	isLost := func() bool {
		isOnWord := func(f compare.Finding) bool { return f.Word == word.Word || f.Reason == verdict.Refused }
		expected := p.Reference.Of[word.Word]
		return !slices.ContainsFunc(s.alike(p), isOnWord) || len(expected) != 1 || !expected[0].Row.Equals(word.Row)
	}
	if err := p.AskBoth(s.ctx, words, words, false); err != nil {
		return false, err
	}
	if err := p.Repeat(s.ctx, words, rule, isLost); err != nil || isLost() {
		return false, err
	}
	if len(found.Words) > 1 && !p.Agrees(found.Words[1].Word) {
		found.Words = found.Words[:1]
	}
	return true, nil
}
