package compare

import (
	"cmp"
	"context"
	"slices"
	"time"

	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/verdict"
)

// The judge says whom to ask again. This file says in what order, and in what way.

// wholeList stands among the words for the failures that belong to none.
const wholeList = ""

// Settle asks again until one difference is sure, or nothing is in doubt. More would only cost time, as the exit
// status is then known.
func (p *Pair) Settle(ctx context.Context) error {
	if !p.subject.IsRandom && !p.IsRefused() { // every finding is shown, and none should rest on one answer
		if err := p.AskWithin(ctx, verdict.Few, p.Words); err != nil {
			return err
		}
	}
	for !p.IsRefused() {
		all := append(slices.Clip(p.Words), wholeList)
		open := where(all, func(word string) bool { return p.ruleAny(word).Verdict == verdict.AskAgain })
		if len(open) == 0 || p.anyDiffers(all) {
			return nil
		}
		for _, group := range p.quickestFirst(open) {
			isDone := func() bool { return p.anyDiffers(group) }
			if err := p.Repeat(ctx, group, p.ruleAny, isDone); err != nil || isDone() {
				return err
			}
		}
	}
	return nil
}

// AskWithin gives the words the tries that a smaller budget allows.
func (p *Pair) AskWithin(ctx context.Context, budget verdict.Budget, words []string) error {
	return p.Repeat(ctx, words, func(word string) verdict.Ruling {
		within := *p
		within.Judge.Budget = budget
		return within.Rule(word)
	}, nil)
}

func (p *Pair) ruleAny(word string) (r verdict.Ruling) {
	if word != wholeList {
		return p.Rule(word)
	}
	for _, own := range p.ruleGrammar() {
		if own.Verdict == verdict.Different {
			return own
		} else if own.Verdict == verdict.AskAgain {
			r = own
		}
	}
	return r
}

func (p *Pair) anyDiffers(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return p.ruleAny(word).Verdict == verdict.Different })
}

// quickestFirst groups the words so that one try of a group takes about a second.
func (p *Pair) quickestFirst(words []string) (groups [][]string) {
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(p.cost(a), p.cost(b)) })
	var cost time.Duration
	for _, word := range words {
		if cost += p.cost(word); len(groups) == 0 || cost > time.Second {
			groups, cost = append(groups, nil), p.cost(word)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], word)
	}
	return groups
}

// cost is about what one more try of the word takes. What has never been tried goes last.
func (p *Pair) cost(word string) time.Duration {
	if len(p.Adapter.Of[word]) == 0 {
		return time.Hour
	}
	cost := time.Millisecond
	for _, o := range slices.Concat(p.Reference.Of[word], p.Adapter.Of[word]) {
		switch o.Kind {
		case adapter.Crashed:
			cost += time.Second
		case adapter.Hung:
			cost += time.Minute
		default:
			cost += time.Duration(min(max(0, o.Millis), time.Minute.Milliseconds())) * time.Millisecond
		}
	}
	return cost
}

// hurryAfter is how long one group of words may take before the budget gets smaller.
const hurryAfter = 2 * time.Minute

// Repeat is the one loop that asks again. It goes on until the rule wants no more tries of the words, or isDone,
// which may be nil, says so.
func (p *Pair) Repeat(ctx context.Context, words []string, rule func(word string) verdict.Ruling, isDone func() bool) error {
	started := time.Now()
	for try := 2; isDone == nil || !isDone(); try++ {
		if time.Since(started) > hurryAfter {
			p.Judge.Budget = verdict.Hurried
		}
		var forReference, forAdapter []string
		for _, word := range words {
			r := rule(word)
			if r.AskReference && p.Reference.Refusal == nil {
				forReference = append(forReference, word)
			}
			if r.AskAdapter && p.Adapter.Refusal == nil {
				forAdapter = append(forAdapter, word)
			}
		}
		if len(forReference)+len(forAdapter) == 0 {
			break
		}
		if len(forReference) > 0 && (takesWholeList(try) || slices.Contains(forReference, wholeList)) {
			p.lists++
		}
		err := p.AskBoth(ctx, p.listFor(p.Reference, forReference, try), p.listFor(p.Adapter, forAdapter, try), isCold(try))
		if err != nil {
			return err
		}
	}
	return nil
}

// listFor varies the list from try to try, as an answer may depend on the words before it.
func (p *Pair) listFor(side *Party, wanted []string, try int) []string {
	if len(wanted) == 0 || !takesWholeList(try) && !slices.Contains(wanted, wholeList) {
		if try%2 == 0 {
			slices.Reverse(wanted)
		}
		return wanted
	}
	return where(p.Words, func(word string) bool { return side.Answers(word) || slices.Contains(wanted, word) })
}

// takesWholeList is often enough that a fault which shows only in the whole list cannot pass for a rare one.
func takesWholeList(try int) bool { return try > verdict.Full.Steady && try%10 == 5 }

// isCold picks the tries that get a new process, as a resident one may keep to one of several answers.
func isCold(try int) bool {
	if try <= verdict.Full.Steady {
		return try > verdict.Few.Steady && try%2 == 0
	}
	return try%10 == 0
}
