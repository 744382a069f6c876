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
	token    string
	analyses [][]segment
}

// segment is one morph of an analysis: its entry's number and its letters, which are none for a null.
type segment struct {
	entry   int
	letters string
}

// readRecord returns io.EOF at the end, and for a record that was cut short.
func readRecord(lines *textfile.Lines) (record, error) {
	var r record
	var entries, letters string
	for started := false; lines.Scan(); {
		line := lines.Bytes()
		if len(line) == 0 && started {
			var ok bool
			if r.analyses, ok = readAnalyses(entries, letters); !ok {
				return r, exit.Protocol.Errorf("cannot read XAmple's analyses of %s: %s", textfile.Excerpt(r.token), textfile.Excerpt(entries))
			}
			return r, nil
		}
		if started = started || len(line) > 0; len(line) < 3 || line[0] != '\\' || line[2] != ' ' {
			continue
		}
		switch line[1] {
		case 'w':
			r.token = string(line[3:])
		case 'u':
			entries = string(line[3:])
		case 'd':
			letters = string(line[3:])
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return r, contract.ErrLongReply
	}
	return r, io.EOF
}

func readAnalyses(entriesField, lettersField string) (analyses [][]segment, ok bool) {
	entries, ok := alternatives(entriesField)
	letters, lettersOK := alternatives(lettersField)
	if !ok || !lettersOK || len(entries) != len(letters) {
		return nil, false
	}
	for i := range entries {
		numbers, pieces := strings.Split(entries[i], morphBreak), strings.Split(letters[i], morphBreak)
		if len(numbers) != len(pieces) {
			return nil, false
		}
		analysis := make([]segment, len(numbers))
		for j := range numbers {
			number, err := strconv.Atoi(numbers[j])
			if err != nil || number < 0 {
				return nil, false
			}
			if analysis[j].entry = number; pieces[j] != "0" {
				analysis[j].letters = pieces[j]
			}
		}
		analyses = append(analyses, analysis)
	}
	return analyses, true
}

// alternatives reads a lone value, %2%first%second% or, for a failure, %0%anything%.
func alternatives(text string) ([]string, bool) {
	list, several := strings.CutPrefix(text, analysisBreak)
	if !several {
		return []string{text}, text != ""
	}
	parts := strings.Split(list, analysisBreak)
	if count, err := strconv.Atoi(parts[0]); err != nil || count < 0 || count != 0 && count != len(parts)-2 {
		return nil, false
	} else if count == 0 {
		return nil, true
	}
	return parts[1 : len(parts)-1], true
}
