package xample

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/xample/ana"
)

// record is XAmple's output for one token.
type record struct {
	token         string // \w
	morphnames    string // \a
	decomposition string // \d
	underlying    string // \u, which is there only if the code table has that field
}

// segment is one morph of an analysis.
type segment struct {
	name       string
	letters    string // none for a null
	underlying string
	place      kind // root; or prefix or suffix, for any affix that is listed before or after a root
	isLast     bool
	isInterfix bool // it stands between two roots
}

// ownMarks cannot be mistaken for a part of any morphname.
var ownMarks = ana.Marks{AnalysisBreak: analysisBreak, RootsStart: rootsStart, RootsEnd: rootsEnd}

// readRecord returns io.EOF at the end, and for a record that was cut short.
func readRecord(lines *textfile.Lines) (record, error) {
	var r record
	for started := false; lines.Scan(); {
		line := lines.Text()
		if len(line) == 0 && started {
			return r, nil
		}
		started = started || len(line) > 0
		if len(line) < 3 || line[0] != '\\' || line[2] != ' ' {
			continue
		}
		switch line[1] {
		case 'w':
			r.token = line[3:]
		case 'a':
			r.morphnames = line[3:]
		case 'd':
			r.decomposition = line[3:]
		case 'u':
			r.underlying = line[3:]
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return r, contract.ErrLongReply
	}
	return r, io.EOF
}

// recordReader reads a record's fields, which list the analyses in the same order. Its memory serves each record again.
type recordReader struct {
	record                record
	names, letters, forms []string // of each analysis
	segments              []segment
}

func (r *recordReader) unreadable() error {
	return exit.Protocol.Errorf("cannot read XAmple's analyses of %s: %s", textfile.Excerpt(r.record.token), textfile.Excerpt(r.record.morphnames))
}

// start returns the number of analyses.
func (r *recordReader) start(next record) (count int, err error) {
	var namesOK, lettersOK, formsOK bool
	r.record = next
	if r.names, namesOK = ownMarks.Alternatives(r.names, next.morphnames); !namesOK || next.morphnames == "" {
		return 0, r.unreadable()
	}
	if count = len(r.names); count == 0 {
		return 0, nil
	}
	r.letters, lettersOK = ownMarks.Alternatives(r.letters, next.decomposition)
	r.forms, formsOK = ownMarks.Alternatives(r.forms, next.underlying)
	for next.underlying == "" && len(r.forms) < count {
		r.forms = append(r.forms, "")
	}
	if !lettersOK || !formsOK || len(r.letters) != count || len(r.forms) != count {
		return 0, r.unreadable()
	}
	return count, nil
}

// analysis lists the morphs of one, still in the folder's encoding.
func (r *recordReader) analysis(number int) ([]segment, error) {
	r.segments = appendMorphnames(r.segments[:0], r.names[number])
	letters, forms := r.letters[number], r.forms[number]
	breaks := len(r.segments) - 1
	if strings.Count(letters, morphBreak) != breaks || forms != "" && strings.Count(forms, morphBreak) != breaks {
		return nil, r.unreadable()
	}
	for i := range r.segments {
		s := &r.segments[i]
		s.letters, letters, _ = strings.Cut(letters, morphBreak)
		s.underlying, forms, _ = strings.Cut(forms, morphBreak)
	}
	return r.segments, nil
}

// decoded also makes copies, so that the segment can be kept.
func (s segment) decoded(charset textfile.Charset) (segment, error) {
	name, isText := charset.Decode(strings.Clone(s.name))
	if !isText {
		return s, exit.BadFile.Errorf("the morphname %s is no text in the folder's encoding; check --encoding", textfile.Excerpt(s.name))
	}
	s.name = name
	s.letters, _ = charset.Decode(strings.Clone(lettersOrNull(s.letters)))
	s.underlying, _ = charset.Decode(strings.Clone(s.underlying))
	return s, nil
}

// appendKey writes all that tells one segment from another.
func (s *segment) appendKey(key []byte) []byte {
	flags := byte(0)
	if s.isLast {
		flags |= 1
	}
	if s.isInterfix {
		flags |= 2
	}
	key = append(append(key, s.place[0], flags), s.name...)
	return append(append(append(append(key, '\n'), s.letters...), '\n'), s.underlying...)
}

// lettersOrNull reads 0, which is how XAmple writes a morph without letters.
func lettersOrNull(text string) string {
	if text == "0" {
		return ""
	}
	return text
}

var kindAt = [...]kind{ana.BeforeRoot: prefix, ana.Root: root, ana.AfterRoot: suffix}

func appendMorphnames(segments []segment, analysis string) []segment {
	for name, place := range ownMarks.Morphnames(analysis) {
		segments = append(segments, segment{name: name, place: kindAt[place]})
	}
	rootFollows := false
	for i := len(segments) - 1; i >= 0; i-- {
		s := &segments[i]
		s.isLast, s.isInterfix = i == len(segments)-1, rootFollows && s.place == suffix
		rootFollows = rootFollows || s.place == root
	}
	return segments
}
