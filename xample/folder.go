package xample

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"morphshim/internal/textfile"
	"morphshim/shims"
)

// folder is an XAmple grammar's files, on disk or just projected. It is only ever read.
type folder struct {
	path      string
	names     []string
	read      func(name string) (string, error)
	projected bool // in this run, so that any fault in it is ours
}

func openFolder(path string, job *shims.Job) (*folder, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("an XAmple grammar is a folder, and a HermitCrab grammar is named *.xml: %w", err)
	}
	f := &folder{path: path}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") { // such as the ._ files that macOS adds
			f.names = append(f.names, entry.Name())
			job.Reads(filepath.Join(path, entry.Name()))
		}
	}
	f.read = func(name string) (string, error) {
		if name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")); !filepath.IsAbs(name) {
			name = filepath.Join(path, name)
		}
		job.Reads(name)
		return textfile.Read(name)
	}
	return f, nil
}

func projectedFolder(files textfile.Folder) *folder {
	return &folder{
		path: "the projection", names: slices.Sorted(maps.Keys(files)), projected: true,
		read: func(name string) (string, error) { return files[name], nil },
	}
}

// file reads a file that another names. As on Windows, its case need not match.
func (f *folder) file(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	sameName := func(other string) bool { return strings.EqualFold(textfile.NFC(other), textfile.NFC(name)) }
	if at := slices.IndexFunc(f.names, sameName); at >= 0 && !slices.Contains(f.names, name) {
		name = f.names[at]
	}
	return f.read(name)
}

// find returns the file of that name or else the only one with one of the endings; "" if there is none.
func (f *folder) find(name string, endings ...string) (string, error) {
	var found []string
	for _, candidate := range f.names {
		if strings.EqualFold(candidate, name) {
			return candidate, nil
		}
		if slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(candidate), ending) }) {
			found = append(found, candidate)
		}
	}
	if len(found) > 1 {
		return "", fmt.Errorf("%s has several files for one job (%s); keep one, or name it %s", f.path, strings.Join(found, ", "), name)
	}
	return strings.Join(found, ""), nil
}
