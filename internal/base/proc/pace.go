package proc

import (
	"io"
	"time"
)

// Paced lets output gather while a program writes many small pieces. Waking a blocked reader for
// each line slows a fast engine down.
func Paced(output io.Reader) io.Reader { return &pacedReader{Reader: output} }

type pacedReader struct {
	io.Reader
	smallReads int
}

const (
	smallRead   = 16 << 10 // well below a pipe's size, so that the engine never waits for room
	beforePause = 200      // small reads; a short list is never delayed
	gathering   = 500 * time.Microsecond
)

func (r *pacedReader) Read(buf []byte) (int, error) {
	if r.smallReads > beforePause {
		time.Sleep(gathering)
	}
	n, err := r.Reader.Read(buf)
	if r.smallReads++; n >= min(smallRead, len(buf)) {
		r.smallReads = min(r.smallReads, beforePause)
	}
	return n, err
}
