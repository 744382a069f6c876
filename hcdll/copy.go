package hcdll

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"morphshim/internal/base/cache"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/warm"
	"morphshim/internal/shim/batch"
)

// Windows locks the files that a process has loaded, so a resident that ran the user's own build would block their
// next rebuild. It runs a copy in the cache.

const (
	copyPrefix = "build-"
	// copiesStay is how long an unused copy is kept. A day's rebuilds would fill the cache.
	copiesStay = time.Hour
)

// resident says how to borrow a resident bridge. It is nil if there is to be none, or can be none.
func (i Install) resident(job *batch.Job, tuning []string) (*warm.Resident, proc.Command) {
	if job.Stay.Idle == 0 {
		return nil, proc.Command{}
	}
	command, err := i.residentCommand(tuning)
	if err != nil {
		if job.Stay.IsAsked {
			job.Notef("--keep-warm has no effect: %v", err)
		}
		return nil, command
	}
	return job.Resident(nil), command
}

func (i Install) residentCommand(tuning []string) (proc.Command, error) {
	if i.HasTool && i.assembly == "" {
		return proc.Command{}, fmt.Errorf("%s is no .NET program that the shim can load its bridge into", i.Path)
	}
	root, err := cache.Dir("hc")
	if err != nil {
		return proc.Command{}, err
	}
	dir := filepath.Join(root, copyPrefix+cache.Key(i.key, bridgeAssembly))
	start, home := i.Path, i.Path
	if i.HasTool {
		start, _ = filepath.EvalSymlinks(i.Path)
		home = filepath.Dir(start)
	}
	if os.Chtimes(dir, time.Now(), time.Now()) != nil {
		removeOldCopies(root)
		if err := i.copyTo(dir, home, start); err != nil {
			return proc.Command{}, err
		}
	}
	i.Path = filepath.Join(dir, filepath.Base(start))
	i.folders = append([]string{dir}, i.folders...) // the user's folder has any further library
	return i.bridgeCommand(dir, tuning)
}

// copyTo makes the folder whole or not at all. Files keep their places below home, as an installed hc needs.
func (i Install) copyTo(dir, home, start string) error {
	draft, err := os.MkdirTemp(filepath.Dir(dir), "draft")
	if err != nil {
		return err
	}
	defer proc.Temporary(draft)()
	files := slices.Clone(i.files)
	if i.HasTool {
		files[0] = start
	}
	for _, path := range files {
		name, err := filepath.Rel(home, path)
		if err != nil || !filepath.IsLocal(name) {
			return fmt.Errorf("%s lies outside the folder of %s", path, i.Path)
		}
		content, err := os.ReadFile(path)
		target := filepath.Join(draft, name)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o700), os.WriteFile(target, content, 0o700)); err != nil {
			return err
		}
	}
	if err := i.bridgeFiles().Write(draft); err != nil {
		return err
	}
	if cache.Key(cache.Stamps(i.files...)...) != i.key {
		return errors.New("hc is being rebuilt")
	}
	if err := os.Rename(draft, dir); err != nil {
		_, err = os.Stat(dir) // another shim may have been quicker
		return err
	}
	return nil
}

// removeOldCopies may take one from under a long job, which then goes on without a resident.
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
