package xample

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/textfile"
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
		line := lines.Bytes()
		if len(line) == 0 && started {
			return r, nil
		}
		started = started || len(line) > 0
		if len(line) < 3 || line[0] != '\\' || line[2] != ' ' {
			continue
		}
		switch line[1] {
		case 'w':
			r.token = string(line[3:])
		case 'a':
			r.morphnames = string(line[3:])
		case 'd':
			r.decomposition = string(line[3:])
		case 'u':
			r.underlying = string(line[3:])
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return r, contract.ErrLongReply
	}
	return r, io.EOF
}

// analyses reads the record's fields, which list the analyses in the same order.
func (r record) analyses(charset textfile.Charset) ([][]segment, error) {
	unreadable := func() error {
		return exit.Protocol.Errorf("cannot read XAmple's analyses of %s: %s", textfile.Excerpt(r.token), textfile.Excerpt(r.morphnames))
	}
	names, ok := ownMarks.Alternatives(r.morphnames)
	if !ok || r.morphnames == "" {
		return nil, unreadable()
	}
	if len(names) == 0 {
		return nil, nil
	}
	letters, lettersOK := ownMarks.Alternatives(r.decomposition)
	forms, formsOK := ownMarks.Alternatives(r.underlying)
	if r.underlying == "" {
		forms = make([]string, len(names))
	}
	if !lettersOK || !formsOK || len(letters) != len(names) || len(forms) != len(names) {
		return nil, unreadable()
	}
	analyses := make([][]segment, len(names))
	for i := range names {
		text, isText := charset.Decode(names[i])
		if !isText {
			return nil, exit.BadFile.Errorf("the morphnames %s are no text in the folder's encoding; check --encoding", textfile.Excerpt(names[i]))
		}
		segments := readMorphnames(text)
		pieces, underlying := strings.Split(letters[i], morphBreak), strings.Split(forms[i], morphBreak)
		if len(pieces) != len(segments) || forms[i] != "" && len(underlying) != len(segments) {
			return nil, unreadable()
		}
		for j := range segments {
			segments[j].letters, _ = charset.Decode(lettersOrNull(pieces[j]))
			if forms[i] != "" {
				segments[j].underlying, _ = charset.Decode(underlying[j])
			}
		}
		analyses[i] = segments
	}
	return analyses, nil
}

// lettersOrNull reads 0, which is how XAmple writes a morph without letters.
func lettersOrNull(text string) string {
	if text == "0" {
		return ""
	}
	return text
}

var kindAt = map[ana.Place]kind{ana.BeforeRoot: prefix, ana.Root: root, ana.AfterRoot: suffix}

func readMorphnames(analysis string) []segment {
	var segments []segment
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
