// Package compare runs two adapters on the same words, and finds where they differ.
package compare

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/generate"
)

// The kinds of Finding, beside those of contract.Difference.
const (
	OneSided   = "one-sided"
	Unanswered = "unanswered" // by both
	Unstable   = "unstable"
	Slower     = "slower"
	Refused    = "refused" // the whole grammar
)

// Finding is a word on which the sides do not agree or, without one, a grammar that did not run.
type Finding struct {
	Run string `json:"run"`
	contract.Difference
	Reference string   `json:"reference,omitempty"` // its answer; Answer is the adapter's
	Morphemes []string `json:"morphemes,omitempty"` // that the word's group has in common
	IsExcused bool     `json:"excused,omitzero"`    // it is listed, but says nothing against either side
}

// Comparer holds what applies to every grammar.
type Comparer struct {
	Reference, Adapter Side
	Generate           int
	Seed               uint64
}

// Result is the comparison on one subject.
type Result struct {
	*Subject
	Skipped  string
	Asked    []string
	Compared int // the words that both sides answered
	Groups   []Group
	Coverage *generate.Coverage
	Notes    []string

	reference, adapter Answers
	findings           []Finding
}

// Fails reports whether some finding counts.
func (r *Result) Fails() bool {
	return slices.ContainsFunc(r.Groups, func(g Group) bool { return !g.Findings[0].IsExcused })
}

// Run compares the sides on a subject's words, and on generated ones. The error is for what would stop
// any comparison, such as a missing engine.
func (c *Comparer) Run(ctx context.Context, subject *Subject) (*Result, error) {
	r := &Result{Subject: subject, Asked: distinct(subject.Words)}
	takesSettings := c.Reference.Adapter.TakesSettings() && c.Adapter.Adapter.TakesSettings()
	switch {
	case subject.statesSettings() && !takesSettings:
		r.Skipped = "it has settings, so both templates need {morpher}"
		return r, nil
	case len(r.Asked) == 0 && c.Generate == 0:
		r.Skipped = "no words"
		return r, nil
	}
	referenceErr := c.askReference(ctx, r)
	var err error
	if err = fatal(referenceErr); err != nil {
		return nil, err
	}
	asked := r.Asked
	if referenceErr != nil {
		asked = append(slices.Clip(asked), "a")[:1] // only to learn whether it runs the grammar
	}
	r.adapter, err = c.Adapter.Ask(ctx, subject, asked)
	if err == nil && referenceErr == nil {
		err = c.judge(ctx, r)
	}
	if fatal(err) != nil {
		return nil, err
	}
	if referenceErr != nil || err != nil {
		r.Compared, r.findings = 0, []Finding{refusalOf(referenceErr, err)}
	}
	r.group()
	return r, nil
}

// fatal lets a refusal of one grammar pass.
func fatal(err error) error {
	if refusal, is := errors.AsType[*Refusal](err); is && !refusal.Ending.IsUnusable() {
		return nil
	}
	return err
}

func refusalOf(errs ...error) Finding {
	f := Finding{Difference: contract.Difference{Kind: Refused, Message: errors.Join(errs...).Error()}, IsExcused: true}
	for _, err := range errs {
		refusal, is := errors.AsType[*Refusal](err)
		f.IsExcused = f.IsExcused && is && exit.Code(refusal.Ending.Code) == exit.Unsupported // neither claims to express it
	}
	return f
}

func (c *Comparer) askReference(ctx context.Context, r *Result) (err error) {
	if r.reference, err = c.Reference.Ask(ctx, r.Subject, r.Asked); err != nil || c.Generate == 0 || r.ExpectCrash {
		return err
	}
	xml, err := r.Document.Grammar()
	if err != nil {
		return err
	}
	generator := generate.New(xml, c.Seed)
	generated, err := generator.Run(c.Generate, func(words []string) (map[string]contract.Row, error) {
		unknown := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return r.reference[word].Word != "" })
		answers, err := c.Reference.Ask(ctx, r.Subject, unknown)
		maps.Copy(r.reference, answers)
		rows := map[string]contract.Row{}
		for _, word := range words {
			rows[word] = r.reference[word].Row
		}
		return rows, err
	})
	if err == nil {
		r.Asked, r.Coverage = distinct(slices.Concat(r.Asked, generated)), new(generator.Coverage())
	}
	return err
}

func distinct(words []string) (once []string) {
	isListed := map[string]bool{}
	for _, word := range words {
		if !isListed[word] {
			isListed[word], once = true, append(once, word)
		}
	}
	return once
}

func (c *Comparer) judge(ctx context.Context, r *Result) error {
	isListed := map[string]bool{}
	for _, word := range r.Words {
		isListed[word] = true
	}
	var suspects []string
	for _, word := range r.Asked {
		reference, adapter := r.reference[word], r.adapter[word]
		if reference.Failure == "" && adapter.Failure == "" {
			r.Compared++
		}
		switch bothCrash := reference.IsCrash && adapter.IsCrash; {
		case !reference.equals(adapter):
			suspects = append(suspects, word)
		case reference.Failure != "":
			f := differenceOf(reference, adapter)
			f.IsExcused = bothCrash && r.ExpectCrash || !isListed[word] // nobody asked for a generated word
			r.findings = append(r.findings, f)
		}
	}
	if err := c.confirm(ctx, r, suspects); err != nil {
		return err
	}
	return c.findSlowdowns(ctx, r)
}

// differenceOf is for answers that are not equal, or are both missing.
func differenceOf(reference, adapter Answer) Finding {
	f := Finding{Reference: reference.String()}
	switch {
	case reference.Failure != "" && adapter.Failure != "":
		f.Kind, f.Message = Unanswered, fmt.Sprintf("neither answered: for the reference, %s; for the other, %s", reference.Failure, adapter.Failure)
	case adapter.Failure != "":
		f.Kind, f.Message, f.Missing = OneSided, "only the reference answered: "+adapter.Failure, reference.Entries()
	case reference.Failure != "":
		f.Kind, f.Message, f.Extra = OneSided, "the reference did not answer: "+strings.Replace(reference.Failure, "the adapter", "it", 1), adapter.Entries()
	default:
		f.Difference = contract.Compare([]contract.Row{reference.Row}, []contract.Row{adapter.Row})[0]
	}
	f.Word, f.Answer = reference.Word, adapter.String()
	return f
}
