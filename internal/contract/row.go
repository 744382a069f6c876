package contract

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"morphshim/internal/base/textfile"
)

// Status is a row's fourth column.
type Status string

const (
	OK      Status = "ok"
	Skipped Status = "SKIPPED"
	// Started marks the three-column line of a word that has no result.
	Started Status = "STARTED"
)

// Row is one line of the output TSV.
type Row struct {
	Index     int
	Word      string
	Millis    int64
	Status    Status
	Signature string
}

// Append adds the row's line to buf.
func (r Row) Append(buf []byte) []byte {
	buf = append(strconv.AppendInt(buf, int64(r.Index), 10), '\t')
	buf = append(append(buf, r.Word...), '\t')
	if r.Status == Started {
		return append(append(buf, Started...), '\n')
	}
	buf = append(strconv.AppendInt(buf, r.Millis, 10), '\t')
	buf = append(append(buf, r.Status...), '\t')
	return append(append(buf, r.Signature...), '\n')
}

// The ways in which a line is not a row. The official harness drops such a line in silence.
var (
	ErrColumns = errors.New("does not have five tab-separated columns")
	ErrIndex   = errors.New("has an index that is not an integer")
	ErrMillis  = errors.New("has an ms column that is not an integer")
	ErrStatus  = errors.New("has a status that is neither ok nor SKIPPED")
)

// ParseRow reads a five-column row or a STARTED line.
func ParseRow(line string) (Row, error) {
	var columns [5]string
	count := 0
	for column := range strings.SplitSeq(line, "\t") {
		if count < len(columns) {
			columns[count] = column
		}
		count++
	}
	started := count == 3 && columns[2] == string(Started)
	if count != len(columns) && !started {
		return Row{}, ErrColumns
	}
	// The harness's integer parser allows spaces around a number.
	index, err := strconv.ParseInt(strings.Trim(columns[0], " "), 10, 32)
	if err != nil {
		return Row{}, ErrIndex
	}
	if started {
		return Row{Index: int(index), Word: columns[1], Status: Started}, nil
	}
	millis, err := strconv.ParseInt(strings.Trim(columns[2], " "), 10, 64)
	if err != nil {
		return Row{}, ErrMillis
	}
	status := Status(columns[3])
	if status != OK && status != Skipped {
		return Row{}, ErrStatus
	}
	return Row{int(index), columns[1], millis, status, columns[4]}, nil
}

// Line is a non-blank line of a TSV: a row, or the reason why it is none.
type Line struct {
	Row
	Number int
	Text   string
	Torn   bool
	Fault  error
}

// IsRow is false for a malformed line, and for a STARTED one.
func (l Line) IsRow() bool { return l.Fault == nil && l.Status != Started }

// Describe words the line's fault for a message.
func (l Line) Describe() string {
	return fmt.Sprintf("line %d %v: %s", l.Number, l.Fault, textfile.Excerpt(l.Text))
}

// MaxRowBytes leaves room for a signature that grows as its forms are rendered.
const MaxRowBytes = 4 * MaxReplyBytes

// Lines yields the lines of a TSV. The error is for a file that cannot be read.
func Lines(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		lines := textfile.NewLines(r, MaxRowBytes)
		for lines.Scan() {
			line := Line{Number: lines.Number, Text: lines.Text(), Torn: lines.Torn}
			if strings.TrimSpace(line.Text) == "" {
				continue
			}
			if line.Fault = textfile.Check(lines.Bytes()); line.Fault == nil {
				line.Row, line.Fault = ParseRow(line.Text)
			}
			if !yield(line, nil) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield(Line{}, fmt.Errorf("line %d: %w", lines.Number+1, err))
		}
	}
}
