package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/template"
)

func TestMain(m *testing.M) {
	testkit.Main(m, map[string]func([]string) int{"adapter": playAdapter, "why-not": playWhyNot, "slots": playSlots, "overlook": playOverlook,
		"engine": shimtest.PlayEngine, "tracer": playTracer, "roots": playRoots})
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

const toyID = template.ExampleCase

// toySuite has a copy of the example's case under each id, and then the files.
func toySuite(t *testing.T, files textfile.Folder, ids ...string) string {
	all := textfile.Folder{}
	for name, content := range template.ExampleSuite() {
		for _, id := range append(ids, toyID) {
			all[strings.Replace(name, toyID, id, 1)] = content
		}
	}
	for name, content := range files {
		all[name] = content
	}
	return testkit.Dir(t, all)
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
