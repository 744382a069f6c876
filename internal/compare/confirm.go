package compare

import (
	"cmp"
	"context"
	"slices"
	"time"

	"morphshim/internal/adapter"
)

// Nothing is reported from one answer. Two equal engines that vary look different at first, so a word is asked
// again until the reference has had a fair chance to do whatever the adapter did.

// How many outcomes a word gets on each side.
const (
	fewTries    = 3   // every word that differs
	steadyTries = 20  // before a difference decides the exit status
	manyTries   = 100 // the reference, once a side has varied: it may do the same only now and then

	// A timeout costs minutes. One more confirms it, unless both sides have one.
	confirmedHang = 2
	mostHangs     = steadyTries
)

// isColdTry picks the tries that get a new process, as a resident one may keep to one of several answers.
func isColdTry(number int) bool {
	if number <= steadyTries {
		return number > fewTries && number%2 == 0
	}
	return number%10 == 0
}

// wantsMore says which sides should be asked for the word again.
func wantsMore(f Finding, reference, tested adapter.Outcomes) (askReference, askTested bool) {
	referenceTries, testedTries := steadyTries, steadyTries
	hangs := min(reference.Count(adapter.Hung), tested.Count(adapter.Hung))
	switch {
	case f.Verdict == NotCompared:
		referenceTries, testedTries = confirmedHang, confirmedHang
	case f.Verdict != Fails && !f.isDoubtful:
		return false, false
	case len(reference.Distinct()) > 1 || len(tested.Distinct()) > 1 || tested.Count(adapter.Hung) > 0:
		referenceTries = manyTries
	case reference.Count(adapter.Hung) > 0:
		testedTries = manyTries
	}
	hangLimit := confirmedHang
	if hangs > 0 {
		hangLimit = mostHangs
	}
	return len(reference) < referenceTries && reference.Count(adapter.Hung) < hangLimit,
		len(tested) < testedTries && tested.Count(adapter.Hung) < hangLimit
}

// confirm asks again until every finding that decides the exit status is sure.
func (p *pair) confirm(ctx context.Context) error {
	if err := p.confirmWords(ctx); err != nil || !p.hasUnmatchedFailure() {
		return err
	}
	// The adapter has failed on a list and on no word, so the reference gets the list again.
	const longest = 30 * time.Second
	started := time.Now()
	for try := 2; try <= manyTries && time.Since(started) < longest && p.hasUnmatchedFailure(); try++ {
		if err := p.askReference(ctx, p.asked, isColdTry(try)); err != nil {
			return err
		}
	}
	return p.confirmWords(ctx)
}

func (p *pair) hasUnmatchedFailure() bool {
	return slices.ContainsFunc(p.tested.Unblamed, func(o adapter.Outcome) bool { return !p.flaky[o.Kind] })
}

// confirmWords gives every suspect a few tries. It then gives them all their tries, the quickest words first, until one
// is sure to fail: the exit status is then known, and more would only cost time.
func (p *pair) confirmWords(ctx context.Context) error {
	suspects := slices.DeleteFunc(slices.Clone(p.asked), func(word string) bool { return p.judge(word).Verdict == Holds })
	if err := p.askAgain(ctx, suspects, fewTries); err != nil {
		return err
	}
	slices.SortStableFunc(suspects, func(a, b string) int { return cmp.Compare(p.cost(a), p.cost(b)) })
	for len(suspects) > 0 {
		count, cost := 1, p.cost(suspects[0])
		for count < len(suspects) && cost+p.cost(suspects[count]) <= time.Second {
			cost += p.cost(suspects[count])
			count++
		}
		group := suspects[:count]
		if err := p.askAgain(ctx, group, manyTries); err != nil {
			return err
		}
		if slices.ContainsFunc(group, func(word string) bool { return p.judge(word).Verdict == Fails }) {
			return nil
		}
		suspects = suspects[count:]
	}
	return nil
}

// cost is about what one more try of the word takes.
func (p *pair) cost(word string) time.Duration {
	const restart = 300 * time.Millisecond
	cost := time.Millisecond
	for _, o := range []adapter.Outcome{p.reference.Of[word].First(), p.tested.Of[word].First()} {
		cost += time.Duration(min(max(0, o.Millis), time.Hour.Milliseconds())) * time.Millisecond
		if o.Kind == adapter.Crashed || o.Kind == adapter.Hung {
			cost += restart
		}
	}
	return cost
}

// askAgain asks for the words in rounds, until none wants more or has had the tries.
func (p *pair) askAgain(ctx context.Context, words []string, tries int) error {
	for try := 2; p.reference.Refusal == nil && p.tested.Refusal == nil; try++ {
		var forReference, forTested []string
		for _, word := range words {
			reference, tested := p.reference.Of[word], p.tested.Of[word]
			askReference, askTested := wantsMore(p.judge(word), reference, tested)
			if askReference && len(reference) < tries {
				forReference = append(forReference, word)
			}
			if askTested && len(tested) < tries {
				forTested = append(forTested, word)
			}
		}
		if len(forReference)+len(forTested) == 0 || p.comparer.isHasty() && p.referenceVaries(words) {
			break
		}
		if try%2 == 0 { // an answer must not depend on the words before it
			slices.Reverse(forReference)
			slices.Reverse(forTested)
		}
		if err := p.askBoth(ctx, forReference, forTested, isColdTry(try)); err != nil {
			return err
		}
	}
	return nil
}
