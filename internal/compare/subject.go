package compare

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
	"morphshim/internal/suite"
	"morphshim/internal/textfile"
)

// Subject is a grammar with its settings and words.
type Subject struct {
	ID          string
	Document    *hcxml.Document // nil for a grammar in an engine's own format
	Path        string          // of such a grammar
	Dir         string          // where an engine finds its own files
	Morpher     string
	Words       []string
	Named       int  // the morphemes that had no MorphemeId
	ExpectCrash bool // the case says that the reference crashes
}

// Load reads a grammar file, a case or a suite. A suite's cases with a budget_ms are left out.
func Load(path string) ([]*Subject, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the grammar: %w; check the path", err)
	}
	var cases []*suite.Case
	if ids, _ := contract.CaseIDs(path); len(ids) > 0 {
		cases, err = suite.Load(path)
		cases = slices.DeleteFunc(cases, func(c *suite.Case) bool { return c.Budget > 0 })
	} else if info.IsDir() && contract.IsCase(path) {
		cases = make([]*suite.Case, 1)
		cases[0], err = suite.LoadCase(path)
	} else {
		subject, err := LoadGrammar(path)
		return []*Subject{subject}, err
	}
	if err != nil {
		return nil, err
	}
	var subjects []*Subject
	for _, c := range cases {
		grammar, err := LoadGrammar(filepath.Join(c.Dir, contract.GrammarFile))
		if err != nil {
			return nil, err
		}
		for _, run := range c.Runs {
			s := *grammar
			s.ID, s.Morpher, s.ExpectCrash = c.RunID(run), run.Morpher, c.ExpectCrash
			for _, row := range run.Expected {
				s.Words = append(s.Words, row.Word)
			}
			subjects = append(subjects, &s)
		}
	}
	return subjects, nil
}

// LoadGrammar reads a grammar, and the morpher.json beside it.
func LoadGrammar(path string) (*Subject, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	s := &Subject{ID: path, Path: absolute, Dir: filepath.Dir(absolute), Morpher: suite.NoSettings}
	settings := filepath.Join(s.Dir, contract.SettingsFile)
	if _, err := os.Lstat(settings); !errors.Is(err, fs.ErrNotExist) {
		if _, err := contract.ReadSettings(settings); err != nil {
			return nil, err
		}
		text, err := textfile.Read(settings)
		if err != nil {
			return nil, err
		}
		if strings.Contains(text, ":") {
			s.Morpher = text
		}
	}
	if !strings.EqualFold(filepath.Ext(path), ".xml") {
		return s, nil
	}
	if s.Document, err = hcxml.Open(path); err != nil {
		return nil, err
	}
	s.Document, s.Named, err = s.Document.WithEveryID()
	return s, err
}

// with is the subject with another grammar.xml, and so without any engine's own files.
func (s *Subject) with(document *hcxml.Document) *Subject {
	return &Subject{ID: s.ID, Document: document, Morpher: s.Morpher}
}

func (s *Subject) statesSettings() bool { return s.Morpher != suite.NoSettings }
