package command

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/testkit"
)

// layers are listed from the top. A package may import those of its own layer and below.
var layers = [][]string{
	{"shims/cmd", "internal/bench", "internal/release"},
	{"internal/command", "internal/doctor", "internal/gold"},
	{"hcdll", "xample", "template"},
	{"internal/wire", "internal/shimtest"},
	{"internal/batch"},
	{"internal"},
}

const engineLayer = 2

func layerOf(path string) (number int, root string) {
	for number, roots := range layers {
		for _, root := range roots {
			if strings.HasPrefix(path+"/", "morphshim/"+root+"/") {
				return number, root
			}
		}
	}
	return -1, ""
}

func TestImportsRunOneWay(t *testing.T) {
	list := exec.Command("go", "list", "-buildvcs=false", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Dir = testkit.Root()
	listing, err := list.Output()
	testkit.Must(t, err)
	testkit.Contains(t, string(listing), "morphshim/internal/batch ")
	for line := range strings.Lines(string(listing)) {
		path, imports := strings.Fields(line)[0], strings.Fields(line)[1:]
		layer, root := layerOf(path)
		if layer < 0 {
			t.Errorf("%s is outside the layout", path)
		}
		for _, imported := range imports {
			other, otherRoot := layerOf(imported)
			if other >= 0 && other < layer || layer == engineLayer && other == layer && otherRoot != root {
				t.Errorf("%s imports %s", path, imported)
			}
		}
		if slices.Contains(imports, "morphshim/xample/library") && path != "morphshim/shims/cmd/xample-shim" {
			t.Errorf("%s imports XAmple's loader, and so would not be static", path)
		}
	}
}
