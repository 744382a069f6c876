package rowfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"morphshim/internal/base/proc"
	"morphshim/internal/contract"
)

// tidy replaces the file with one that has a line for each word below an index, in order: its row, or else
// its STARTED line. The old file stays whole until the new one is.
func (f *File) tidy(below int) (size int64, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot put the rows of %s in order: %w; none is lost, so make its folder writable or make room, and run again with --resume", f.path, err)
		}
	}()
	path, err := filepath.EvalSymlinks(f.path)
	if err != nil {
		return 0, err
	}
	plain, removePlain, err := newDraft(path)
	if err != nil {
		return 0, err
	}
	defer removePlain()
	places, err := copyLines(plain, path, below)
	if err != nil {
		return 0, err
	}
	sorted, removeSorted, err := newDraft(path)
	if err != nil {
		return 0, err
	}
	defer removeSorted()
	size, err = copyInOrder(sorted, plain, places)
	if err := errors.Join(err, sorted.Sync(), sorted.Close()); err != nil {
		return 0, err
	}
	for index, place := range places {
		if place != noLine {
			f.kept.lastIndex = index
		}
	}
	return size, f.lock.replace(sorted.Name(), path)
}

// newDraft makes a file beside another, with its permissions, that goes even if we are killed.
func newDraft(beside string) (draft *os.File, remove func(), err error) {
	info, err := os.Stat(beside)
	if err != nil {
		return nil, nil, err
	}
	path, err := filepath.Abs(filepath.Join(filepath.Dir(beside), ".morphshim-"+rand.Text()[:12]))
	if err != nil {
		return nil, nil, err
	}
	removeFile := proc.Temporary(path)
	if draft, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
		removeFile()
		return nil, nil, err
	}
	draft.Chmod(info.Mode().Perm())
	return draft, func() {
		draft.Close()
		removeFile()
	}, nil
}

const noLine = -1

// copyLines writes the lines as UTF-8 with plain line ends, and returns where each word's line starts.
func copyLines(to io.Writer, from string, below int) (places []int64, err error) {
	source, err := os.Open(from)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	places, hasRow := make([]int64, below), make([]bool, below)
	for i := range places {
		places[i] = noLine
	}
	out := bufio.NewWriterSize(to, blockBytes)
	var size int64
	for line, err := range contract.Lines(source) {
		if err != nil {
			return nil, err
		}
		if line.Torn || line.Fault != nil || line.Index < 0 || line.Index >= below || hasRow[line.Index] {
			continue
		}
		places[line.Index], hasRow[line.Index] = size, line.Status != contract.Started
		written, _ := out.Write(line.Append(out.AvailableBuffer()))
		size += int64(written)
	}
	return places, out.Flush()
}

func copyInOrder(to io.Writer, from io.ReaderAt, places []int64) (size int64, err error) {
	out := bufio.NewWriterSize(to, blockBytes)
	lines := bufio.NewReader(nil)
	next := int64(noLine) // where lines is reading
	for _, place := range places {
		if place == noLine {
			continue
		}
		if place != next {
			lines.Reset(io.NewSectionReader(from, place, math.MaxInt64-place))
		}
		line, err := lines.ReadString('\n')
		if err != nil {
			return 0, err
		}
		out.WriteString(line)
		next = place + int64(len(line))
		size += int64(len(line))
	}
	return size, out.Flush()
}
