// Package shimtest runs a shim inside a test.
package shimtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/exit"
	"morphshim/internal/contract"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/shim/batch"
)

// Result is how a shim ended.
type Result struct {
	Output         string // the path, after Batch
	Code           exit.Code
	Stdout, Stderr string
	Rows           []string // see testkit.Rows; nil if there is no output
}

// Run runs a shim with these arguments.
func Run(t testing.TB, engine batch.Engine, args ...string) Result {
	t.Helper()
	var stdout, stderr strings.Builder
	result := Result{Code: batch.Run(t.Context(), engine, args, &stdout, &stderr)}
	result.Stdout, result.Stderr = stdout.String(), stderr.String()
	return result
}

// Batch runs a word list, given as the text of its file, into a new output.
func Batch(t testing.TB, engine batch.Engine, grammar, words string, flags ...string) Result {
	t.Helper()
	dir := t.TempDir()
	list, output := filepath.Join(dir, "words.txt"), filepath.Join(dir, "output.tsv")
	testkit.Must(t, os.WriteFile(list, []byte(words), 0o666))
	result := Run(t, engine, append([]string{"batch", grammar, list, output}, flags...)...)
	result.Rows, result.Output = testkit.Rows(t, output), output
	return result
}

// Want checks the exit status, and that stderr has each of the parts.
func (r Result) Want(t testing.TB, code exit.Code, stderrParts ...string) Result {
	t.Helper()
	if r.Code != code {
		t.Errorf("exit %d, want %d; stderr:\n%.3000s", r.Code, code, r.Stderr)
	}
	testkit.Contains(t, r.Stderr, stderrParts...)
	return r
}

// WantRows checks the whole output. With no rows, there must be no output file.
func (r Result) WantRows(t testing.TB, rows ...string) {
	t.Helper()
	testkit.Equal(t, "rows", r.Rows, rows)
}

// OracleCase is a case of the suite, with what the real hc.dll wrote for it.
type OracleCase struct {
	ID, Grammar, Words string
	Rows               []string
	Crashes            bool
}

// Oracle reads the folder named oracle beside a suite, and skips the test if there is none.
func Oracle(t testing.TB, suite string) (cases []OracleCase) {
	t.Helper()
	ids, err := contract.CaseIDs(suite)
	testkit.Must(t, err)
	for _, id := range ids {
		dir := filepath.Join(suite, "..", "oracle", id)
		rows := testkit.Rows(t, filepath.Join(dir, "oracle.tsv"))
		if rows == nil {
			t.Skipf("%s has no oracle folder beside it", contract.SuiteVariable)
		}
		c := OracleCase{ID: id, Grammar: filepath.Join(suite, id, contract.GrammarFile), Words: testkit.Read(t, dir, "words.txt")}
		for i, row := range rows {
			if c.Crashes = strings.HasSuffix(row, " STARTED"); !c.Crashes || i == len(rows)-1 {
				c.Rows = append(c.Rows, row)
			}
		}
		cases = append(cases, c)
	}
	return cases
}
