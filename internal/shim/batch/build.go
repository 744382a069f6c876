package batch

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"morphshim/internal/base/cache"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/warm"
)

// One output must come from one build of the engine and one grammar. A batch may start several processes, and each
// reads those files anew, so the files are stamped before the first and looked at again.

// Build is what an engine's processes read, where that is not a copy of the job's own.
type Build struct {
	// Files are the program, its libraries and its grammar.
	Files []string
	// Folders, and what Command names, may hold more of it: modules and data. But they may also hold a log or a
	// cache, so they count only from the engine's first load, and only for further loads.
	Folders []string
	Command *proc.Command // may be nil
}

// buildWatch has the stamps of a Build.
type buildWatch struct {
	Build
	job         *Job
	files, more []string // stamps
	morePaths   []string
	hasLoaded   bool
}

func (j *Job) watch(build Build) *buildWatch {
	return &buildWatch{Build: build, job: j, files: cache.Stamps(build.Files...)}
}

// checkAtLoad is for a process that has loaded, and has not yet been asked a word.
func (w *buildWatch) checkAtLoad() error {
	if !w.hasLoaded && w.Command != nil {
		w.morePaths = w.findMore()
		w.more = cache.Stamps(w.morePaths...)
	} else if err := firstChange(w.morePaths, w.more); err != nil {
		return err
	}
	w.hasLoaded = true
	return w.checkFiles()
}

// findMore lets a folder be that is too large to watch. Of one that the command names, such as ".", only code counts.
func (w *buildWatch) findMore() []string {
	named, _ := warm.FilesOf(*w.Command, nil)
	named = slices.DeleteFunc(named, func(path string) bool {
		isArgument := func(arg string) bool { return strings.HasSuffix(arg, filepath.Base(path)) }
		return !warm.IsScript(path) && !slices.ContainsFunc(w.Command.Args, isArgument)
	})
	inFolders, _ := warm.FilesOf(proc.Command{}, w.Folders)
	isOfJob := w.job.isOwnFile()
	return slices.DeleteFunc(append(named, inFolders...), func(path string) bool { return filepath.Ext(path) == ".log" || isOfJob(path) })
}

// checkFiles is also for the end of a batch, as a running program may read a part of itself at any time.
func (w *buildWatch) checkFiles() error { return firstChange(w.Files, w.files) }

func firstChange(paths, stamps []string) error {
	for i, stamp := range cache.Stamps(paths...) {
		if stamp != stamps[i] {
			return fmt.Errorf("%s changed during the batch, and one output must come from one build and one grammar; run it again from the start", paths[i])
		}
	}
	return nil
}
