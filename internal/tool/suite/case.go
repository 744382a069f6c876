// Package suite reads conformance cases.
package suite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"morphshim/internal/base/textfile"
	"morphshim/internal/base/yamlfile"
	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
)

// The capabilities that an engine can declare.
const (
	Phonology = "phonology"
	Settings  = "morpher-settings"
	WhyNot    = "why-not"
)

// Case is a grammar and what its words must give.
type Case struct {
	ID, Dir     string
	Requires    []string // as declared, sorted
	Budget      time.Duration
	ExpectCrash bool
	Runs        []Run // the default run, then the variants
	WhyNot      []WhyNotRow
	Exception   *Exception

	hasSettings bool // in any run of words.yaml
}

// Run is one invocation of an adapter.
type Run struct {
	Variant  string // empty for the default run
	Morpher  string // JSON with the stated settings
	Expected []contract.Row
	About    []About // of each expected row
}

// About is what words.yaml says of a word, beside its answer.
type About struct {
	Note      string
	Exercises []string            // the constructs of the word and of its parses, sorted
	Rules     map[string][]string // of each parse, by its signature
}

// StatesSettings reports whether the run has a morpher block.
func (r Run) StatesSettings() bool { return r.Morpher != NoSettings }

// NoSettings is the morpher.json of a run that states none.
const NoSettings = "{}\n"

// Words is the text of the run's words.txt.
func (r Run) Words() string {
	var words strings.Builder
	for _, row := range r.Expected {
		words.WriteString(row.Word + "\n")
	}
	return words.String()
}

// RunID names a run as the official harness does.
func (c *Case) RunID(r Run) string {
	if r.Variant == "" {
		return c.ID
	}
	return fmt.Sprintf("%s [variant %s]", c.ID, r.Variant)
}

// WhyNotID names the run that scores the case's whynot.yaml.
func (c *Case) WhyNotID() string { return c.ID + " [why-not]" }

// RunIDs lists every run that the case can have.
func (c *Case) RunIDs() (ids []string) {
	for _, r := range c.Runs {
		ids = append(ids, c.RunID(r))
	}
	if len(c.WhyNot) > 0 {
		ids = append(ids, c.WhyNotID())
	}
	return ids
}

// Load reads every case of a suite, and its status.yaml.
func Load(root string) ([]*Case, error) {
	ids, err := contract.CaseIDs(root)
	if err != nil {
		return nil, err
	}
	if len(ids) == 0 {
		entries, _ := os.ReadDir(root)
		for _, entry := range entries {
			if inner, _ := contract.CaseIDs(filepath.Join(root, entry.Name())); len(inner) > 0 {
				return nil, fmt.Errorf("%s has no cases of its own; did you mean %s?", root, filepath.Join(root, entry.Name()))
			}
		}
		return nil, fmt.Errorf("%s has no cases; a suite has languages/NAME or edge-cases/NAME folders, each with %s and %s", root, contract.GrammarFile, contract.WordsFile)
	}
	exceptions, err := readStatus(filepath.Join(root, "status.yaml"))
	if err != nil {
		return nil, err
	}
	cases := make([]*Case, len(ids))
	var faults []error
	for i, id := range ids {
		if cases[i], err = LoadCase(filepath.Join(root, id)); err != nil {
			faults = append(faults, err)
			continue
		}
		cases[i].ID, cases[i].Exception = id, exceptions[id]
	}
	return cases, errors.Join(faults...)
}

// LoadAlone reads one case with the id and status that it has in its suite. The root is empty if it is in none.
func LoadAlone(dir string) (c *Case, root string, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, "", err
	}
	if c, err = LoadCase(dir); err != nil {
		return nil, "", err
	}
	category := filepath.Base(filepath.Dir(dir))
	if !slices.Contains(contract.Categories, category) {
		return c, "", nil
	}
	root, c.ID = filepath.Dir(filepath.Dir(dir)), category+"/"+c.ID
	exceptions, err := readStatus(filepath.Join(root, "status.yaml"))
	c.Exception = exceptions[c.ID]
	return c, root, err
}

// LoadCase reads one case's folder.
func LoadCase(dir string) (*Case, error) {
	if !contract.IsCase(dir) {
		return nil, fmt.Errorf("%s is not a case: it needs %s and %s", dir, contract.GrammarFile, contract.WordsFile)
	}
	c := &Case{ID: filepath.Base(dir), Dir: dir}
	root, err := yamlfile.Load(filepath.Join(dir, contract.WordsFile))
	if err != nil {
		return nil, err
	}
	listed, err := c.readWords(root)
	if err == nil {
		c.WhyNot, err = readWhyNot(filepath.Join(dir, whyNotFile), listed)
	}
	return c, err
}

// Needs derives the case's capabilities from its content, sorted.
func (c *Case) Needs() ([]string, error) {
	document, err := hcxml.Open(filepath.Join(c.Dir, contract.GrammarFile))
	if err != nil {
		return nil, err
	}
	return needsOf(document, c.hasSettings), nil
}

func needsOf(document *hcxml.Document, hasSettings bool) (needs []string) {
	if hasSettings {
		needs = append(needs, Settings)
	}
	if document.HasPhonology() {
		needs = append(needs, Phonology)
	}
	return needs
}

// Grammar returns the bytes of grammar.xml.
func (c *Case) Grammar() (string, error) {
	content, err := os.ReadFile(filepath.Join(c.Dir, contract.GrammarFile))
	return string(content), err
}

// EngineFiles returns the case's files without those that hold expectations.
func (c *Case) EngineFiles() (textfile.Folder, error) {
	files, err := textfile.LoadFolder(os.DirFS(c.Dir))
	for _, name := range []string{contract.WordsFile, whyNotFile, contract.SettingsFile} {
		delete(files, name)
	}
	return files, err
}

// Export returns a run's words.txt, expected.tsv and morpher.json.
func (c *Case) Export(r Run) textfile.Folder {
	var expected []byte
	for _, row := range r.Expected {
		if c.ExpectCrash {
			row.Status = contract.Started
		}
		expected = row.Append(expected)
	}
	return textfile.Folder{"words.txt": r.Words(), "expected.tsv": string(expected), contract.SettingsFile: r.Morpher}
}
