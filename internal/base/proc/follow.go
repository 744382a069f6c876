package proc

import (
	"io"
	"os"
	"time"
)

// followEvery is how often a growing file is looked at. No system tells us portably when it has grown.
const followEvery = 5 * time.Millisecond

// Follow waits for a program to create a file, and reads that as it grows until finished is closed. It
// fails if the program leaves no such file.
func Follow(path string, finished <-chan struct{}) (io.ReadCloser, error) {
	for running := true; ; running = pause(finished) {
		file, err := os.Open(path)
		if err == nil {
			return follower{file, finished}, nil
		}
		if !running {
			return nil, err
		}
	}
}

// pause waits a moment, and reports whether the program is still at work.
func pause(finished <-chan struct{}) bool {
	select {
	case <-finished:
		return false
	case <-time.After(followEvery):
		return true
	}
}

type follower struct {
	io.ReadCloser
	finished <-chan struct{}
}

func (f follower) Read(buf []byte) (int, error) {
	for running := true; ; running = pause(f.finished) {
		if n, err := f.ReadCloser.Read(buf); err != io.EOF || !running {
			return n, err
		}
	}
}
