package suite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
)

var caseFiles = []string{contract.GrammarFile, contract.WordsFile}

// CheckNewCase refuses a folder that already has a case's files.
func CheckNewCase(dir string) error {
	for _, name := range caseFiles {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s already has a %s; choose a new folder, or remove that file", dir, name)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot write a case in %s: %w; name a folder", dir, err)
		}
	}
	return nil
}

// Place is where one case is saved, again and again as it gets better. It replaces only what it has written itself.
// Where it finds other files, it moves on to Wanted-2, and so on.
type Place struct {
	Wanted string
	Dir    string // where the case is

	written textfile.Folder
}

// Save replaces each file whole, so that an interruption leaves a case.
func (p *Place) Save(d Draft) error {
	files, err := d.Files()
	if err != nil {
		return err
	}
	for number := 1; !p.isOurs(); number++ {
		dir := p.Wanted
		if number > 1 {
			dir = fmt.Sprint(filepath.Clean(p.Wanted), "-", number)
		}
		if err := p.claim(dir); err != nil {
			return err
		}
	}
	for name, content := range files {
		if err := textfile.Replace(filepath.Join(p.Dir, name), []byte(content)); err != nil {
			return err
		}
		p.written[name] = content
	}
	return nil
}

func (p *Place) isOurs() bool {
	for name, written := range p.written {
		if content, err := os.ReadFile(filepath.Join(p.Dir, name)); err != nil || string(content) != written {
			return false
		}
	}
	return p.written != nil
}

// claim makes the files empty, unless one is there. Of two programs that try at once, only one succeeds.
func (p *Place) claim(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	claimed := textfile.Folder{}
	for _, name := range caseFiles {
		file, err := os.OpenFile(filepath.Join(dir, name), os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			for name := range claimed {
				os.Remove(filepath.Join(dir, name))
			}
			if errors.Is(err, fs.ErrExist) {
				return nil
			}
			return err
		}
		file.Close()
		claimed[name] = ""
	}
	p.Dir, p.written = dir, claimed
	return nil
}
