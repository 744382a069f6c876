package xample

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/testkit"
	"morphshim/internal/textfile"
)

var recording = flag.Bool("record", false, "record the real XAmple (XAMPLE) and hc.dll (HC_DLL) into testdata")

func TestMain(m *testing.M) {
	testkit.Main(m, map[string]func([]string) int{"xample": playXAmple})
}

// engineFlags name the real XAmple if there is one, and otherwise a stand-in that replays its recordings.
func engineFlags(t *testing.T) []string {
	t.Helper()
	if real := testkit.Real("XAMPLE"); real != "" && !*recording {
		return []string{"--xample", real}
	}
	recordings, err := filepath.Abs("testdata/recordings")
	testkit.Must(t, err)
	t.Setenv("TEST_RECORDINGS", recordings)
	if *recording {
		t.Setenv("TEST_RECORD_FROM", testkit.Need(t, "XAMPLE"))
	}
	return []string{"--xample", testkit.RoleProgram(t, "xample")}
}

// playXAmple finds a recording by everything that XAmple would read, so that it never answers for other input.
func playXAmple(args []string) int {
	files, _ := textfile.LoadFolder(os.DirFS("."))
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", strings.ReplaceAll(strings.Join(args, " "), os.DevNull, ""))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(hash, "%q %q", name, files[name])
	}
	path := filepath.Join(os.Getenv("TEST_RECORDINGS"), fmt.Sprintf("%x", hash.Sum(nil)[:6]))
	output := args[slices.Index(args, "-o")+1]
	if real := os.Getenv("TEST_RECORD_FROM"); real != "" {
		testkit.Record(path, exec.Command(real, args...), output)
	}
	return testkit.Replay(path, output)
}
