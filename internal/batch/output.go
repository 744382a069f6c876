package batch

import (
	"errors"
	"fmt"
	"os"

	"morphshim/internal/contract"
)

// output writes whole rows to the TSV.
type output struct {
	file    *os.File
	size    int64
	pending []byte
	err     error
}

const outputBlockBytes = 64 << 10

func openOutput(path string, resumption resumption) (*output, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fmt.Errorf("cannot write the output: %w; name a writable file", err)
	}
	o := &output{file: file}
	if info, err := file.Stat(); err != nil || info.Mode().IsRegular() {
		if o.size, err = resumption.restore(file); err != nil {
			file.Close()
			return nil, fmt.Errorf("cannot write the output: %w", err)
		}
	}
	return o, nil
}

func (o *output) write(row contract.Row) {
	if o.pending = row.Append(o.pending); len(o.pending) >= outputBlockBytes {
		o.flush()
	}
}

// flush returns the first failure, after which nothing more is written.
func (o *output) flush() error {
	if o.err == nil && len(o.pending) > 0 {
		if _, err := o.file.Write(o.pending); err != nil {
			o.file.Truncate(o.size) // a row cut inside its signature would still look like a row
			o.err = fmt.Errorf("cannot write the output: %w; make room, then run again with --resume", err)
		}
		o.size += int64(len(o.pending))
	}
	o.pending = o.pending[:0]
	return o.err
}

func (o *output) close() error { return errors.Join(o.flush(), o.file.Close()) }
