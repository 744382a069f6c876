package compare

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
	"morphshim/internal/suite"
)

// An edit is compared as two sides that are one engine: the reference reads the old grammar, and the adapter the new.

// LoadEdit reads two versions of a grammar as one subject. Unless the template has --ids, both name a morpheme alike,
// and by its gloss.
func (c *Comparer) LoadEdit(ctx context.Context, oldPath, newPath string) (*Subject, error) {
	ids, err := NamingOf(c.Adapter)
	if err != nil {
		return nil, err
	}
	var versions [2]*Subject
	for i, path := range []string{oldPath, newPath} {
		if versions[i], err = loadVersion(path, ids); err != nil {
			return nil, err
		}
	}
	old, edited := versions[0], versions[1]
	if (old.Document == nil) != (edited.Document == nil) {
		return nil, fmt.Errorf("%s and %s are not two versions of one grammar, as only one is HermitCrab's XML; "+
			"for a list of words, write --words FILE", oldPath, newPath)
	}
	c.Adapter.readsEdit = true
	old.ID, old.Edited, old.Words = oldPath+" -> "+newPath, edited, slices.Concat(old.Words, edited.Words)
	if c.Adapter.Adapter.Flag("--ids") != "" {
		return old, nil
	}
	var described [2][]contract.Morpheme
	for i, version := range versions {
		if described[i], err = c.Adapter.describe(ctx, version); err != nil {
			return nil, err
		}
	}
	for i, names := range nameAlike(described) {
		if err := versions[i].rename(described[i], names); err != nil {
			return nil, err
		}
	}
	return old, nil
}

func loadVersion(path string, ids hcxml.IDs) (*Subject, error) {
	if cases, _ := contract.CaseIDs(path); len(cases) > 0 {
		return nil, fmt.Errorf("%s is a suite, and OLD and NEW are one grammar each; name one of its cases", path)
	}
	subjects, _, err := Load(path, ids, suite.Selection{})
	if err != nil {
		return nil, err
	}
	return subjects[0], nil
}

// describe lists a grammar's morphemes. Of an engine's own format, only xample-shim can. A transducer's tags need no names.
func (s *Side) describe(ctx context.Context, subject *Subject) (morphemes []contract.Morpheme, err error) {
	if subject.Document != nil {
		return subject.original.Describe(), nil
	}
	lister, hasVerb := s.Adapter.WithVerb("morphemes")
	if !hasVerb || !s.Adapter.IsXAmple() {
		return nil, nil
	}
	result, err := lister.Call(ctx, subject.request(nil))
	if err != nil {
		return nil, err
	} else if result.Failed() {
		return nil, fmt.Errorf("cannot list the morphemes of %s: %s", subject.Path, result.Explain())
	}
	morphemes = make([]contract.Morpheme, len(result.Lines))
	for i, line := range result.Lines {
		if err := json.Unmarshal([]byte(line.Text), &morphemes[i]); err != nil {
			return nil, fmt.Errorf("cannot list the morphemes of %s: %w", subject.Path, err)
		}
	}
	return morphemes, nil
}

// rename writes the names into XML, which any engine then reads. For another format they are put into the rows.
func (s *Subject) rename(morphemes []contract.Morpheme, names []string) (err error) {
	if s.Document != nil {
		s.Named = nil
		s.Document, err = s.Document.WithNames(names)
		return err
	}
	s.names = map[string]string{}
	for i, m := range morphemes {
		s.names[m.ID] = names[i]
	}
	return nil
}

func (s *Subject) renameRows(lines []contract.Line) {
	for i := range lines {
		row := &lines[i].Row
		if len(s.names) == 0 || !row.Parses() {
			continue
		}
		entries := row.Entries()
		for j, entry := range entries {
			ids, shape := contract.Halves(row.Word, entry)
			morphs := strings.Split(ids, "+")
			for k, id := range morphs {
				if name, found := s.names[id]; found {
					morphs[k] = name
				}
			}
			entries[j] = contract.Entry(morphs, shape)
		}
		row.Signature = contract.Signature(entries)
	}
}

// checkSeesEdit refuses two XML files in one folder if the engine takes a grammar of its own from that folder for both.
func (c *Comparer) checkSeesEdit(ctx context.Context, r *Result) error {
	if r.Edited == nil || r.Document == nil || r.Dir != r.Edited.Dir || c.Adapter.Adapter.Flag("--ids") != "" {
		return nil
	}
	if reads, err := c.Reference.readsXML(ctx, r, r.pair.reference); err != nil || reads {
		return err
	}
	return fmt.Errorf("%s was not compared: the engine's answers come from a grammar of its own, which is the same for both; "+
		"give the two versions of that as OLD and NEW", r.ID)
}

// editWording turns what is said of two engines into what it means for two grammars.
var editWording = strings.NewReplacer(
	"the adapter lacks analyses", "words that lost analyses",
	"the adapter has extra analyses", "words that gained analyses",
	"the adapter has other analyses", "words whose analyses changed",
	"the reference cannot run the grammar", "the engine cannot run the old grammar",
	"the adapter cannot run the grammar", "the engine cannot run the new grammar",
	"the reference", "the old grammar", "the adapter", "the new grammar", ", expected ", ", before ",
)

// word is for text that speaks of the reference and the adapter.
func (s *Subject) word(text string) string {
	if s.Edited == nil {
		return text
	}
	return editWording.Replace(text)
}
