// Package contract holds the file formats and comparison rules of the conformance contract.
package contract

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"unicode/utf8"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
)

const (
	// MaxWordLength is in Unicode code points.
	MaxWordLength = 1024
	// MaxReplyBytes bounds what an engine may say about one word.
	MaxReplyBytes = 64 << 20

	maxWordLineBytes = 64 << 10
)

// ErrLongReply is the refusal of a reply past MaxReplyBytes.
var ErrLongReply = exit.Protocol.Errorf("the engine's reply is longer than the limit of 64 MiB")

var errLongWord = errors.New("is longer than the limit of 1,024 characters a word; put one word on each line")

// Words yields the trimmed, non-blank lines of a word list, or one error that names the line.
func Words(name string, r io.Reader) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		lines := textfile.NewLines(r, maxWordLineBytes)
		for lines.Scan() {
			word := bytes.TrimSpace(lines.Bytes())
			if err := CheckWord(word); err != nil {
				yield("", fmt.Errorf("%s: line %d %w", name, lines.Number, err))
				return
			}
			if len(word) > 0 && !yield(strings.TrimSpace(lines.Text()), nil) {
				return
			}
		}
		if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield("", fmt.Errorf("%s: line %d %w", name, lines.Number+1, errLongWord))
		} else if err != nil {
			yield("", err)
		}
	}
}

// ReadWords reads a whole list, with each word once.
func ReadWords(path string) (words []string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the word list: %w; check the path", err)
	}
	defer file.Close()
	isListed := map[string]bool{}
	for word, err := range Words(path, file) {
		if err != nil {
			return nil, err
		}
		if !isListed[word] {
			isListed[word], words = true, append(words, word)
		}
	}
	return words, nil
}

// CheckWord says why a trimmed line cannot be a word.
func CheckWord(word []byte) error {
	if err := textfile.Check(word); err != nil {
		return err
	}
	if bytes.IndexByte(word, '\t') >= 0 {
		return errors.New("has a tab inside the word, which a row cannot hold; keep one column of words")
	}
	if len(word) > MaxWordLength && utf8.RuneCount(word) > MaxWordLength {
		return errLongWord
	}
	return nil
}

// RunningTextHint is for a list of which LooksLikeText is true.
const RunningTextHint = "most lines of the word list have spaces, and each is parsed as one word; for running text, put one word on each line"

// LooksLikeText takes the number of a list's lines, and of those with a space.
func LooksLikeText(lines, withSpaces int) bool { return 2*withSpaces > lines }
