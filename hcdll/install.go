package hcdll

import (
	"bytes"
	"cmp"
	"io/fs"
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
	Path     string // hc.dll, or an executable
	dotnet   string // empty for an executable
	assembly string // its main assembly; empty if it is a script, or a program that is not .NET
	files    []string
	key      string // changes when hc is rebuilt
}

func newInstall(path, dotnet string) Install {
	i := Install{Path: path, dotnet: dotnet, files: []string{path}}
	target, _ := filepath.EvalSymlinks(path)
	i.assembly = target
	if dotnet == "" {
		i.assembly = assemblyOfAppHost(target)
	}
	i.files = append(i.files, buildFiles(cmp.Or(i.assembly, target))...)
	i.key = cache.Key(cache.Stamps(i.files...)...)
	return i
}

// assemblyOfAppHost reads which assembly an installed hc starts. It has that path, from its own folder,
// in a slot of 1,024 bytes that is padded with zeros.
func assemblyOfAppHost(program string) string {
	if info, err := os.Stat(program); err != nil || info.Size() > maxAppHostBytes {
		return ""
	}
	content, _ := os.ReadFile(program)
	const extension = ".dll"
	before, _, found := bytes.Cut(content, append([]byte(extension), make([]byte, 256)...))
	name := before[max(0, len(before)-1024):]
	for start := bytes.LastIndexByte(name, 0) + 1; found && start < len(name); start++ { // other data may stand right before it
		path := filepath.Join(filepath.Dir(program), string(name[start:])+extension)
		if _, err := os.Stat(strings.TrimSuffix(path, extension) + ".runtimeconfig.json"); err == nil {
			return path
		}
	}
	return ""
}

const maxAppHostBytes = 1 << 20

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

// buildFiles are what a build consists of: the libraries and settings beside the tool, and the libraries
// for particular systems.
func buildFiles(tool string) (files []string) {
	dir := filepath.Dir(tool)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		if strings.EqualFold(filepath.Ext(name), ".dll") || strings.Contains(name, ".runtimeconfig.") || strings.HasSuffix(name, ".deps.json") {
			files = append(files, filepath.Join(dir, name))
		}
	}
	filepath.WalkDir(filepath.Join(dir, "runtimes"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return nil
	})
	return files
}
