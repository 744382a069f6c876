package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"morphshim/internal/dev/adaptertest"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
)

func TestMain(m *testing.M) {
	testkit.Main(m, map[string]func([]string) int{"adapter": playAdapter, "broken": func([]string) int { return 0 }, "slots": playSlots, "overlook": playOverlook,
		"engine": shimtest.PlayEngine, "tracer": playTracer})
}

// install builds the commands and the example engine once, and puts them first on PATH.
var install = sync.OnceValue(func() error {
	dir := filepath.Join(testkit.Scratch(), "bin") + string(filepath.Separator)
	build := exec.Command("go", "build", "-buildvcs=false", "-o", dir, "./shims/cmd/...", "./template/example", "./internal/dev/faulty")
	build.Dir, build.Stderr = testkit.Root(), os.Stderr
	os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return build.Run()
})

// morphshim runs the command, checks its exit status and returns what it printed.
func morphshim(t *testing.T, code int, args ...string) string {
	t.Helper()
	testkit.Must(t, install())
	var printed strings.Builder
	if got := Run(t.Context(), args, &printed, &printed); got != code {
		t.Errorf("morphshim %q: exit %d, want %d:\n%s", args, got, code, printed.String())
	}
	return printed.String()
}

// verdicts lists the lines that start with a verdict, without their times or reasons.
func verdicts(printed string) (lines []string) {
	for line := range strings.Lines(printed) {
		if line = strings.TrimSpace(line); slices.Contains([]string{"[PASS]", "[FAIL]", "[SKIP]", "[WARN]"}, line[:min(6, len(line))]) {
			verdict, _, _ := strings.Cut(line, " (")
			lines = append(lines, verdict)
		}
	}
	return lines
}

const toyID = adaptertest.ToyID

var toySuite, toyGrammar, oneWord, withConstructs = adaptertest.ToySuite, adaptertest.ToyGrammar, adaptertest.OneWord, adaptertest.WithConstructs

const labelledWords = adaptertest.LabelledWords
