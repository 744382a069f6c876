package hcdll

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
	"morphshim/internal/shim/fieldworks"
)

// PathVariable names the environment variable that points to HermitCrab.
const PathVariable = "HC_DLL"

// Find locates HermitCrab by the given path or PathVariable. Without either it looks for hc on PATH, and then
// where FieldWorks is installed.
func Find(path string) (Install, error) {
	const fix = "give the path of hc.dll, or of a folder with HermitCrab's libraries, with --hc or " + PathVariable
	if path = cmp.Or(path, os.Getenv(PathVariable)); path != "" {
		install, err := findAt(path)
		if err != nil && exit.CodeOf(err) != exit.Unavailable {
			err = exit.Unavailable.Errorf("HermitCrab was not found: %w; %s", err, fix)
		}
		return install, err
	}
	if program, err := proc.Find("hc", ""); err == nil {
		return newTool(program, ""), nil
	}
	for _, dir := range fieldworks.Folders() {
		if isFile(filepath.Join(dir, libraryFile)) {
			return findLibraries(dir)
		}
	}
	return Install{}, exit.Unavailable.Errorf("HermitCrab was not found on PATH or in FieldWorks' folder; %s", fix)
}

func findAt(path string) (Install, error) {
	switch {
	case isFile(filepath.Join(path, "hc.dll")):
		path = filepath.Join(path, "hc.dll")
	case isFile(filepath.Join(path, libraryFile)):
		return findLibraries(path)
	case strings.EqualFold(filepath.Base(path), libraryFile) && isFile(path):
		return findLibraries(filepath.Dir(path))
	}
	if !strings.EqualFold(filepath.Ext(path), ".dll") {
		program, err := proc.Find(path, "")
		if err != nil {
			return Install{}, err
		}
		return newTool(program, ""), nil
	}
	if _, err := os.Stat(path); err != nil {
		return Install{}, err
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return Install{}, err
	}
	dotnet, err := findDotnet()
	return newTool(path, dotnet), err
}

// findLibraries also finds what is to run them. Windows has the .NET Framework, on which FieldWorks runs them too.
func findLibraries(dir string) (Install, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Install{}, err
	}
	for _, name := range libraryFiles {
		if !isFile(filepath.Join(dir, name)) {
			return Install{}, exit.Unavailable.Errorf("%s lacks %s; it needs %s", dir, name, strings.Join(libraryFiles, ", "))
		}
	}
	if runtime.GOOS == "windows" {
		return newLibraries(dir, ""), nil
	}
	runner, err := findDotnet()
	if err != nil {
		runner, err = proc.Find("mono", "")
	}
	if err != nil {
		return Install{}, exit.Unavailable.Errorf("HermitCrab's libraries need the .NET runtime or Mono; put dotnet or mono on PATH, or set DOTNET_ROOT")
	}
	return newLibraries(dir, runner), nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func findDotnet() (string, error) {
	dotnet, err := exec.LookPath("dotnet")
	if root := os.Getenv("DOTNET_ROOT"); err != nil && root != "" {
		dotnet, err = proc.Find(filepath.Join(root, "dotnet"), "")
	}
	if err != nil {
		return "", exit.Unavailable.Errorf("dotnet was not found; install the .NET runtime and put dotnet on PATH, or set DOTNET_ROOT")
	}
	return dotnet, nil
}

// dotnetRoot is the folder of the .NET that dotnet on PATH belongs to; "" if there is none.
func dotnetRoot() string {
	dotnet, err := exec.LookPath("dotnet")
	if err == nil {
		dotnet, err = filepath.EvalSymlinks(dotnet)
	}
	if err != nil {
		return ""
	}
	// The second is for Homebrew, whose dotnet is a script in bin.
	for _, root := range []string{filepath.Dir(dotnet), filepath.Join(dotnet, "../../libexec")} {
		if _, err := os.Stat(filepath.Join(root, "host", "fxr")); err == nil {
			return root
		}
	}
	return ""
}
