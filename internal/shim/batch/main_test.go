// The tests of package batch_test run the whole shim on real processes, with generic-shim's engine.
package batch_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/shim/batch"
	"morphshim/template"
)

func TestMain(m *testing.M) {
	testkit.Main(m, map[string]func([]string) int{
		"engine": shimtest.PlayEngine,
		"sleeper": func([]string) int {
			time.Sleep(time.Minute)
			return 0
		},
		"generic-shim": func(args []string) int {
			os.Args = append([]string{"generic-shim"}, args...)
			batch.Main(&template.Engine{})
			return 0
		},
	})
}

var fake, row, plain = shimtest.Fake, shimtest.Row, shimtest.Plain

func toy(t *testing.T) string {
	return filepath.Join(testkit.Dir(t, template.ExampleSuite()), template.ExampleCase, "grammar.xml")
}

func runWords(t *testing.T, words string, flags ...string) shimtest.Result {
	t.Helper()
	return shimtest.Batch(t, &template.Engine{}, plain(t), strings.ReplaceAll(words, " ", "\n"), flags...)
}
