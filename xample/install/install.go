// Package install finds XAmple on this machine.
package install

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
	"morphshim/internal/shim/fieldworks"
)

// PathVariable names the environment variable that points to XAmple.
const PathVariable = "XAMPLE"

// Install is an XAmple on this machine: the program, or the library that FieldWorks has.
type Install struct {
	Path      string
	IsLibrary bool
}

// namesInFolder are the files that XAmple comes as, the preferred one first.
var namesInFolder = []string{"xample", "xample.exe", "xample.dll", "xample64.exe", "libxample.so"}

// Find locates XAmple by the given path or PathVariable, which may name its folder. Without either
// it looks on PATH, and then where FieldWorks is installed.
func Find(path string) (Install, error) {
	const fix = "give the path of xample or xample.dll with --xample or " + PathVariable
	if path = cmp.Or(path, os.Getenv(PathVariable)); path != "" {
		install, err := findAt(path)
		if err != nil {
			return install, exit.Unavailable.Errorf("XAmple was not found: %w; %s", err, fix)
		}
		return install, nil
	}
	for _, name := range []string{"xample", "xample64"} {
		if program, err := proc.Find(name, ""); err == nil {
			return Install{Path: program}, nil
		}
	}
	for _, dir := range fieldworks.Folders() {
		if install, err := findAt(dir); err == nil {
			return install, nil
		}
	}
	return Install{}, exit.Unavailable.Errorf("XAmple was not found on PATH or in FieldWorks' folder; %s", fix)
}

func findAt(path string) (Install, error) {
	for _, name := range namesInFolder {
		if info, err := os.Stat(filepath.Join(path, name)); err == nil && !info.IsDir() {
			path = filepath.Join(path, name)
			break
		}
	}
	if !isLibraryName(filepath.Base(path)) {
		program, err := proc.Find(path, "")
		return Install{Path: program}, err
	}
	if _, err := os.Stat(path); err != nil {
		return Install{}, err
	}
	library, err := filepath.Abs(path)
	return Install{Path: library, IsLibrary: true}, err
}

func isLibraryName(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".dll" || extension == ".so" || extension == ".dylib" || strings.Contains(name, ".so.")
}
