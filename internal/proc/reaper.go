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

type duty struct {
	Group int
	Mark  string // in the environment of a child that is being started
	Dir   string
	Done  bool
}

const dutyFormat = "%d %q %q %t\n"

var reaper struct {
	start sync.Once
	cmd   *exec.Cmd
	pipe  *os.File
}

// startReaper ignores failure: we still clean up ourselves on every path but a kill.
func startReaper() {
	reaper.start.Do(func() { reaper.cmd, reaper.pipe, _ = StartHelper("reaper") })
}

func tellReaper(d duty) {
	if startReaper(); reaper.pipe != nil {
		fmt.Fprintf(reaper.pipe, dutyFormat, d.Group, d.Mark, d.Dir, d.Done)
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
	duties := map[duty]bool{}
	for input := bufio.NewReader(os.Stdin); ; {
		var d duty
		if _, err := fmt.Fscanf(input, dutyFormat, &d.Group, &d.Mark, &d.Dir, &d.Done); err != nil {
			break
		}
		if key := (duty{Group: d.Group, Mark: d.Mark, Dir: d.Dir}); d.Done {
			delete(duties, key)
		} else {
			duties[key] = true
		}
	}
	for d := range duties {
		if d.Group > 0 {
			killGroup(d.Group)
		} else if d.Mark != "" {
			killMarked(d.Mark)
		}
	}
	for d := range duties {
		removeAll(d.Dir)
	}
}

// removeAll retries, because a process that was just killed may hold or add a file for a moment.
func removeAll(dir string) {
	for try := 0; os.RemoveAll(dir) != nil && try < 20; try++ {
		time.Sleep(25 * time.Millisecond)
	}
}

// TempDir makes a private folder that goes when remove is called, or when we are killed.
func TempDir() (dir string, remove func(), err error) {
	dir, err = filepath.Abs(filepath.Join(os.TempDir(), "morphshim-"+rand.Text()[:12]))
	if err != nil {
		return "", nil, err
	}
	tellReaper(duty{Dir: dir})
	if err := os.Mkdir(dir, 0o700); err != nil {
		tellReaper(duty{Dir: dir, Done: true})
		return "", nil, fmt.Errorf("cannot make a temporary folder: %w; point TMPDIR (TEMP on Windows) to a writable one", err)
	}
	return dir, func() {
		removeAll(dir)
		tellReaper(duty{Dir: dir, Done: true})
	}, nil
}
