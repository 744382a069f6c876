// Package compare runs two adapters on the same words, and finds where they differ. verdict.go says what counts
// as a difference, and confirm.go how often a word is asked.
package compare

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"morphshim/internal/adapter"
	"morphshim/internal/contract"
	"morphshim/internal/generate"
)

// Comparer holds what applies to every grammar.
type Comparer struct {
	Reference, Adapter *Side
	Generate           int
	Seed               uint64

	patience time.Duration // with the reference on a grammar that nobody has asked for; 0 if it is not Hasty
}

func (c *Comparer) isHasty() bool { return c.patience > 0 }

// Result is the comparison on one subject.
type Result struct {
	*Subject
	Skipped   string
	IsPartial bool // it was stopped, so words may be missing and findings unconfirmed
	Compared  int  // the words that both sides answered
	Findings  []Finding
	Groups    []Group
	Coverage  *generate.Coverage
	Notes     []string
	Took      time.Duration
	Trouble   Trouble // after Screen

	pair *pair
}

// Verdict is the gravest of the findings'.
func (r *Result) Verdict() (verdict Verdict) {
	for _, f := range r.Findings {
		verdict = max(verdict, f.Verdict)
	}
	return verdict
}

// Run compares the sides on a subject's words, and on generated ones. The error is for what would stop any
// comparison, such as a missing engine or Ctrl-C. The result then has what was found until then.
func (c *Comparer) Run(ctx context.Context, subject *Subject) (*Result, error) {
	r := &Result{Subject: subject, pair: c.newPair(subject, subject.Words)}
	if subject.statesSettings() && !(c.Reference.Adapter.TakesSettings() && c.Adapter.Adapter.TakesSettings()) {
		r.Skipped = "it has settings, so both templates need {morpher}"
		return r, nil
	}
	started := time.Now()
	defer func() { r.Took = time.Since(started) }()
	err := c.ask(ctx, r)
	r.pair.firstTimes = [2]time.Duration{r.pair.reference.Took, r.pair.tested.Took}
	if err == nil {
		if err := cmp.Or(r.checkIDs(), c.checkSeesEdit(ctx, r)); err != nil { // its words would all differ, or all seem equal
			r.IsPartial = true
			return r, err
		}
		err = r.pair.confirm(ctx)
	}
	r.IsPartial = err != nil
	r.conclude()
	return r, err
}

// ask gives each word its first outcome on both sides.
func (c *Comparer) ask(ctx context.Context, r *Result) error {
	p := r.pair
	if err := p.askReference(ctx, p.asked, false); err != nil {
		return err
	}
	mayGenerate := c.Generate > 0 && !r.ExpectCrash
	if mayGenerate && p.reference.Refusal == nil {
		if err := c.generate(ctx, r, r.Subject, p.reference, p.askReference); err != nil {
			return err
		}
	}
	if mayGenerate && r.Edited != nil && p.reference.Refusal == nil { // what the edit adds is in no word of the old grammar
		if err := c.generate(ctx, r, r.Edited, p.tested, p.askTested); err != nil {
			return err
		}
		if err := p.askReference(ctx, unasked(p.reference, p.asked), false); err != nil {
			return err
		}
	}
	words := slices.DeleteFunc(unasked(p.tested, p.asked), func(word string) bool { return len(p.reference.Of[word]) == 0 })
	if len(words) == 0 && p.reference.Refusal != nil {
		return c.Adapter.tryLoading(ctx, p.tested, r.Subject)
	}
	return p.askTested(ctx, words, false)
}

func unasked(side *adapter.History, words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return len(side.Of[word]) > 0 })
}

// generate makes words from one side's grammar, by what that side answers.
func (c *Comparer) generate(ctx context.Context, r *Result, grammar *Subject, side *adapter.History, ask func(context.Context, []string, bool) error) error {
	xml, err := grammar.Document.Grammar()
	if err != nil {
		return err
	}
	p, generator := r.pair, generate.New(xml, c.Seed)
	_, err = generator.Run(c.Generate, func(words []string) (map[string]contract.Row, error) {
		p.asked = distinct(append(p.asked, words...))
		err := ask(ctx, unasked(side, words), false)
		rows := map[string]contract.Row{}
		for _, word := range words {
			rows[word] = side.Of[word].First().Row
		}
		return rows, err
	})
	r.Coverage = new(generator.Coverage())
	return err
}

func (r *Result) conclude() {
	p := r.pair
	compared := p.compared()
	r.Compared, r.Findings = len(compared), p.findings()
	if r.Compared == 0 && len(r.Findings) == 0 && !r.IsPartial {
		r.Findings = []Finding{finding(Unanswered, NotCompared, "there is no word to compare; give some with --words")}
	}
	parses := func(word string) bool { return p.reference.Of[word].First().Parses() }
	if r.Compared > 0 && !slices.ContainsFunc(compared, parses) {
		r.note(r.word("the reference parses none of the words, so only their rejection was compared"))
	}
	spaced := slices.DeleteFunc(slices.Clone(r.Words), func(word string) bool { return !strings.Contains(word, " ") })
	if contract.LooksLikeText(len(r.Words), len(spaced)) {
		r.note(contract.RunningTextHint)
	}
	r.group()
}

func (r *Result) note(text string) {
	if !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}
