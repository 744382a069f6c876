package warm

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"morphshim/internal/base/cache"
	"morphshim/internal/base/proc"
)

// maxWatched bounds the time that finding an engine's files may take.
const maxWatched = 20_000

// bookkeeping differs between calls and means nothing to an engine.
var bookkeeping = []string{"_", "OLDPWD", "PWD", "SHLVL", proc.MarkVariable}

// engineKey changes whenever a new process could behave differently from a resident one.
func engineKey(command proc.Command, resident Resident) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	environment := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(bookkeeping, name) || name == resident.JobVariable
	})
	slices.Sort(environment)
	files, err := FilesOf(command, resident.Files)
	if err != nil {
		return "", err
	}
	files = slices.DeleteFunc(files, resident.IsOfJob)
	return cache.Key(slices.Concat(command.Args, []string{command.Dir}, command.Env, environment, cache.Stamps(append(files, self)...))...), nil
}

// FilesOf lists what an engine is built from: the program and the files and folders that its arguments or extra name. A script or
// library brings in every file of its kind in and below its folder, since it may import them.
func FilesOf(command proc.Command, extra []string) ([]string, error) {
	var files []string
	visited := 0
	for i, name := range slices.Concat(command.Args, extra) {
		if _, value, isFlag := strings.Cut(name, "="); isFlag && strings.HasPrefix(name, "-") {
			name = value
		}
		if 0 < i && i < len(command.Args) && command.Args[i-1] == "-m" { // python -m package.module
			top, _, _ := strings.Cut(name, ".")
			if name = top; isFile(filepath.Join(command.Dir, top+".py")) {
				name += ".py"
			}
		}
		if !filepath.IsAbs(name) {
			name = filepath.Join(command.Dir, name)
		}
		root, err := filepath.EvalSymlinks(name)
		if err != nil {
			continue
		}
		kind := ""
		if isFile(root) {
			files = append(files, root)
			if !IsScript(root) {
				continue
			}
			kind, root = filepath.Ext(root), filepath.Dir(root)
		}
		err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch visited++; {
			case visited > maxWatched:
				return fmt.Errorf("%s holds over %d files, too many to watch for changes; give the engine a folder of its own", root, maxWatched)
			case err != nil:
			case entry.IsDir() && path != root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__pycache__"):
				return filepath.SkipDir
			case !entry.IsDir() && strings.HasSuffix(path, kind):
				files = append(files, path)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

var importable = strings.Fields(".py .js .mjs .cjs .ts .go .rb .pl .lua .php .r .R .jl .jar .dll .sh .ps1")

// IsScript reports a file of code, which may import others of its kind.
func IsScript(path string) bool { return slices.Contains(importable, filepath.Ext(path)) }

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
