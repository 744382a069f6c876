package compare

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"morphshim/internal/adapter"
)

// pair is all that the two sides have done on one subject.
type pair struct {
	comparer          *Comparer
	subject           *Subject
	asked             []string
	isListed          map[string]bool // the words that are not generated
	reference, tested *adapter.History
	flaky             map[adapter.Kind]bool // see Circumstances
	firstTimes        [2]time.Duration      // that the reference and the adapter took to give each word its first outcome
}

func (c *Comparer) newPair(subject *Subject, words []string) *pair {
	p := &pair{
		comparer: c, subject: subject, asked: distinct(words), isListed: map[string]bool{},
		reference: adapter.NewHistory(), tested: adapter.NewHistory(), flaky: map[adapter.Kind]bool{},
	}
	for _, word := range words {
		p.isListed[word] = true
	}
	return p
}

func distinct(words []string) (once []string) {
	isListed := make(map[string]bool, len(words))
	for _, word := range words {
		if !isListed[word] {
			isListed[word] = true
			once = append(once, word)
		}
	}
	return once
}

func (p *pair) ask(ctx context.Context, side *Side, history *adapter.History, words []string, isCold bool) error {
	if p.comparer.isHasty() {
		return side.askUntilFailure(ctx, history, p.subject, words, isCold)
	}
	return side.ask(ctx, history, p.subject, words, isCold)
}

func (p *pair) askReference(ctx context.Context, words []string, isCold bool) error {
	err := p.ask(ctx, p.comparer.Reference, p.reference, words, isCold)
	for _, o := range p.reference.Unblamed {
		p.flaky[o.Kind] = true
	}
	for _, word := range words {
		if outcomes := p.reference.Of[word]; len(outcomes) > 1 && outcomes.Count(adapter.Answered) > 0 {
			for _, o := range outcomes {
				p.flaky[o.Kind] = true
			}
		}
	}
	return err
}

func (p *pair) askTested(ctx context.Context, words []string, isCold bool) error {
	return p.ask(ctx, p.comparer.Adapter, p.tested, words, isCold)
}

// askBoth runs the sides at once.
func (p *pair) askBoth(ctx context.Context, forReference, forTested []string, isCold bool) error {
	var referenceErr error
	var running sync.WaitGroup
	running.Go(func() { referenceErr = p.askReference(ctx, forReference, isCold) })
	testedErr := p.askTested(ctx, forTested, isCold)
	running.Wait()
	return cmp.Or(referenceErr, testedErr)
}

// judge finds nothing in a word that a side has not got to, as after a refusal or Ctrl-C.
func (p *pair) judge(word string) Finding {
	reference, tested := p.reference.Of[word], p.tested.Of[word]
	if len(reference) == 0 || len(tested) == 0 {
		return Finding{}
	}
	return Judge(reference, tested, Circumstances{
		IsGenerated: !p.isListed[word],
		ExpectCrash: p.subject.ExpectCrash && word == p.subject.Words[0], // such a case has one word of its own
		Flaky:       p.flaky,
	})
}

func (p *pair) findings() []Finding {
	findings := JudgeGrammar(p.reference, p.tested, Circumstances{ExpectCrash: p.subject.ExpectCrash, Flaky: p.flaky})
	for _, word := range p.asked {
		if f := p.judge(word); f.Verdict != Holds {
			findings = append(findings, f)
		}
	}
	return findings
}

// compared lists the words that both sides have answered.
func (p *pair) compared() []string {
	return slices.DeleteFunc(slices.Clone(p.asked), func(word string) bool {
		return p.reference.Of[word].Count(adapter.Answered) == 0 || p.tested.Of[word].Count(adapter.Answered) == 0
	})
}

// agrees reports whether both sides have given one and the same row.
func (p *pair) agrees(word string) bool {
	return len(p.reference.Of[word]) > 0 && len(p.tested.Of[word]) > 0 && p.judge(word).Verdict == Holds
}
