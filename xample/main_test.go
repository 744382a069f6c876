package xample

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/testkit"
	"morphshim/internal/textfile"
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

func playXAmple(args []string) int {
	files, _ := textfile.LoadFolder(os.DirFS("."))
	input := fmt.Sprintf("%q", strings.ReplaceAll(strings.Join(args, " "), os.DevNull, ""))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		input += fmt.Sprintf("%q %q", name, files[name])
	}
	return testkit.Play(input, args[slices.Index(args, "-o")+1], func(real string) *exec.Cmd { return exec.Command(real, args...) })
}
