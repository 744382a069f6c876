package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/textfile"
)

// Nothing is reported from one answer or one timing.

// variety has the different answers that one side has given to each word.
type variety map[string][]Answer

func (v variety) ask(ctx context.Context, side Side, subject *Subject, words []string) error {
	answers, err := side.Ask(ctx, subject, words)
	for word, answer := range answers {
		if !slices.ContainsFunc(v[word], answer.equals) {
			v[word] = append(v[word], answer)
		}
	}
	return err
}

const (
	askAgain = 2
	// askUnstable gives a reference that varies only now and then the chance to show it.
	askUnstable = 8
)

// confirm asks again for the words on which the sides differed.
func (c *Comparer) confirm(ctx context.Context, r *Result, suspects []string) error {
	reference, adapter := variety{}, variety{}
	for _, word := range suspects {
		reference[word], adapter[word] = []Answer{r.reference[word]}, []Answer{r.adapter[word]}
	}
	words := slices.Clone(suspects)
	for range askAgain {
		slices.Reverse(words) // an answer must not depend on the words before it
		if err := cmp.Or(reference.ask(ctx, c.Reference, r.Subject, words), adapter.ask(ctx, c.Adapter, r.Subject, words)); err != nil {
			return err
		}
	}
	isStable := func(word string) bool { return len(reference[word]) == 1 && len(adapter[word]) == 1 }
	// Where the reference disagrees with itself, there is no answer to hold the adapter to.
	isExcused := func(word string) bool { return len(reference[word]) > 1 }
	if !slices.ContainsFunc(words, func(word string) bool { return !isStable(word) }) {
		words = nil // nothing suggests that answers vary on this grammar
	}
	for range askUnstable {
		words = slices.DeleteFunc(words, isExcused)
		if err := reference.ask(ctx, c.Reference, r.Subject, words); err != nil {
			return err
		}
	}
	for _, word := range suspects {
		f := differenceOf(r.reference[word], r.adapter[word])
		if !isStable(word) {
			if f.Kind != OneSided {
				r.Compared--
			}
			f.Kind, f.IsExcused = Unstable, isExcused(word)
			f.Message = strings.TrimSpace(describeVariety("reference", reference[word]) + describeVariety("adapter", adapter[word]))
		}
		r.findings = append(r.findings, f)
	}
	return nil
}

func describeVariety(side string, answers []Answer) string {
	if len(answers) < 2 {
		return ""
	}
	return fmt.Sprintf("the %s disagrees with itself: it gave %d answers, such as %s and %s. ", side, len(answers),
		textfile.Excerpt(answers[0].String()), textfile.Excerpt(answers[1].String()))
}

// A word is much slower if the adapter takes this many times as long, and this many milliseconds more.
const slowFactor, slowMillis = 3, 200

func isMuchSlower(reference, adapter int64) bool {
	return adapter >= slowFactor*reference && adapter-reference >= slowMillis
}

// mostTimed bounds the calls for one grammar.
const mostTimed = 10

// findSlowdowns times each suspect alone, as other words and a cold start distort the time in a row.
func (c *Comparer) findSlowdowns(ctx context.Context, r *Result) error {
	answered := slices.DeleteFunc(slices.Clone(r.Asked), func(word string) bool { return r.reference[word].Failure+r.adapter[word].Failure != "" })
	lag := func(word string) int64 { return r.adapter[word].Millis - r.reference[word].Millis }
	suspects := slices.DeleteFunc(slices.Clone(answered), func(word string) bool { return !isMuchSlower(r.reference[word].Millis, r.adapter[word].Millis) })
	if len(suspects) == 0 {
		return nil
	}
	slices.SortStableFunc(suspects, func(a, b string) int { return cmp.Compare(lag(b), lag(a)) })
	start, err := c.firstWordCost(ctx, r, answered)
	if err != nil {
		return err
	}
	for _, word := range suspects[:min(len(suspects), mostTimed)] {
		reference, adapter, err := c.timeAlone(ctx, r.Subject, word, start)
		if err != nil {
			return err
		}
		if isMuchSlower(reference, adapter) {
			message := fmt.Sprintf("%d ms against the reference's %d ms, timed alone", adapter, reference)
			r.findings = append(r.findings, Finding{Difference: contract.Difference{Word: word, Kind: Slower, Message: message}})
		}
	}
	if len(suspects) > mostTimed {
		r.Notes = append(r.Notes, fmt.Sprintf("%d words looked much slower, and only the worst %d were timed again", len(suspects), mostTimed))
	}
	return nil
}

// firstWordCost is what the adapter takes for a quick word that comes first, as when its code is still being compiled.
func (c *Comparer) firstWordCost(ctx context.Context, r *Result, answered []string) (int64, error) {
	quick := slices.DeleteFunc(slices.Clone(answered), func(word string) bool { return r.adapter[word].Millis >= slowMillis })
	if len(quick) == 0 {
		return 0, nil
	}
	word := quick[max(0, slices.IndexFunc(quick, func(word string) bool { return r.adapter[word].isParse() }))]
	answers, err := c.Adapter.Ask(ctx, r.Subject, []string{word})
	return max(0, answers[word].Millis-r.adapter[word].Millis), err
}

// timeAlone gives the adapter its best time and the reference its worst, so that noise finds no slowdown.
func (c *Comparer) timeAlone(ctx context.Context, subject *Subject, word string, start int64) (reference, adapter int64, err error) {
	for try := range askAgain {
		theirs, err := c.Reference.Ask(ctx, subject, []string{word})
		if err != nil {
			return 0, 0, err
		}
		ours, err := c.Adapter.Ask(ctx, subject, []string{word})
		if err != nil {
			return 0, 0, err
		}
		reference = max(reference, theirs[word].Millis)
		if took := ours[word].Millis - start; try == 0 || took < adapter {
			adapter = took
		}
		if !isMuchSlower(reference, adapter) {
			break
		}
	}
	return reference, adapter, nil
}
