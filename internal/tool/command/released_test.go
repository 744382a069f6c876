package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
	"morphshim/template"
)

// The files in testdata/0.1.0 were written by that release, and must open in every later one.
func TestFilesOfTheFirstReleaseStillOpen(t *testing.T) {
	released, err := textfile.LoadFolder(os.DirFS(filepath.Join("testdata", "0.1.0")))
	testkit.Must(t, err)
	lexicon := toyID + "/lexicon.txt"
	suite := toySuite(t, textfile.Folder{lexicon: strings.ReplaceAll(template.ExampleSuite()[lexicon], "CAT", "DOG")})
	testkit.Must(t, install())
	t.Chdir(testkit.Dir(t, released))
	const shim = "generic-shim batch {grammar} {words} {output} --morpher {morpher} --config "

	testkit.Contains(t, run(t, 0, suite, shim+"engine.yaml", "--baseline", "known.yaml"), "2 known to fail")
	testkit.Contains(t, run(t, 1, toySuite(t, nil), shim+"engine.yaml", "--baseline", "known.yaml"), "no longer fails")
	morphshim(t, 0, "accept", "report", "--baseline", "accepted.yaml")
	testkit.Contains(t, run(t, 0, suite, shim+"engine.yaml", "--baseline", "accepted.yaml"), "2 known to fail")

	resume := exec.Command("generic-shim", "batch", filepath.Join(suite, toyID, "grammar.xml"), "words.txt", "output.tsv", "--config", "engine.yaml", "--resume")
	testkit.Must(t, resume.Run())
	added, _ := strings.CutPrefix(testkit.Read(t, "output.tsv"), released["output.tsv"])
	testkit.Equal(t, "the rows added", strings.Count(added, "\n"), 1)

	testkit.NeedTools(t, "python3") // the starter speaks version 1 of the wire format
	testkit.Contains(t, run(t, 0, toySuite(t, nil), shim+"starter/engine.yaml"), "2 passed")
}
