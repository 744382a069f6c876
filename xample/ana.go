package xample

import (
	"bufio"
	"errors"
	"io"
	"strconv"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/textfile"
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
}

// marks are what XAmple punctuates its analyses with. A control file can choose them.
type marks struct {
	analysisBreak, rootsStart, rootsEnd string
}

// ownMarks cannot be mistaken for a part of any morphname.
var ownMarks = marks{analysisBreak, rootsStart, rootsEnd}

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
func (r record) analyses(charset charset) ([][]segment, error) {
	unreadable := func() error {
		return exit.Protocol.Errorf("cannot read XAmple's analyses of %s: %s", textfile.Excerpt(r.token), textfile.Excerpt(r.morphnames))
	}
	names, ok := ownMarks.alternatives(r.morphnames)
	if !ok || r.morphnames == "" {
		return nil, unreadable()
	}
	if len(names) == 0 {
		return nil, nil
	}
	letters, lettersOK := ownMarks.alternatives(r.decomposition)
	forms, formsOK := ownMarks.alternatives(r.underlying)
	if r.underlying == "" {
		forms = make([]string, len(names))
	}
	if !lettersOK || !formsOK || len(letters) != len(names) || len(forms) != len(names) {
		return nil, unreadable()
	}
	analyses := make([][]segment, len(names))
	for i := range names {
		text, isText := charset.decode(names[i])
		if !isText {
			return nil, exit.BadFile.Errorf("the morphnames %s are no text in the folder's encoding; check --encoding", textfile.Excerpt(names[i]))
		}
		segments := readMorphnames(text, ownMarks)
		pieces, underlying := strings.Split(letters[i], morphBreak), strings.Split(forms[i], morphBreak)
		if len(pieces) != len(segments) || forms[i] != "" && len(underlying) != len(segments) {
			return nil, unreadable()
		}
		for j := range segments {
			segments[j].letters = charset.decodePiece(lettersOrNull(pieces[j]))
			if forms[i] != "" {
				segments[j].underlying = charset.decodePiece(underlying[j])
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

// readMorphnames reads an analysis such as NEG < V go N home > PAST, in which each root has its category.
func readMorphnames(analysis string, m marks) []segment {
	var segments []segment
	place, atCategory := prefix, false
	for word := range strings.SplitSeq(analysis, " ") {
		switch {
		case word == m.rootsStart:
			place, atCategory = root, true
		case word == m.rootsEnd:
			place, atCategory = suffix, false
		case atCategory:
			atCategory = false
		default:
			segments = append(segments, segment{name: word, place: place})
			atCategory = place == root
		}
	}
	if len(segments) > 0 {
		segments[len(segments)-1].isLast = true
	}
	return segments
}

// alternatives reads a lone value, %2%first%second% or, for a failure, %0%anything%.
func (m marks) alternatives(text string) ([]string, bool) {
	list, several := strings.CutPrefix(text, m.analysisBreak)
	if !several {
		return []string{text}, true
	}
	parts := strings.Split(list, m.analysisBreak)
	count, err := strconv.Atoi(parts[0])
	switch {
	case err == nil && count == 0:
		return nil, true
	case err != nil || count != len(parts)-2 || count < 0:
		return nil, false
	}
	return parts[1 : len(parts)-1], true
}
