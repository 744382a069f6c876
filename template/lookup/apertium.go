package lookup

import (
	"errors"
	"io"
	"strings"

	"morphshim/internal/base/textfile"
)

// apertium is lt-proc's stream format: running text in which each token is ^surface/analysis/...$.
// A line end passes through it, and so frames each word.
type apertium struct{}

// errNotOneToken is a word that the tool split or trimmed, and so has no analysis as a whole.
var errNotOneToken = errors.New("not one token")

const reservedInStream = `[]{}^$/\@<>`

func (apertium) appendWord(buf []byte, word string) []byte {
	for i := range len(word) {
		if strings.IndexByte(reservedInStream, word[i]) >= 0 {
			buf = append(buf, '\\')
		}
		buf = append(buf, word[i])
	}
	return append(buf, '\n')
}

func (apertium) readRecord(lines *textfile.Lines, record []string) ([]string, error) {
	if !lines.Scan() || lines.Torn {
		return nil, io.EOF
	}
	return append(record, strings.TrimLeft(lines.Text(), "\x00")), nil
}

func (apertium) parse(word string, record []string, into *results) error {
	surface, readings := "", ""
	text := "" // the line without its markup
	for rest := record[0]; rest != ""; {
		var blank, token string
		blank, rest = cutUnescaped(rest, '^')
		token, rest = cutUnescaped(rest, '$')
		if token != "" {
			surface, readings = cutUnescaped(token, '/')
			blank += surface
		}
		text += unescape(blank)
	}
	if unescape(surface) != word {
		if strings.ReplaceAll(text, " ", "") != strings.ReplaceAll(word, " ", "") { // it adds and moves spaces
			return errOtherWord(record[0])
		}
		return errNotOneToken
	}
	if readings == "*"+surface {
		return nil
	}
	for readings != "" {
		var result string
		result, readings = cutUnescaped(readings, '/')
		if at := strings.LastIndex(result, "<W:"); at >= 0 && (at == 0 || result[at-1] != '\\') {
			result = result[:at]
		}
		into.add(result, unescape)
	}
	return nil
}

func cutDeclaredTag(text string) (plain, tag, rest string, found bool) {
	plain, rest = cutUnescaped(text, '<')
	tag, rest, _ = strings.Cut(rest, ">")
	return unescape(plain), tag, rest, len(plain) < len(text)
}

// cutUnescaped cuts at the first mark that is neither escaped nor inside a tag, whose text is raw.
func cutUnescaped(text string, mark byte) (before, after string) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case mark:
			return text[:i], text[i+1:]
		case '\\':
			i++
		case '<':
			i += max(0, strings.IndexByte(text[i:], '>'))
		}
	}
	return text, ""
}

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain []byte
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		plain = append(plain, text[i])
	}
	return string(plain)
}
