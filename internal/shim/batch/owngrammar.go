package batch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
)

// OwnGrammar finds the engine's own grammar: --engine-grammar, a grammar argument that is not XML, name
// beside grammar.xml, or name in the case that grammar.xml was copied from. The path is empty if there is none.
func (j *Job) OwnGrammar(name string) (path, origin string, err error) {
	switch {
	case j.EngineGrammar != "":
		return j.EngineGrammar, "from --engine-grammar", nil
	case !j.IsXML():
		return j.Grammar, "given as the grammar", nil
	case name == "":
		return "", "", nil
	}
	dir, origin := filepath.Dir(j.Grammar), "beside "+filepath.Base(j.Grammar)
	switch caseDir := os.Getenv(contract.CaseVariable); {
	case exists(filepath.Join(dir, name)):
	case caseDir != "":
		if _, err := os.ReadDir(caseDir); err != nil {
			return "", "", fmt.Errorf("cannot read the case's folder: %w; correct %s", err, contract.CaseVariable)
		}
		dir, origin = caseDir, "from the case's folder"
	case j.suite != "":
		if dir, err = j.findInSuite(name); dir == "" {
			return "", "", err
		}
		origin = "from the suite's matching case"
	}
	if !exists(filepath.Join(dir, name)) {
		return "", "", nil
	}
	path, err = j.Input("the engine's grammar", filepath.Join(dir, name))
	return path, origin, err
}

// findInSuite is for the official harness, which copies only grammar.xml. It returns the folder of the one
// case with that content, if that has the file.
func (j *Job) findInSuite(name string) (string, error) {
	ids, err := contract.CaseIDs(j.suite)
	if err != nil {
		return "", fmt.Errorf("%w; correct --suite or %s", err, contract.SuiteVariable)
	}
	hasFile := func(id string) bool { return exists(filepath.Join(j.suite, id, name)) }
	if !slices.ContainsFunc(ids, hasFile) {
		return "", nil
	}
	wanted, err := textfile.ReadUnchecked(j.Grammar)
	if err != nil {
		return "", err
	}
	var matching []string
	for _, id := range ids {
		path := filepath.Join(j.suite, id, contract.GrammarFile)
		if textfile.IsSameFile(path, j.Grammar) {
			return filepath.Dir(path), nil // no copy, so there is no doubt
		}
		text, err := textfile.ReadUnchecked(path)
		if err != nil {
			return "", err
		}
		if text == wanted {
			matching = append(matching, id)
		}
	}
	if !slices.ContainsFunc(matching, hasFile) {
		return "", nil
	}
	if len(matching) > 1 {
		return "", fmt.Errorf("the grammar matches several cases of the suite (%s), so whose %s is meant cannot be told; "+
			"make their grammar.xml differ, if only in a comment, or use morphshim run", strings.Join(matching, ", "), name)
	}
	return filepath.Join(j.suite, matching[0]), nil
}
