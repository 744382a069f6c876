package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"morphshim/internal/adapter"
)

// This file is Run for a grammar that nobody has asked for, and of which there are plenty more. Where the reference
// has trouble with one, it is cheaper to go on to the next than to find out what the reference leaves open.

// Trouble is why a grammar was not compared in full.
type Trouble int

const (
	NoTrouble        Trouble = iota
	Unsupported              // a side says that it cannot express the grammar or apply its settings
	ReferenceCrashed         // or would not load the grammar
	ReferenceHung
	ReferenceVaried
	// AdapterVaried is an answer that the reference never gave, but that the adapter seldom gives. An engine that
	// varies does that against itself too.
	AdapterVaried
)

// Hasty returns a comparer for Screen, once each side has shown that it can load the plainest of grammars. It gives
// the reference about as long for a word as three such starts take.
func (c *Comparer) Hasty(ctx context.Context, plain *Subject) (*Comparer, error) {
	hasty := *c
	for _, side := range []*Side{c.Reference, c.Adapter} {
		history, started := adapter.NewHistory(), time.Now()
		if err := side.tryLoading(ctx, history, plain); err != nil {
			return nil, err
		}
		if history.Refusal != nil {
			return nil, fmt.Errorf("nothing was compared, as the %s cannot run a grammar of only roots and plain affixes: %s", side.Name, history.Refusal.Explain())
		}
		if side == c.Reference {
			hasty.patience = max(time.Second, 3*time.Since(started))
		}
	}
	return &hasty, nil
}

// Screen asks each side once, and stops at its first failure. The findings are only suspicions, until Confirm.
func (c *Comparer) Screen(ctx context.Context, subject *Subject) (*Result, error) {
	p := c.newPair(subject, subject.Words)
	clear(p.isListed)
	r := &Result{Subject: subject, pair: p}
	if err := c.Reference.withLimit(c.patience).askUntilFailure(ctx, p.reference, subject, p.asked, false); err != nil {
		return r, err
	}
	r.Trouble = troubleOf(p.reference)

	// A word that is slow for the reference could be taken for a hang of the adapter.
	const margin = 40
	p.asked = slices.DeleteFunc(p.asked, func(word string) bool {
		answers := p.reference.Of[word].Answers()
		return len(answers) == 0 || c.Adapter.Limit > 0 && answers[0].Millis > c.Adapter.Limit.Milliseconds()/margin
	})
	if len(p.asked) == 0 {
		r.Trouble = cmp.Or(r.Trouble, ReferenceHung)
		return r, nil
	}
	if err := p.askTested(ctx, p.asked, false); err != nil {
		return r, err
	}
	if refusal := p.tested.Refusal; refusal != nil && refusal.IsUnsupported() {
		r.Trouble = Unsupported
		return r, nil
	}
	r.Compared = len(p.compared())
	r.keep(p.findings())
	return r, nil
}

func troubleOf(reference *adapter.History) Trouble {
	failures := slices.Clone(reference.Unblamed)
	for _, outcomes := range reference.Of {
		failures = append(failures, slices.DeleteFunc(slices.Clone(outcomes), func(o adapter.Outcome) bool { return o.Kind == adapter.Answered })...)
	}
	switch refusal := reference.Refusal; {
	case refusal != nil && refusal.IsUnsupported():
		return Unsupported
	case refusal != nil && refusal.Kind == adapter.TimedOut, failures.Count(adapter.Hung) > 0:
		return ReferenceHung
	case refusal != nil, len(failures) > 0:
		return ReferenceCrashed
	}
	return NoTrouble
}

// keep makes those findings the result's that say something against the adapter.
func (r *Result) keep(findings []Finding) {
	r.Findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Verdict != Fails })
	r.group()
}

// Confirm asks again for the simplest few of a screened result's findings, and keeps those that are sure.
// With AdapterVaried, it keeps those that are not.
func (c *Comparer) Confirm(ctx context.Context, r *Result) error {
	const mostConfirmed = 3
	p := r.pair
	slices.SortStableFunc(r.Findings, bySimplicity)
	var suspects []string
	for _, f := range r.Findings {
		if len(p.tested.Of[f.Word]) > 0 && len(suspects) < mostConfirmed {
			suspects = append(suspects, f.Word)
		}
	}
	isSure, err := p.confirmHastily(ctx, suspects)
	r.IsPartial = err != nil
	isUnconfirmed := func(f Finding) bool { return len(p.tested.Of[f.Word]) > 0 && !slices.Contains(suspects, f.Word) }
	findings := slices.DeleteFunc(p.findings(), isUnconfirmed)
	if p.referenceVaries(suspects) {
		r.Trouble, findings = ReferenceVaried, nil
	}
	if r.keep(findings); !isSure && len(r.Findings) > 0 {
		r.Trouble = AdapterVaried
	}
	return err
}

func (p *pair) referenceVaries(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return len(p.reference.Of[word].Distinct()) > 1 })
}

// confirmHastily is false if the adapter's fault does not come back in new processes.
func (p *pair) confirmHastily(ctx context.Context, suspects []string) (isSure bool, err error) {
	if err := p.askAgain(ctx, suspects, steadyTries); err != nil || p.referenceVaries(suspects) {
		return false, err
	}
	isSteadyFault := func(word string) bool {
		outcomes := p.tested.Of[word]
		return len(outcomes) > 1 && len(outcomes.Distinct()) == 1 && p.judge(word).Verdict == Fails
	}
	if slices.ContainsFunc(suspects, isSteadyFault) {
		return true, nil
	}
	// The fault may depend on the words before, or belong to no word, so the whole list is asked.
	const lists, enough = 8, 3
	for list, faults := 0, 0; faults < enough; list++ {
		if lists-list < enough-faults {
			return false, nil
		}
		again := &pair{comparer: p.comparer, subject: p.subject, asked: p.asked, reference: p.reference, tested: adapter.NewHistory()}
		if err := again.askTested(ctx, p.asked, true); err != nil {
			return false, err
		}
		isBack := func(f Finding) bool {
			return f.Verdict == Fails && (len(again.tested.Of[f.Word]) == 0 || slices.Contains(suspects, f.Word))
		}
		if slices.ContainsFunc(again.findings(), isBack) {
			faults++
		}
	}
	return true, p.askAgain(ctx, suspects, manyTries)
}

// Parsed lists the ids of each analysis that the reference gave a compared word, by word.
func (r *Result) Parsed() (words [][]string) {
	for _, word := range r.pair.compared() {
		if answer := r.pair.reference.Of[word].First(); answer.Parses() {
			words = append(words, idsIn(word, answer.Entries()))
		}
	}
	return words
}

// Simplest describes the finding with the fewest morphemes, and lists those.
func (r *Result) Simplest() (what string, morphemes []string) {
	f := slices.MinFunc(r.Findings, bySimplicity)
	return f.what(), f.involved()
}
