package proc

import (
	"io"
	"os"
	"time"
)

const followEvery = 10 * time.Millisecond

// Follow waits for the program to create a file, and reads that as it grows until the program has
// exited. It fails if the program leaves no such file.
func (p *Process) Follow(path string) (io.ReadCloser, error) {
	for running := true; ; running = p.pause() {
		if file, err := os.Open(path); err == nil {
			return follower{file, p}, nil
		} else if !running {
			return nil, err
		}
	}
}

// pause waits a moment, and reports whether the program still runs.
func (p *Process) pause() bool {
	select {
	case <-p.done:
		return false
	case <-time.After(followEvery):
		return true
	}
}

type follower struct {
	io.ReadCloser
	writer *Process
}

func (f follower) Read(buf []byte) (int, error) {
	for running := true; ; running = f.writer.pause() {
		if n, err := f.ReadCloser.Read(buf); err != io.EOF || !running {
			return n, err
		}
	}
}
