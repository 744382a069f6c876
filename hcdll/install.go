package hcdll

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"morphshim/internal/cache"
	"morphshim/internal/exit"
	"morphshim/internal/proc"
)

// PathVariable names the environment variable that points to hc.dll.
const PathVariable = "HC_DLL"

// Install is one build of hc.
type Install struct {
	Path   string // hc.dll, or an executable
	dotnet string // empty for an executable
	files  []string
	key    string // changes when hc is rebuilt
}

func newInstall(path, dotnet string) Install {
	files := buildFiles(path)
	return Install{path, dotnet, files, cache.Key(cache.Stamps(files...)...)}
}

// Find locates hc by the given path, PathVariable or PATH.
func Find(path string) (Install, error) {
	path = cmp.Or(path, os.Getenv(PathVariable), "hc")
	if info, err := os.Stat(path); err == nil && info.IsDir() && path != "hc" {
		path = filepath.Join(path, "hc.dll")
	}
	const fix = "give the path of hc.dll with --hc or " + PathVariable + ", or put hc on PATH"
	if !strings.EqualFold(filepath.Ext(path), ".dll") {
		path, err := proc.Find(path, "")
		if err != nil {
			return Install{}, exit.Unavailable.Errorf("HermitCrab was not found: %w; %s", err, fix)
		}
		return newInstall(path, ""), nil
	}
	if _, err := os.Stat(path); err != nil {
		return Install{}, exit.Unavailable.Errorf("HermitCrab was not found: %w; %s", err, fix)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return Install{}, err
	}
	dotnet, err := findDotnet()
	return newInstall(path, dotnet), err
}

func findDotnet() (string, error) {
	dotnet, err := exec.LookPath("dotnet")
	if root := os.Getenv("DOTNET_ROOT"); err != nil && root != "" {
		dotnet, err = proc.Find(filepath.Join(root, "dotnet"), "")
	}
	if err != nil {
		return "", exit.Unavailable.Errorf("dotnet was not found; install the .NET SDK and put dotnet on PATH, or set DOTNET_ROOT")
	}
	return dotnet, nil
}

func (i Install) args(rest ...string) []string {
	if i.dotnet == "" {
		return append([]string{i.Path}, rest...)
	}
	return append([]string{i.dotnet, i.Path}, rest...)
}

// env is the environment in which hc starts. An installed hc is a small program that looks for .NET by
// DOTNET_ROOT and in the system's own place, never on PATH, so it is told where the dotnet on PATH is.
func (i Install) env(tuning []string) []string {
	env := runtimeEnv(tuning)
	if i.dotnet != "" || os.Getenv("DOTNET_ROOT") != "" {
		return env
	}
	if root := dotnetRoot(); root != "" {
		env = append(env, "DOTNET_ROOT="+root)
	}
	return env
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

// buildFiles are what a build consists of: the tool, and the libraries and runtime settings beside it.
func buildFiles(tool string) []string {
	files := []string{tool}
	path, _ := filepath.EvalSymlinks(tool)
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".dll") || strings.HasSuffix(name, ".runtimeconfig.json") || strings.HasSuffix(name, ".deps.json") {
			files = append(files, filepath.Join(filepath.Dir(path), name))
		}
	}
	return files
}
