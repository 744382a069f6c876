package textfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Replace writes a file so that a reader, or a failure, finds either the old content or the new.
func Replace(path string, content []byte) error {
	return ReplaceBy(path, func(file io.Writer) error {
		_, err := file.Write(content)
		return err
	})
}

// ReplaceBy is Replace for content that is too large to hold.
func ReplaceBy(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := os.FileMode(0o644)
	if old, err := os.Stat(path); err == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("cannot replace %s, which is not a plain file; name another", path)
	} else if err == nil {
		mode = old.Mode().Perm()
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(write(draft), draft.Chmod(mode), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
