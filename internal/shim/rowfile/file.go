// Package rowfile is a shim's output TSV. It has one writer at a time, and a kill at any moment leaves
// every row that it had.
package rowfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"morphshim/internal/contract"
)

// File is an output. Claim it, Resume it if its rows are to stay, Open it, write, and Close it.
type File struct {
	path    string
	lock    *lock
	existed bool
	kept    keptLines

	file    *os.File // nil until it is opened
	size    int64
	pending []byte
	err     error // the first failure, after which nothing more is written
	isMixed bool  // a line has been added that belongs before a kept one
}

const blockBytes = 64 << 10

// Claim refuses an output that another run is writing. It neither creates nor changes the file.
func Claim(path string) (*File, error) {
	f := &File{path: path, kept: keptLines{lastIndex: -1, areTidy: true}}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	} else if err != nil {
		return nil, cannotWrite(err)
	}
	f.existed = true
	if info.Mode().IsRegular() { // a pipe or a device may have any number of writers
		f.lock, err = takeLock(path)
	}
	return f, err
}

func cannotWrite(err error) error {
	return fmt.Errorf("cannot write the output: %w; name a writable file", err)
}

// Open leaves only the kept lines in the file, ready for more. Further calls do nothing.
func (f *File) Open() error {
	if f.file != nil {
		return nil
	}
	if !f.existed {
		if err := f.create(); err != nil {
			return err
		}
	}
	f.size = f.kept.size
	if !f.kept.areTidy {
		var err error
		if f.size, err = f.tidy(f.kept.below); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(err)
	}
	f.file = file
	if f.lock != nil {
		if err := f.cutToSize(); err != nil {
			return cannotWrite(err)
		}
	}
	return nil
}

// create refuses a file that another run has begun since we looked.
func (f *File) create() (err error) {
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return cannotWrite(err)
	}
	defer file.Close()
	if f.lock, err = takeLock(f.path); err != nil {
		return err
	}
	if info, err := file.Stat(); err != nil || info.Size() > 0 {
		return errBusy(f.path)
	}
	return nil
}

func (f *File) cutToSize() error {
	if err := f.file.Truncate(f.size); err != nil {
		return err
	}
	_, err := f.file.Seek(f.size, 0)
	return err
}

// IsOpen reports whether this run has begun to write the file.
func (f *File) IsOpen() bool { return f.file != nil }

// Write adds a row, which reaches the disk with the next Flush at the latest.
func (f *File) Write(row contract.Row) {
	f.isMixed = f.isMixed || row.Index <= f.kept.lastIndex
	f.pending = row.Append(f.pending)
	if len(f.pending) >= blockBytes {
		f.Flush()
	}
}

// Flush returns the first failure of any write.
func (f *File) Flush() error {
	if f.err == nil && len(f.pending) > 0 {
		if _, err := f.file.Write(f.pending); err != nil {
			f.cutToSize() // a row cut inside its signature would still look like a row
			f.err = fmt.Errorf("cannot write the output: %w; make room, then run again with --resume", err)
		}
		f.size += int64(len(f.pending))
	}
	f.pending = f.pending[:0]
	return f.err
}

// Close puts the rows in the order of the word list, and lets the next run have the file.
func (f *File) Close() error {
	defer func() { f.lock.release() }()
	if f.file == nil {
		return nil
	}
	if err := errors.Join(f.Flush(), f.file.Close()); err != nil || !f.isMixed {
		return err
	}
	_, err := f.tidy(f.kept.wordCount)
	return err
}
