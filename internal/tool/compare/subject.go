package compare

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/suite"
)

// Subject is a grammar with its settings and words.
type Subject struct {
	ID       string
	Document *hcxml.Document // nil for a grammar in an engine's own format
	Path     string          // of such a grammar
	Dir      string          // where an engine finds its own files
	Morpher  string
	Words    []string
	Named    []string // the names of the morphemes that had no MorphemeId
	Variant  string   // of its case

	ExpectCrash    bool // the case says that the reference crashes
	ExpectsNoParse bool // the case has no word that parses
	IsRandom       bool // fuzz has made it, so nobody has asked for it or its words

	// For two versions of a grammar:
	Edited   *Subject          // the one that the adapter reads
	Original *hcxml.Document   // before any morpheme was named
	Names    map[string]string // for the ids of an engine's own format
}

// Load reads a grammar file, a case or the chosen cases of a suite. It counts those left out for their budget_ms.
func Load(path string, ids hcxml.IDs, selection suite.Selection) (subjects []*Subject, leftOut int, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, fmt.Errorf("cannot read the grammar: %w; check the path", err)
	}
	var cases []*suite.Case
	if caseIDs, _ := contract.CaseIDs(path); len(caseIDs) > 0 {
		cases, err = suite.Load(path)
	} else if info.IsDir() && contract.IsCase(path) {
		cases, selection.Pathological = make([]*suite.Case, 1), true // it was asked for by name
		cases[0], err = suite.LoadCase(path)
	} else if selection.Narrows() {
		return nil, 0, fmt.Errorf("--filter, --exclude and --shard choose among cases, and %s is one grammar; take them out", path)
	} else {
		subject, err := LoadGrammar(path, ids)
		return []*Subject{subject}, 0, err
	}
	if err != nil {
		return nil, 0, err
	}
	choice, err := selection.Choose(cases)
	if err != nil {
		return nil, 0, err
	}
	for _, c := range choice.Cases {
		grammar, err := LoadGrammar(filepath.Join(c.Dir, contract.GrammarFile), ids)
		if err != nil {
			return nil, 0, err
		}
		for _, run := range c.Runs {
			s := *grammar
			s.ID, s.Morpher, s.ExpectCrash = c.RunID(run), run.Morpher, c.ExpectCrash
			s.Variant, s.ExpectsNoParse = run.Variant, c.ExpectCrash || !slices.ContainsFunc(run.Expected, contract.Row.Parses)
			for _, row := range run.Expected {
				s.Words = append(s.Words, row.Word)
			}
			subjects = append(subjects, &s)
		}
	}
	return subjects, choice.Pathological, nil
}

// LoadGrammar reads a grammar, with its morphemes named as ids says, and the morpher.json beside it.
func LoadGrammar(path string, ids hcxml.IDs) (*Subject, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	s := &Subject{ID: path, Path: absolute, Dir: filepath.Dir(absolute), Morpher: suite.NoSettings}
	settings := filepath.Join(s.Dir, contract.SettingsFile)
	if _, err := os.Lstat(settings); !errors.Is(err, fs.ErrNotExist) {
		if s.Morpher, err = readMorpher(settings); err != nil {
			return nil, err
		}
	}
	if !strings.EqualFold(filepath.Ext(path), ".xml") {
		return s, nil
	}
	if s.Document, err = hcxml.Open(path); err != nil {
		return nil, err
	}
	s.Original = s.Document
	if s.Document, err = s.Document.WithIDs(ids); err != nil {
		return nil, err
	}
	s.Document, s.Named, err = s.Document.WithEveryID()
	return s, err
}

// readMorpher returns the text of a morpher.json, or NoSettings if it states none.
func readMorpher(path string) (string, error) {
	if _, err := contract.ReadSettings(path); err != nil {
		return "", err
	}
	text, err := textfile.Read(path)
	var stated map[string]any
	if err != nil || json.Unmarshal([]byte(text), &stated) == nil && len(stated) == 0 {
		return suite.NoSettings, err
	}
	return text, nil
}

// With is the subject with another grammar.xml, and so without any engine's own files.
func (s *Subject) With(document *hcxml.Document) *Subject {
	return &Subject{ID: s.ID, Document: document, Morpher: s.Morpher}
}

// StatesSettings is for a subject that an adapter cannot run without {morpher}.
func (s *Subject) StatesSettings() bool {
	return s.Morpher != suite.NoSettings || s.Edited != nil && s.Edited.StatesSettings()
}

// Request is a call on the subject.
func (s *Subject) Request(words []string) adapter.Request {
	request := adapter.Request{CaseDir: s.Dir, Files: textfile.Folder{adapter.WordsFile: adapter.List(words), contract.SettingsFile: s.Morpher}}
	if s.Document != nil {
		request.Files[contract.GrammarFile] = s.Document.Source
	} else {
		request.Grammar = s.Path
	}
	return request
}

func (s *Subject) renameRows(rows []contract.Row) {
	for i := range rows {
		row := &rows[i]
		if len(s.Names) == 0 || !row.Parses() {
			continue
		}
		entries := row.Entries()
		for j, entry := range entries {
			ids, shape := contract.Halves(row.Word, entry)
			morphs := strings.Split(ids, "+")
			for k, id := range morphs {
				if name, found := s.Names[id]; found {
					morphs[k] = name
				}
			}
			entries[j] = contract.Entry(morphs, shape)
		}
		row.Signature = contract.Signature(entries)
	}
}
