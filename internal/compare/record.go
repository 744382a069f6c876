package compare

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"

	"morphshim/internal/contract"
	"morphshim/internal/runner"
	"morphshim/internal/suite"
	"morphshim/internal/textfile"
)

// NoRulesHint is for a case whose parses have no rules.
const NoRulesHint = "each parse has rules: [], as this adapter cannot trace. Adapters are judged without them, but upstream's " +
	"self-check wants them: record the case with hcdll-shim, which needs the .NET SDK for that, or copy them from the self-check's message"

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

// Record writes a case with the side's answers, and reports whether its parses have their rules.
func (s Side) Record(ctx context.Context, subject *Subject, dir string) (hasRules bool, err error) {
	answers, err := s.Ask(ctx, subject, subject.Words)
	if err != nil {
		return false, err
	}
	again, err := s.Ask(ctx, subject, subject.Words)
	if err != nil {
		return false, err
	}
	draft := suite.Draft{Grammar: subject.Document, Morpher: subject.Morpher}
	var faults []string
	for _, word := range subject.Words {
		switch answer := answers[word]; {
		case !answer.equals(again[word]):
			faults = append(faults, fmt.Sprintf("%s: unstable: %q, then %q", word, answer, again[word]))
		case answer.IsCrash && len(subject.Words) == 1:
			draft.ExpectCrash = true
		case answer.Failure != "":
			faults = append(faults, word+": "+answer.Failure)
		}
		draft.Words = append(draft.Words, suite.DraftWord{Row: answers[word].Row, Note: "Recorded from an engine."})
	}
	if len(faults) > 0 {
		return false, fmt.Errorf("nothing was written; take these words out of the list, or record a crash as a case of one word:\n  %s", strings.Join(faults, "\n  "))
	}
	hasRules = s.trace(ctx, subject, &draft)
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	return hasRules, writeCase(draft, dir)
}

// trace asks for the rules of each parse, by the verb that hcdll-shim has for that.
func (s Side) trace(ctx context.Context, subject *Subject, draft *suite.Draft) (isComplete bool) {
	var parsed []string
	for _, word := range draft.Words {
		if (Answer{Row: word.Row}).isParse() {
			parsed = append(parsed, word.Word)
		}
	}
	tracer, hasVerb := s.Adapter.WithVerb("rules")
	if len(parsed) == 0 || !hasVerb {
		return len(parsed) == 0
	}
	isTraced := map[[2]string]bool{}
	subject.stage(parsed, func(paths runner.Paths, caseDir string) error {
		if ending := tracer.ForCase(caseDir).Invoke(ctx, paths, s.Limit); ending.Kind != "" {
			return nil
		}
		text, err := textfile.Read(paths.Output)
		for line := range strings.Lines(text) {
			var parse contract.TracedParse
			if json.Unmarshal([]byte(line), &parse) == nil {
				draft.Traced, isTraced[[2]string{parse.Word, parse.Signature}] = append(draft.Traced, parse), true
			}
		}
		return err
	})
	for _, word := range draft.Words {
		for _, entry := range word.Entries() {
			if word.Status == contract.OK && !isTraced[[2]string{word.Word, entry}] {
				return false
			}
		}
	}
	return true
}

// writeCase replaces each file whole, so that an interruption leaves a case.
func writeCase(draft suite.Draft, dir string) error {
	files, err := draft.Files()
	if err == nil {
		err = os.MkdirAll(dir, 0o777)
	}
	for name, content := range files {
		if err == nil {
			err = textfile.Replace(filepath.Join(dir, name), []byte(content))
		}
	}
	return err
}
