package report

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/testkit"
)

const hostile = "</td><script>alert(1)</script>"

func example() Report {
	finding := struct {
		Run string `json:"run"`
		contract.Difference
	}{"r", contract.Difference{Word: "w", Kind: "analyses", Message: hostile, Extra: []string{hostile + "|w"}, Note: hostile}}
	return Report{
		Title: "Comparison", Summary: []string{"totals: 1 word", hostile}, Runs: []Run{{ID: hostile, Line: "[DIFF] r", Failure: "# " + hostile}},
		Page: Page{Title: "T", Body: `{{template "difference" .}}`, Data: finding}, Findings: slices.Values([]any{finding}),
	}
}

func written(t *testing.T, dir string) textfile.Folder {
	folder, err := Claim(dir)
	testkit.Must(t, err)
	testkit.Must(t, folder.Write(example))
	files, err := textfile.LoadFolder(os.DirFS(dir))
	testkit.Must(t, err)
	return files
}

func TestUsersTextStaysText(t *testing.T) {
	files := written(t, t.TempDir())
	testkit.Equal(t, "escaped copies on the page", strings.Count(files[pageFile], "&lt;script&gt;"), 4)
	testkit.Equal(t, "a script", strings.Contains(files[pageFile]+files[junitFile], "<script"), false)
	for line := range strings.Lines(files[summaryFile]) {
		if strings.Contains(line, hostile) && !strings.HasPrefix(line, "    ") {
			t.Errorf("outside a code block: %s", line)
		}
	}
}

func TestAPageIsKnownByItsMarkWhateverItsStyle(t *testing.T) {
	files := written(t, t.TempDir())
	files[pageFile] = regexp.MustCompile(`(?s)<meta.*</style>`).ReplaceAllString(files[pageFile], "")
	testkit.Contains(t, written(t, testkit.Dir(t, files))[pageFile], "<style>")
}

func TestAFileOfTheUsersIsNeverReplaced(t *testing.T) {
	for _, file := range ownFiles {
		files := written(t, t.TempDir())
		files[file.name] = "# mine\n"
		dir := testkit.Dir(t, files)
		_, err := Claim(dir)
		testkit.Contains(t, fmt.Sprint(err), "no report wrote ("+file.name)
		left, _ := textfile.LoadFolder(os.DirFS(dir))
		testkit.Equal(t, "the folder", left, files)
	}
}
