package compare

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"morphshim/internal/adapter"
	"morphshim/internal/contract"
	"morphshim/internal/suite"
	"morphshim/internal/textfile"
)

// NoRulesHint is for a case whose parses have no rules.
const NoRulesHint = "each parse has rules: [], as this adapter cannot trace. Adapters are judged without them, but upstream's " +
	"self-check wants them: record the case with hcdll-shim, or copy them from the self-check's message"

// CheckNewCase refuses a folder that already has a case's files.
func CheckNewCase(dir string) error {
	for _, name := range []string{contract.GrammarFile, contract.WordsFile} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s already has a %s; choose a new folder, or remove that file", dir, name)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot write a case in %s: %w; name a folder", dir, err)
		}
	}
	return nil
}

// Record writes a case with the side's answers. The notes say what the case still needs.
func (s *Side) Record(ctx context.Context, subject *Subject, dir string) (notes []string, err error) {
	history, err := s.askUntilSure(ctx, subject)
	if err != nil {
		return nil, err
	}
	draft := suite.Draft{Grammar: subject.Document, Morpher: subject.Morpher}
	for _, word := range subject.Words {
		outcome := history.Of[word].First()
		draft.ExpectCrash = outcome.Kind == adapter.Crashed
		draft.Words = append(draft.Words, suite.DraftWord{Row: outcome.Row, Note: "Recorded from an engine."})
	}
	if err := draft.CheckIDs(); err != nil {
		return nil, fmt.Errorf("nothing was written: %w", err)
	}
	hasRules, err := s.trace(ctx, subject, &draft)
	if err != nil {
		return nil, fmt.Errorf("nothing was written: %w", err)
	}
	if !hasRules {
		notes = append(notes, NoRulesHint)
	}
	alone := adapter.NewHistory()
	if err := alone.Ask(ctx, s.caller(subject.with(subject.Document), false), subject.Words[:1]); err != nil {
		return nil, err
	}
	if first := subject.Words[0]; len(alone.Of[first]) == 0 || !alone.Of[first].First().Equals(history.Of[first].First()) {
		notes = append(notes, fmt.Sprintf("the adapter needs more than grammar.xml; copy its own grammar from %s into the case", subject.Dir))
	}
	files, err := draft.Files()
	if err != nil {
		return nil, err
	}
	return notes, files.Write(dir)
}

// askUntilSure fails unless each word gets one and the same row on every try, or is a lone word that always crashes.
func (s *Side) askUntilSure(ctx context.Context, subject *Subject) (*adapter.History, error) {
	history, words := adapter.NewHistory(), slices.Clone(subject.Words)
	var faults []string
	for try := 1; try <= steadyTries && len(words) > 0; try++ {
		if err := s.ask(ctx, history, subject, words, isColdTry(try)); err != nil {
			return nil, err
		}
		if history.Refusal != nil {
			return nil, fmt.Errorf("nothing was written, as the adapter cannot run the grammar: %s", history.Refusal.Explain())
		}
		words = slices.DeleteFunc(words, func(word string) bool {
			switch outcomes := history.Of[word].Distinct(); {
			case len(outcomes) > 1:
				faults = append(faults, fmt.Sprintf("%s: unstable: %q, then %q", word, outcomes[0], outcomes[1]))
			case outcomes[0].Kind == adapter.Answered, outcomes[0].Kind == adapter.Crashed && len(subject.Words) == 1:
				return false
			default:
				faults = append(faults, word+": "+outcomes[0].Failure)
			}
			return true
		})
		slices.Reverse(words) // an answer must not depend on the words before it
	}
	switch {
	case len(faults) > 0:
		return nil, fmt.Errorf("nothing was written; take these words out of the list, or record a crash as a case of one word:\n  %s", strings.Join(faults, "\n  "))
	case len(history.Unblamed) > 0:
		return nil, fmt.Errorf("nothing was written, as the adapter failed on the list, though on no word alone: %s", history.Unblamed[0].Failure)
	case len(history.Unasked) > 0:
		return nil, fmt.Errorf("nothing was written, as the adapter wrote a row for %s, which was not asked", history.Unasked[0].Word)
	}
	return history, nil
}

// trace adds the rules of each parse, by the verb that hcdll-shim has for that. It is false for an adapter without
// that verb. One that has it must trace every parse.
func (s *Side) trace(ctx context.Context, subject *Subject, draft *suite.Draft) (hasRules bool, err error) {
	var parsed []string
	for _, word := range draft.Words {
		if word.Parses() {
			parsed = append(parsed, word.Word)
		}
	}
	tracer, hasVerb := s.Adapter.WithVerb("rules")
	if len(parsed) == 0 || !hasVerb {
		return len(parsed) == 0, nil
	}
	call := func(words []string) (adapter.Result, error) {
		const slowdown = 4 // tracing is slower than parsing, and its output comes all at once
		request := subject.request(words)
		request.Limit = slowdown * s.Limit * time.Duration(1+len(words))
		return tracer.Call(ctx, request)
	}
	result, err := call(parsed)
	if err != nil {
		return false, err
	}
	if result.Failed() {
		if empty, err := call(nil); err != nil || empty.Failed() {
			return false, err
		}
		return false, fmt.Errorf("the %s could not trace the rules: %s", s.Name, result.Explain())
	}
	isTraced := map[[2]string]bool{}
	for _, line := range result.Lines {
		var parse contract.TracedParse
		if json.Unmarshal([]byte(line.Text), &parse) == nil {
			draft.Traced = append(draft.Traced, parse)
			isTraced[[2]string{parse.Word, parse.Signature}] = true
		}
	}
	if len(isTraced) == 0 && len(result.Rows()) > 0 { // it takes any verb for batch
		return false, nil
	}
	for _, word := range draft.Words {
		for _, entry := range word.Entries() {
			if word.Parses() && !isTraced[[2]string{word.Word, entry}] {
				return false, fmt.Errorf("the %s's trace of %s lacks its analysis %s", s.Name, word.Word, textfile.Excerpt(entry))
			}
		}
	}
	return true, nil
}
