package textfile

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Folder is file contents by slash-separated relative name.
type Folder map[string]string

// Write creates the files under dir. It changes nothing if one exists with other content, since
// that may be the user's work.
func (f Folder) Write(dir string) error {
	names := slices.Sorted(maps.Keys(f))
	for _, name := range names {
		path := filepath.Join(dir, name)
		old, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err == nil && string(old) != f[name] {
			return fmt.Errorf("%s exists with other content; choose a new folder, or remove that file", path)
		}
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(f[name]), 0o666); err != nil {
			os.Remove(path) // a part would pass for the user's work next time
			return err
		}
	}
	return nil
}

// LoadFolder reads every file of fsys.
func LoadFolder(fsys fs.FS) (Folder, error) {
	folder := Folder{}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(fsys, name)
		folder[name] = string(content)
		return err
	})
	return folder, err
}
