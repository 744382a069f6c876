package rowfile

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// lock is held while a run has an output. The system lifts it if the run is killed.
type lock struct {
	*flock.Flock
}

// On Windows a lock would keep even its owner from writing, so there it is on a file beside the output.
const lockIsBeside = runtime.GOOS == "windows"

func errBusy(path string) error {
	return fmt.Errorf("another run is writing %s; wait for it to end, or name another output file", path)
}

func takeLock(path string) (*lock, error) {
	l := &lock{flock.New(path, flock.SetFlag(os.O_WRONLY))} // NFS locks only a file that is open for writing
	if lockIsBeside {
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			return nil, cannotWrite(err)
		}
		l.Flock = flock.New(target + ".lock")
	}
	locked, err := l.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot lock the output: %w; name a writable file, on a disk that has locks", err)
	}
	if !locked || !l.isStillThere() {
		l.Close()
		return nil, errBusy(path)
	}
	return l, nil
}

// isStillThere is false if another run replaced the file while we were locking it.
func (l *lock) isStillThere() bool {
	locked, err := l.Stat()
	named, missing := os.Stat(l.Path())
	return err == nil && missing == nil && os.SameFile(locked, named)
}

// replace renames draft to path without a moment in which another run could take the file.
func (l *lock) replace(draft, path string) error {
	if lockIsBeside {
		return os.Rename(draft, path)
	}
	next, err := takeLock(draft)
	if err != nil {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		next.Close()
		return err
	}
	l.Close()
	l.Flock = next.Flock
	return nil
}

// release takes a nil lock too.
func (l *lock) release() {
	if l == nil {
		return
	}
	l.Close()
	if lockIsBeside {
		os.Remove(l.Path()) // which fails, rightly, if the next run has opened it
	}
}
