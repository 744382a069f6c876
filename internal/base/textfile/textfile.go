// Package textfile reads text as editors save it: UTF-8 or UTF-16 by its BOM, with any line ends.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode drops a BOM and turns UTF-16 into UTF-8. Other bytes pass unchanged, for Check to judge.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Check says why a decoded line is not text.
func Check(line []byte) error {
	if bytes.IndexByte(line, 0) >= 0 {
		return errors.New("has a NUL byte, as UTF-16 without a BOM does; save the file as UTF-8")
	}
	if !utf8.Valid(line) {
		return errors.New("is not UTF-8; save the file as UTF-8")
	}
	return nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadUnchecked returns a file decoded and with LF line ends, in whatever 8-bit encoding it has.
func ReadUnchecked(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var text strings.Builder
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		text.Grow(int(info.Size()))
	}
	if _, err := io.Copy(&text, Decode(file)); err != nil {
		return "", err
	}
	if !strings.Contains(text.String(), "\r") {
		return text.String(), nil
	}
	return lineEnds.Replace(text.String()), nil
}

// CheckAll is Check for a whole file, naming the line.
func CheckAll(path, text string) error {
	if utf8.ValidString(text) && !strings.Contains(text, "\x00") {
		return nil
	}
	number := 0
	for line := range bytes.Lines([]byte(text)) {
		number++
		if err := Check(line); err != nil {
			return fmt.Errorf("%s: line %d %w", path, number, err)
		}
	}
	return nil
}

// Read returns a file as valid UTF-8 with LF line ends.
func Read(path string) (string, error) {
	text, err := ReadUnchecked(path)
	if err != nil {
		return "", err
	}
	return text, CheckAll(path, text)
}

// Excerpt quotes text for a message, shortened if it is long.
func Excerpt(text string) string {
	const most = 120
	if utf8.RuneCountInString(text) > most {
		return fmt.Sprintf("%.*q...", most, text)
	}
	return fmt.Sprintf("%q", text)
}

// Clip shortens each overlong line of a message, which may have quoted a huge value, to its start and end.
func Clip(message string) string {
	const kept = 1000
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		if len(line) > 3*kept {
			lines[i] = strings.ToValidUTF8(line[:kept]+" [...] "+line[len(line)-kept:], "")
		}
	}
	return strings.Join(lines, "\n")
}

// IsSameFile reports whether two paths lead to one file that exists.
func IsSameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
