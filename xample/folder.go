package xample

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/shim/batch"
)

// folder is an XAmple grammar's files, on disk or just projected. It is only ever read.
type folder struct {
	path        string
	names       []string
	chosen      string // the command file or *adctl.txt that the user named in place of the folder
	wordGrammar string // the value of --word-grammar
	read        func(name string) (string, error)
	projected   bool // in this run, so that any fault in it is ours
}

// file has a grammar file's own bytes, but for a BOM and CRs, on which XAmple loses entries and rules.
// The zero value is a file that the grammar does not have.
type file struct {
	name, text string
}

func openFolder(dir string, charset textfile.Charset, job *batch.Job) (*folder, error) {
	f := &folder{path: dir}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() && hasEnding(dir, ".cmd", controlEnding) {
		f.path, f.chosen = filepath.Dir(dir), filepath.Base(dir)
	}
	entries, err := os.ReadDir(f.path)
	if err != nil {
		return nil, fmt.Errorf("an XAmple grammar is a folder or its command file, and a HermitCrab grammar is named *.xml: %w", err)
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") { // such as the ._ files that macOS adds
			f.names = append(f.names, entry.Name())
		}
	}
	f.read = func(name string) (string, error) {
		if !slices.Contains(f.names, name) {
			name, _ = charset.Decode(name)
		}
		located := locate(f.path, name)
		job.Reads(located)
		return readFile(located)
	}
	return f, nil
}

// readFile drops the Ctrl-Z that ends a file from DOS. On Windows XAmple reads nothing after one.
func readFile(path string) (string, error) {
	const ctrlZ = "\x1a"
	text, err := textfile.ReadUnchecked(path)
	before, after, _ := strings.Cut(text, ctrlZ)
	if runtime.GOOS == "windows" || strings.Trim(after, ctrlZ+spaces+"\x00") == "" {
		return before, err
	}
	return text, err
}

func projectedFolder(files textfile.Folder) *folder {
	return &folder{
		path: "the projection", names: slices.Sorted(maps.Keys(files)), projected: true,
		read: func(name string) (string, error) { return files[name], nil },
	}
}

var absolutePath = regexp.MustCompile(`^([A-Za-z]:|/)`)

// locate finds a file that a command file names, as Windows would: with either slash, and in any case.
// An absolute path that is not there was written on another machine, and means the file in the folder.
func locate(dir, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if absolutePath.MatchString(name) {
		if _, err := os.Stat(name); err == nil && filepath.IsAbs(name) {
			return filepath.FromSlash(name)
		}
		name = path.Base(name)
	}
	for part := range strings.SplitSeq(name, "/") {
		dir = filepath.Join(dir, inAnyCase(dir, part))
	}
	return dir
}

// checkReadsItsOwnFiles refuses a version of a grammar whose own file is passed over for another of that name, as in
// a copied folder whose command file still has the paths of the original. An edit of it would go unseen.
func checkReadsItsOwnFiles(dir string, read []string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	isRead := func(path string) bool {
		return slices.ContainsFunc(read, func(other string) bool { return textfile.IsSameFile(path, other) })
	}
	for _, path := range read {
		if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) || filepath.Base(path) == contract.SettingsFile {
			continue
		}
		taken, err := readFile(path)
		for rest, more := filepath.ToSlash(path), err == nil; more; _, rest, more = strings.Cut(rest, "/") {
			own := locate(dir, "./"+rest)
			if text, err := readFile(own); err == nil && text != taken && !isRead(own) {
				return fmt.Errorf("XAmple would read %s, and not the folder's own %s, which differs; "+
					"name the file without its folder in the command file, or give --word-grammar from outside both folders", path, own)
			}
		}
	}
	return nil
}

func inAnyCase(dir, name string) string {
	if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
		return name
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.EqualFold(textfile.NFC(entry.Name()), textfile.NFC(name)) {
			return entry.Name()
		}
	}
	return name
}

func hasEnding(name string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(name), ending) })
}

// named returns the first of the names that the folder has, in any case; "" if it has none.
func (f *folder) named(names ...string) string {
	for _, name := range names {
		if at := slices.IndexFunc(f.names, func(other string) bool { return strings.EqualFold(other, name) }); at >= 0 {
			return f.names[at]
		}
	}
	return ""
}

func (f *folder) endingIn(endings ...string) []string {
	return slices.DeleteFunc(slices.Clone(f.names), func(name string) bool { return !hasEnding(name, endings...) })
}

// find reads the first of the named files that is there, or else the only one of the others.
func (f *folder) find(names, others []string) (file, error) {
	name := f.named(names...)
	switch {
	case name != "":
	case len(others) == 0:
		return file{}, nil
	case len(others) == 1:
		name = others[0]
	default:
		return file{}, fmt.Errorf("%s has several files for one job (%s); keep one, or name it %s", f.path, strings.Join(others, ", "), names[len(names)-1])
	}
	text, err := f.read(name)
	return file{name, text}, err
}
