package proc

import (
	"bufio"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"
)

// The reaper is a helper that cleans up after us if we are killed outright. It waits for our end of
// its stdin to close, then kills the process groups and removes the folders that are still listed.

func init() { RunIfHelper("reaper", reap) }

// MarkVariable has another value in each process tree that we start.
const MarkVariable = "MORPHSHIM_TREE"

// leftover is a process group, a process or a file that the reaper is to remove.
type leftover struct {
	Group int
	Mark  string // in the environment of a child that is being started
	Path  string
	Done  bool
}

const leftoverFormat = "%d %q %q %t\n"

var reaper struct {
	start sync.Once
	cmd   *exec.Cmd
	pipe  *os.File
}

// startReaper ignores failure: we still clean up ourselves on every path but a kill.
func startReaper() {
	reaper.start.Do(func() { reaper.cmd, reaper.pipe, _ = StartHelper("reaper") })
}

func tellReaper(d leftover) {
	if startReaper(); reaper.pipe != nil {
		fmt.Fprintf(reaper.pipe, leftoverFormat, d.Group, d.Mark, d.Path, d.Done)
	}
}

// Exit ends the program, and the reaper before it.
func Exit(code int) {
	if reaper.start.Do(func() {}); reaper.pipe != nil {
		reaper.pipe.Close()
		reaper.cmd.Wait()
	}
	os.Exit(code)
}

func reap() {
	leftovers := map[leftover]bool{}
	for input := bufio.NewReader(os.Stdin); ; {
		var d leftover
		if _, err := fmt.Fscanf(input, leftoverFormat, &d.Group, &d.Mark, &d.Path, &d.Done); err != nil {
			break
		}
		if key := (leftover{Group: d.Group, Mark: d.Mark, Path: d.Path}); d.Done {
			delete(leftovers, key)
		} else {
			leftovers[key] = true
		}
	}
	for d := range leftovers {
		if d.Group > 0 {
			killGroup(d.Group)
		} else if d.Mark != "" {
			killMarked(d.Mark)
		}
	}
	for d := range leftovers {
		removeAll(d.Path)
	}
}

// removeAll retries, because a process that was just killed may hold or add a file for a moment.
func removeAll(dir string) {
	for try := 0; os.RemoveAll(dir) != nil && try < 20; try++ {
		time.Sleep(25 * time.Millisecond)
	}
}

// Temporary makes sure that a file or folder, which is yet to be made, goes when remove is called or we
// are killed. Its path must be absolute.
func Temporary(path string) (remove func()) {
	tellReaper(leftover{Path: path})
	return func() {
		removeAll(path)
		tellReaper(leftover{Path: path, Done: true})
	}
}

// TempDir makes a private folder that is Temporary.
func TempDir() (dir string, remove func(), err error) {
	dir, err = filepath.Abs(filepath.Join(os.TempDir(), "morphshim-"+rand.Text()[:12]))
	if err != nil {
		return "", nil, err
	}
	remove = Temporary(dir)
	if err := os.Mkdir(dir, 0o700); err != nil {
		tellReaper(leftover{Path: dir, Done: true})
		return "", nil, fmt.Errorf("cannot make a temporary folder: %w; point TMPDIR (TEMP on Windows) to a writable one", err)
	}
	return dir, remove, nil
}
