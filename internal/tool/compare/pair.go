package compare

import (
	"cmp"
	"context"
	"sync"

	"morphshim/internal/contract"
	"morphshim/internal/tool/verdict"
)

// Pair is the two sides on one subject. It hands the judge what they have done, and decides nothing itself.
type Pair struct {
	Reference, Adapter *Party
	Words              []string // each once
	Judge              verdict.Judge

	subject *Subject
	listed  map[string]bool // the words that are not generated
	lists   int             // how often the reference has been asked all the words
}

// NewPair has asked nothing yet.
func (c *Comparer) NewPair(subject *Subject, words []string) *Pair {
	p := &Pair{
		Reference: c.Reference.On(subject), Adapter: c.Adapter.On(cmp.Or(subject.Edited, subject)), Words: contract.Distinct(words),
		Judge:   verdict.Judge{Budget: verdict.Full, IsRandom: subject.IsRandom, ExpectsCrash: subject.ExpectCrash},
		subject: subject, listed: map[string]bool{}, lists: 1,
	}
	if !subject.IsRandom {
		for _, word := range words {
			p.listed[word] = true
		}
	}
	return p
}

// AskBoth runs the sides at once.
func (p *Pair) AskBoth(ctx context.Context, forReference, forAdapter []string, isCold bool) error {
	var referenceErr error
	var running sync.WaitGroup
	running.Go(func() { referenceErr = p.Reference.Ask(ctx, forReference, isCold) })
	adapterErr := p.Adapter.Ask(ctx, forAdapter, isCold)
	running.Wait()
	return cmp.Or(referenceErr, adapterErr)
}

// Rule is the ruling on a word as things stand.
func (p *Pair) Rule(word string) verdict.Ruling {
	judge := p.Judge
	judge.ReferenceVaries = p.Reference.Varies
	judge.ExpectsCrash = judge.ExpectsCrash && word == p.Words[0] // such a case has one word of its own
	return judge.Word(verdict.Word{Reference: p.Reference.Of[word], Adapter: p.Adapter.Of[word], IsGenerated: !p.listed[word]})
}

func (p *Pair) ruleGrammar() []verdict.Ruling {
	return p.Judge.Grammar(p.Reference.History, p.Adapter.History, p.lists)
}

// Agrees reports whether both sides have always given the word one and the same row.
func (p *Pair) Agrees(word string) bool { return p.Rule(word).Reason == "" }

// IsRefused reports whether a side cannot run the grammar, and so can be asked nothing more.
func (p *Pair) IsRefused() bool { return p.Reference.Refusal != nil || p.Adapter.Refusal != nil }
