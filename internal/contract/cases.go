package contract

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// The files that make a folder a case, and the settings of a run.
const (
	GrammarFile  = "grammar.xml"
	WordsFile    = "words.yaml"
	SettingsFile = "morpher.json"
)

// SuiteVariable names the environment variable that points to a local copy of the suite.
const SuiteVariable = "HC_CONFORMANCE_SUITE"

// CaseVariable names the environment variable in which the runner gives the folder of the case being run.
const CaseVariable = "MORPHSHIM_CASE"

// Categories are the folders of a suite that hold cases.
var Categories = []string{"edge-cases", "languages"}

// IsCase reports whether dir holds both files of a case.
func IsCase(dir string) bool {
	for _, name := range []string{GrammarFile, WordsFile} {
		if _, err := os.Stat(filepath.Join(dir, name)); errors.Is(err, fs.ErrNotExist) {
			return false
		}
	}
	return true
}

// CaseIDs lists a suite's cases in order. An id is also the case's path below root.
func CaseIDs(root string) ([]string, error) {
	if _, err := os.ReadDir(root); err != nil {
		return nil, fmt.Errorf("cannot read the suite: %w", err)
	}
	var ids []string
	for _, category := range Categories {
		entries, err := os.ReadDir(filepath.Join(root, category))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, entry := range entries {
			if id := category + "/" + entry.Name(); !entry.Type().IsRegular() && IsCase(filepath.Join(root, id)) {
				ids = append(ids, id)
			}
		}
	}
	return ids, nil
}
