package adapter

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
)

func TestShortAdaptersStandForTemplates(t *testing.T) {
	t.Chdir(testkit.Dir(t, textfile.Folder{"Field Works/SIL.Machine.Morphology.HermitCrab.dll": "", "pangloss/README": "", "my engine.yaml": ""}))
	programs := t.TempDir()
	for _, name := range []string{"hcdll-shim", "xample-shim", "generic-shim"} {
		testkit.Must(t, os.WriteFile(filepath.Join(programs, name+testkit.Exe), nil, 0o777))
	}
	t.Setenv("PATH", programs)
	const shim = "-shim batch {grammar} {words} {output} --morpher {morpher}"
	for written, want := range map[string]string{
		"hc":                           "hcdll" + shim,
		"pr/hc.dll --mode host":        "hcdll" + shim + " --hc pr/hc.dll --mode host",
		"Field Works":                  "hcdll" + shim + " --hc Field Works",
		`"Field Works" --ids gloss`:    "hcdll" + shim + " --hc Field Works --ids gloss",
		"hcdll-shim --ids id":          "hcdll" + shim + " --ids id",
		"xample":                       "xample" + shim,
		"lib/libxample.so":             "xample" + shim + " --xample lib/libxample.so",
		"XAmple64.exe":                 "xample" + shim + " --xample XAmple64.exe",
		"hfst":                         "generic" + shim + " --preset hfst",
		"my engine.yaml":               "generic" + shim + " --config my engine.yaml",
		"pangloss":                     "pangloss batch {grammar} {words} {output}",
		"java -jar p.jar":              "java -jar p.jar batch {grammar} {words} {output}",
		"hc {grammar} {words} {outpt}": "hc {grammar} {words} {outpt}",
	} {
		a, err := Resolve(written)
		testkit.Must(t, err)
		a.tokens[0] = strings.TrimSuffix(filepath.Base(a.tokens[0]), ".exe")
		testkit.Equal(t, written, strings.Join(a.tokens, " "), want)
		testkit.Equal(t, written+" is HermitCrab", a.IsHermitCrab(), strings.HasPrefix(want, "hcdll"))
	}
}
