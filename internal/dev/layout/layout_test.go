// Package layout holds the imports to what docs/architecture.md says.
package layout

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/dev/testkit"
)

// rooms has the folders of each part of the project. The first that holds a package is its room.
var rooms = []struct {
	name      string
	folders   []string
	mayImport string // other rooms; its own is always allowed
}{
	{"base", []string{"internal/base"}, ""},
	{"formats", []string{"internal/contract", "internal/hcxml"}, "base"},
	{"shim", []string{"internal/shim"}, "base formats"},
	{"dev", []string{"internal/dev", "hcdll/bridge/build", "template/lookup/lookuptest"}, "base formats shim hcdll xample template tool"},
	{"hcdll", []string{"hcdll"}, "base formats shim"},
	{"xample", []string{"xample"}, "base formats shim"},
	{"template", []string{"template"}, "base formats shim"},
	// A tool asks an engine's package where its engine is, or how its files are written. It runs none but by a command line.
	{"tool", []string{"internal/tool", "shims/cmd/morphshim"}, "base formats hcdll xample template"},
	{"shim programs", []string{"shims/cmd"}, "shim hcdll xample template"},
}

func roomOf(path string) (name string, mayImport []string) {
	for _, room := range rooms {
		for _, folder := range room.folders {
			if strings.HasPrefix(path+"/", "morphshim/"+folder+"/") {
				return room.name, append(strings.Fields(room.mayImport), room.name)
			}
		}
	}
	return "", nil
}

func TestImportsRunOneWay(t *testing.T) {
	list := exec.Command("go", "list", "-buildvcs=false", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Dir = testkit.Root()
	listing, err := list.Output()
	testkit.Must(t, err)
	testkit.Contains(t, string(listing), "morphshim/internal/shim/batch ")
	for line := range strings.Lines(string(listing)) {
		path, imports := strings.Fields(line)[0], strings.Fields(line)[1:]
		room, mayImport := roomOf(path)
		if room == "" {
			t.Errorf("%s is outside the layout", path)
		}
		for _, imported := range imports {
			if other, _ := roomOf(imported); other != "" && !slices.Contains(mayImport, other) {
				t.Errorf("%s imports %s", path, imported)
			}
		}
		if slices.Contains(imports, "morphshim/xample/library") && path != "morphshim/shims/cmd/xample-shim" {
			t.Errorf("%s imports XAmple's loader, and so would not be static", path)
		}
		if path == "morphshim/internal/tool/verdict" && slices.ContainsFunc(imports, func(other string) bool { return other == "context" || other == "fmt" }) {
			t.Errorf("%s must run no process and word no message", path)
		}
	}
}
