package proc

import (
	"os/exec"
	"path/filepath"
)

// Find returns the absolute path of a program: a bare name on PATH, or a path from dir.
func Find(program, dir string) (string, error) {
	if filepath.Base(program) != program && !filepath.IsAbs(program) {
		var err error
		if program, err = filepath.Abs(filepath.Join(dir, program)); err != nil {
			return "", err
		}
	}
	return exec.LookPath(program)
}
