package batch

import (
	"fmt"
	"path/filepath"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/textfile"
)

// OwnGrammar finds the engine's own grammar: --engine-grammar, a grammar argument that is not XML,
// name beside grammar.xml, or name in the suite's case with the same grammar.xml. The path is empty
// if there is none.
func (j *Job) OwnGrammar(name string) (path, origin string, err error) {
	beside := filepath.Join(filepath.Dir(j.Grammar), name)
	switch {
	case j.EngineGrammar != "":
		return j.EngineGrammar, "from --engine-grammar", nil
	case !j.IsXML():
		return j.Grammar, "given as the grammar", nil
	case name == "":
		return "", "", nil
	case exists(beside):
		path, origin = beside, "beside "+filepath.Base(j.Grammar)
	case j.suite != "":
		if path, err = j.findInSuite(name); path == "" {
			return "", "", err
		}
		origin = "from the suite's matching case"
	default:
		return "", "", nil
	}
	path, err = j.Input("the engine's grammar", path)
	return path, origin, err
}

func (j *Job) findInSuite(name string) (string, error) {
	ids, err := contract.CaseIDs(j.suite)
	if err != nil {
		return "", fmt.Errorf("%w; correct --suite or %s", err, contract.SuiteVariable)
	}
	wanted, err := textfile.ReadUnchecked(j.Grammar)
	if err != nil {
		return "", err
	}
	var found []string
	for _, id := range ids {
		candidate := filepath.Join(j.suite, id, name)
		if !exists(candidate) {
			continue
		}
		text, err := textfile.ReadUnchecked(filepath.Join(j.suite, id, contract.GrammarFile))
		if err != nil {
			return "", err
		}
		if text == wanted {
			found = append(found, candidate)
		}
	}
	switch len(found) {
	case 0:
		return "", nil
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("the grammar matches several cases of the suite (%s); choose with --engine-grammar, or make their grammar.xml differ",
		strings.Join(found, ", "))
}
