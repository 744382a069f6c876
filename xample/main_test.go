package xample

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
	_ "morphshim/xample/library" // XAMPLE may name the library
)

func TestMain(m *testing.M) {
	testkit.Main(m, map[string]func([]string) int{"xample": playXAmple})
}

// engineFlags name the real XAmple if there is one, and otherwise a stand-in that replays its recordings.
func engineFlags(t *testing.T) []string {
	t.Helper()
	return []string{"--xample", testkit.Engine(t, "XAMPLE", "xample", "recordings")}
}

var (
	comment    = regexp.MustCompile(`(?m)^[ \t]*\|.*\n|[ \t]*\|.*`)
	testNumber = regexp.MustCompile(`\bTest\d+`) // a projected test is named by its line, which comments move
)

// withoutComments keeps a recording from depending on what XAmple does not read.
func withoutComments(text string) string {
	return testNumber.ReplaceAllString(comment.ReplaceAllString(text, ""), "Test")
}

func playXAmple(args []string) int {
	files, _ := textfile.LoadFolder(os.DirFS("."))
	input := fmt.Sprintf("%q", strings.ReplaceAll(strings.Join(args, " "), os.DevNull, ""))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name != args[slices.Index(args, "-i")+1] {
			files[name] = withoutComments(files[name])
		}
		input += fmt.Sprintf("%q %q", name, files[name])
	}
	return testkit.Play(input, args[slices.Index(args, "-o")+1], func(real string) *exec.Cmd { return exec.Command(real, args...) })
}
