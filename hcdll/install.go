package hcdll

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"morphshim/internal/base/cache"
)

const libraryFile = "SIL.Machine.Morphology.HermitCrab.dll"

var libraryFiles = []string{libraryFile, "SIL.Machine.dll", "SIL.Core.dll"}

// Install is one build of HermitCrab: the tool hc, or only its libraries.
type Install struct {
	Path    string // hc.dll, an executable, or the libraries' folder
	HasTool bool

	runner   string   // dotnet or mono; empty for what the system runs by itself
	assembly string   // the tool's main assembly; empty if it is a script, or a program that is not .NET
	folders  []string // in which the bridge looks for libraries, if there is no tool
	files    []string
	key      string // changes when it is rebuilt
}

func newTool(path, dotnet string) Install {
	i := Install{Path: path, HasTool: true, runner: dotnet}
	target, _ := filepath.EvalSymlinks(path)
	i.assembly = target
	if dotnet == "" {
		i.assembly = assemblyOfAppHost(target)
	}
	i.files = append([]string{path}, buildFiles(cmp.Or(i.assembly, target))...)
	i.key = cache.Key(cache.Stamps(i.files...)...)
	return i
}

func newLibraries(dir, runner string) Install {
	i := Install{Path: dir, runner: runner, folders: []string{dir}}
	for _, name := range libraryFiles {
		i.files = append(i.files, filepath.Join(dir, name))
	}
	i.key = cache.Key(cache.Stamps(i.files...)...)
	return i
}

// Files are what the build consists of.
func (i Install) Files() []string { return i.files }

// fileVersion is in a library's resources, as UTF-16.
var fileVersion = regexp.MustCompile(`F\x00i\x00l\x00e\x00V\x00e\x00r\x00s\x00i\x00o\x00n\x00+((?:[0-9.]\x00)+)`)

// String is the path and, for libraries, their version: nothing else tells a user of FieldWorks which they have.
func (i Install) String() string {
	if i.HasTool {
		return i.Path
	}
	library, _ := os.ReadFile(i.files[0])
	version := "of unknown version"
	if found := fileVersion.FindSubmatch(library); found != nil {
		version = strings.ReplaceAll(string(found[1]), "\x00", "")
	}
	return "HermitCrab " + version + " in " + i.Path + ", on " + cmp.Or(i.runner, "the .NET Framework")
}

// assemblyOfAppHost reads which assembly an installed hc starts. It has that path, from its own folder,
// in a slot of 1,024 bytes that is padded with zeros.
func assemblyOfAppHost(program string) string {
	const maxAppHostBytes = 1 << 20
	if info, err := os.Stat(program); err != nil || info.Size() > maxAppHostBytes {
		return ""
	}
	content, _ := os.ReadFile(program)
	const extension = ".dll"
	before, _, found := bytes.Cut(content, append([]byte(extension), make([]byte, 256)...))
	name := before[max(0, len(before)-1024):]
	for start := bytes.LastIndexByte(name, 0) + 1; found && start < len(name); start++ { // other data may stand right before it
		path := filepath.Join(filepath.Dir(program), string(name[start:])+extension)
		if isFile(strings.TrimSuffix(path, extension) + ".runtimeconfig.json") {
			return path
		}
	}
	return ""
}

// command starts a program of this build.
func (i Install) command(program string, args ...string) []string {
	if i.runner == "" {
		return append([]string{program}, args...)
	}
	return append([]string{i.runner, program}, args...)
}

// env is the environment in which it starts. An installed hc is a small program that looks for .NET by
// DOTNET_ROOT and in the system's own place, never on PATH, so it is told where the dotnet on PATH is.
func (i Install) env(tuning []string) []string {
	env := runtimeEnv(tuning)
	if i.runner != "" || os.Getenv("DOTNET_ROOT") != "" {
		return env
	}
	if root := dotnetRoot(); root != "" {
		env = append(env, "DOTNET_ROOT="+root)
	}
	return env
}

// buildFiles are what a tool consists of: the libraries and settings beside it, and the libraries for
// particular systems. A self-contained one has all of .NET there.
func buildFiles(tool string) (files []string) {
	dir := filepath.Dir(tool)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		isLibrary := slices.Contains([]string{".dll", ".so", ".dylib"}, strings.ToLower(filepath.Ext(name)))
		if isLibrary || strings.Contains(name, ".runtimeconfig.") || strings.HasSuffix(name, ".deps.json") {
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
