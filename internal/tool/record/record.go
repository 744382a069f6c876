// Package record writes a case with an engine's own answers.
package record

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/suite"
	"morphshim/internal/tool/verdict"
)

// Case writes one in dir. The notes say what it still needs.
func Case(ctx context.Context, side *compare.Side, subject *compare.Subject, dir string) (notes []string, err error) {
	answers, err := askUntilSure(ctx, side, subject)
	if err != nil {
		return nil, err
	}
	draft := suite.Draft{Grammar: subject.Document, Morpher: subject.Morpher}
	for _, word := range subject.Words {
		outcome := answers.Of[word].First()
		draft.ExpectCrash = outcome.Kind == adapter.Crashed
		draft.Words = append(draft.Words, suite.DraftWord{Row: outcome.Row, Note: "Recorded from an engine."})
	}
	if err := draft.CheckIDs(); err != nil {
		return nil, fmt.Errorf("nothing was written: %w", err)
	}
	hasRules, err := Trace(ctx, side, subject, &draft)
	if err != nil {
		return nil, fmt.Errorf("nothing was written: %w", err)
	}
	if !hasRules {
		notes = append(notes, NoRulesHint)
	}
	alone, first := side.On(subject.With(subject.Document)), subject.Words[0]
	if err := alone.Ask(ctx, []string{first}, false); err != nil {
		return nil, err
	}
	if !alone.Of[first].First().Equals(answers.Of[first].First()) {
		notes = append(notes, fmt.Sprintf("the adapter needs more than grammar.xml; copy its own grammar from %s into the case", subject.Dir))
	}
	files, err := draft.Files()
	if err != nil {
		return nil, err
	}
	return notes, files.Write(dir)
}

// askUntilSure fails unless each word gets one and the same row on every try, or is a lone word that always crashes.
func askUntilSure(ctx context.Context, side *compare.Side, subject *compare.Subject) (*compare.Party, error) {
	pair := (&compare.Comparer{Reference: side, Adapter: side}).NewPair(subject, subject.Words)
	answers := pair.Reference
	judge := verdict.Judge{Budget: verdict.Full, ExpectsCrash: len(subject.Words) == 1}
	rule := func(word string) verdict.Ruling { return judge.Alone(answers.Of[word]) }
	if err := pair.Repeat(ctx, pair.Words, rule, nil); err != nil {
		return nil, err
	}
	var faults []string
	for _, word := range pair.Words {
		switch r := rule(word); r.Reason {
		case verdict.ReferenceVaries:
			faults = append(faults, fmt.Sprintf("%s: unstable: %q, and also %q", word, r.Reference, r.Adapter))
		case verdict.ReferenceFails:
			faults = append(faults, word+": "+r.Reference.Failure.Explain())
		}
	}
	switch {
	case answers.Refusal != nil:
		return nil, fmt.Errorf("nothing was written, as the adapter cannot run the grammar: %s", answers.Refusal.Explain())
	case len(faults) > 0:
		return nil, fmt.Errorf("nothing was written; take these words out of the list, or record a crash as a case of one word:\n  %s", strings.Join(faults, "\n  "))
	case len(answers.Unblamed) > 0:
		return nil, fmt.Errorf("nothing was written, as the adapter failed on the list, though on no word alone: %s", answers.Unblamed[0].Failure.Explain())
	case len(answers.Unasked) > 0:
		return nil, fmt.Errorf("nothing was written, as the adapter wrote a row for %s, which was not asked", slices.Min(slices.Collect(maps.Keys(answers.Unasked))))
	}
	return answers, nil
}
