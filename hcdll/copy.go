package hcdll

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"morphshim/internal/cache"
	"morphshim/internal/proc"
)

const (
	copyPrefix = "build-"
	// copiesStay is how long an unused copy is kept. A day's rebuilds would fill the cache.
	copiesStay = time.Hour
)

// copyForResident returns the build as copied into the cache. Windows locks the files that a process has
// loaded, so a resident that ran the user's own would block their next rebuild.
func (i Install) copyForResident() (Install, error) {
	if i.assembly == "" {
		return i, fmt.Errorf("%s is no .NET program that the shim can load its bridge into", i.Path)
	}
	dotnet, err := findDotnet()
	if err != nil {
		return i, err
	}
	root, err := cache.Dir("hc")
	if err != nil {
		return i, err
	}
	dir := filepath.Join(root, copyPrefix+i.key)
	if os.Chtimes(dir, time.Now(), time.Now()) != nil {
		removeOldCopies(root)
		if err := i.copyTo(dir); err != nil {
			return i, err
		}
	}
	assembly := filepath.Join(dir, filepath.Base(i.assembly))
	return Install{Path: assembly, dotnet: dotnet, assembly: assembly, key: i.key}, nil
}

// copyTo makes the folder whole or not at all.
func (i Install) copyTo(dir string) error {
	draft, err := os.MkdirTemp(filepath.Dir(dir), "draft")
	if err != nil {
		return err
	}
	defer proc.Temporary(draft)()
	for _, path := range buildFiles(i.assembly) {
		name, _ := filepath.Rel(filepath.Dir(i.assembly), path)
		content, err := os.ReadFile(path)
		target := filepath.Join(draft, name)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o700), os.WriteFile(target, content, 0o700)); err != nil {
			return err
		}
	}
	if newInstall(i.Path, i.dotnet).key != i.key {
		return errors.New("hc is being rebuilt")
	}
	if err := os.Rename(draft, dir); err != nil {
		_, err = os.Stat(dir) // another shim may have been quicker
		return err
	}
	return nil
}

func removeOldCopies(root string) {
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !strings.HasPrefix(entry.Name(), copyPrefix) || time.Since(info.ModTime()) < copiesStay {
			continue
		}
		// Renamed first, so that no half of a copy is left under its name. Windows refuses if it is in use.
		old := filepath.Join(root, "old-"+entry.Name())
		if os.Rename(filepath.Join(root, entry.Name()), old) == nil {
			os.RemoveAll(old)
		}
	}
}
