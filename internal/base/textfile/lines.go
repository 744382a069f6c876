package textfile

import (
	"bufio"
	"bytes"
	"io"
)

// Lines scans a file's lines, which end in LF, CRLF or CR.
type Lines struct {
	*bufio.Scanner
	Number int  // of the current line, from 1
	Torn   bool // the current line is the last and has no line end

	searched int    // keeps a long line linear, though the decoder delivers it in small pieces
	buffered []byte // from the start of the current line
	advance  int    // to the next line
	text     string // a copy of the start of buffered, from which Text cuts lines
}

// NewLines decodes r. A line over limit bytes ends the scan with bufio.ErrTooLong.
func NewLines(r io.Reader, limit int) *Lines {
	lines := &Lines{Scanner: bufio.NewScanner(Decode(bufio.NewReaderSize(r, 64<<10)))}
	lines.Buffer(make([]byte, min(limit, 64<<10)), limit)
	lines.Split(lines.split)
	return lines
}

func (l *Lines) split(data []byte, atEOF bool) (int, []byte, error) {
	end := lineEnd(data, l.searched)
	undecided := end == len(data) || data[end] == '\r' && end+1 == len(data)
	if len(data) == 0 || undecided && !atEOF {
		l.searched = end
		return 0, nil, nil
	}
	l.text = l.text[min(l.advance, len(l.text)):]
	l.searched, l.buffered, l.advance = 0, data, min(end+1, len(data))
	l.Number++
	l.Torn = end == len(data)
	if !l.Torn && data[end] == '\r' && end+1 < len(data) && data[end+1] == '\n' {
		l.advance++
	}
	return l.advance, data[:end], nil
}

// lineEnd looks a stretch at a time, so that a file with only one kind of line end is not searched to its end for the other.
func lineEnd(data []byte, from int) int {
	const stretch = 256
	for ; from < len(data); from += stretch {
		part := data[from:min(from+stretch, len(data))]
		end := bytes.IndexByte(part, '\n')
		if end >= 0 {
			part = part[:end]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			end = cr
		}
		if end >= 0 {
			return from + end
		}
	}
	return len(data)
}

// Text is the current line. It shares a few kilobytes with its neighbours, which saves an allocation for each. So
// whoever keeps only a few of many lines should clone them.
func (l *Lines) Text() string {
	const shared = 4 << 10
	length := len(l.Bytes())
	if length > len(l.text) {
		l.text = string(l.buffered[:max(length, min(shared, len(l.buffered)))])
	}
	return l.text[:length]
}
