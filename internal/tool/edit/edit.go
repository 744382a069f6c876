// Package edit compares two versions of a grammar. They are two sides that are one engine: the reference reads the
// old version, and the adapter the new.
package edit

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/suite"
)

// Edit is the subjects that two versions make: one, or one for each variant of a case.
type Edit struct {
	Subjects []*compare.Subject

	changed []string // the morphemes that are not alike in both, as the rows name them
}

// Load reads two versions. Unless the template has --ids, both name a morpheme alike, and by its gloss.
func Load(ctx context.Context, engine *compare.Side, oldPath, newPath string) (*Edit, error) {
	ids, err := compare.NamingOf(engine)
	if err != nil {
		return nil, err
	}
	var runs [2][]*compare.Subject
	var described [2][]contract.Morpheme
	for i, path := range []string{oldPath, newPath} {
		if runs[i], err = loadVersion(path, ids); err != nil {
			return nil, err
		}
	}
	if (runs[0][0].Document == nil) != (runs[1][0].Document == nil) {
		return nil, fmt.Errorf("%s and %s are not two versions of one grammar, as only one is HermitCrab's XML; "+
			"for a list of words, write --words FILE", oldPath, newPath)
	}
	for i := range runs {
		if described[i], err = describe(ctx, engine, runs[i][0]); err != nil {
			return nil, err
		}
	}
	names := contract.NameAlike(described)
	for i := range runs {
		if engine.Adapter.Flag("--ids") != "" {
			names[i] = idsOf(runs[i][0], described[i])
		} else if err := rename(runs[i], described[i], names[i]); err != nil {
			return nil, err
		}
	}
	return &Edit{Subjects: pairRuns(oldPath+" -> "+newPath, runs[0], runs[1]), changed: changedMorphemes(described, names)}, nil
}

// loadVersion returns the runs of a case, or the one run of a grammar.
func loadVersion(path string, ids hcxml.IDs) ([]*compare.Subject, error) {
	if cases, _ := contract.CaseIDs(path); len(cases) > 0 {
		return nil, fmt.Errorf("%s is a suite, and OLD and NEW are one grammar each; name one of its cases", path)
	}
	runs, _, err := compare.Load(path, ids, suite.Selection{})
	if info, _ := os.Stat(path); err != nil || !info.IsDir() || !contract.IsCase(path) {
		return runs, err
	}
	beside, err := compare.LoadGrammar(filepath.Join(path, contract.GrammarFile), ids)
	if err != nil || !beside.StatesSettings() {
		return runs, err
	}
	if runs[0].StatesSettings() {
		return nil, fmt.Errorf("%s has settings both in %s and in %s; keep one", path, contract.WordsFile, contract.SettingsFile)
	}
	runs[0].Morpher = beside.Morpher
	return runs, nil
}

// pairRuns matches the runs by their variant. One that a version lacks is run there with the same settings.
func pairRuns(id string, old, edited []*compare.Subject) (subjects []*compare.Subject) {
	for _, run := range slices.Concat(old, edited) {
		isAlike := func(other *compare.Subject) bool { return other.Variant == run.Variant }
		if slices.ContainsFunc(subjects, isAlike) {
			continue
		}
		runOf := func(version []*compare.Subject) *compare.Subject {
			if at := slices.IndexFunc(version, isAlike); at >= 0 {
				return new(*version[at])
			}
			standIn := new(*version[0])
			standIn.Variant, standIn.Morpher = run.Variant, run.Morpher
			return standIn
		}
		subject, other := runOf(old), runOf(edited)
		subject.ID, subject.Edited, subject.Words = id, other, slices.Concat(subject.Words, other.Words)
		subject.ExpectsNoParse = subject.ExpectsNoParse && other.ExpectsNoParse
		if run.Variant != "" {
			subject.ID += " [variant " + run.Variant + "]"
		}
		subjects = append(subjects, subject)
	}
	return subjects
}

// describe lists a grammar's morphemes. Of an engine's own format, only xample-shim can. A transducer's tags need no names.
func describe(ctx context.Context, engine *compare.Side, subject *compare.Subject) (morphemes []contract.Morpheme, err error) {
	if subject.Document != nil {
		return subject.Original.Describe(), nil
	}
	lister, hasVerb := engine.Adapter.WithVerb("morphemes")
	if !hasVerb || !engine.Adapter.IsShimFor("xample") {
		return nil, nil
	}
	result, err := lister.Call(ctx, subject.Request(nil))
	if err != nil {
		return nil, err
	} else if result.Failed() {
		return nil, fmt.Errorf("%s was not compared: %s", subject.Path, result.Explain())
	}
	morphemes = make([]contract.Morpheme, len(result.JSONLines()))
	for i, line := range result.JSONLines() {
		if err := json.Unmarshal([]byte(line), &morphemes[i]); err != nil {
			return nil, fmt.Errorf("cannot list the morphemes of %s: %w", subject.Path, err)
		}
	}
	return morphemes, nil
}

// rename writes the names into XML, which any engine then reads. For another format they are put into the rows.
func rename(runs []*compare.Subject, morphemes []contract.Morpheme, names []string) (err error) {
	document, byID := runs[0].Document, map[string]string{}
	if document != nil {
		document, err = document.WithNames(names)
	} else {
		for i, m := range morphemes {
			byID[m.ID] = names[i]
		}
	}
	for _, run := range runs {
		run.Document, run.Names, run.Named = document, byID, nil
	}
	return err
}
