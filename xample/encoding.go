package xample

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"morphshim/internal/textfile"
)

// charset is the encoding of a folder. XAmple matches bytes, so the folder keeps its own: words are
// encoded for it, and its answers decoded.
type charset struct {
	name     string
	encoding encoding.Encoding
}

var utf8Charset charset

// set reads the value of --encoding.
func (c *charset) set(name string) error {
	if strings.EqualFold(name, "utf-8") {
		*c = utf8Charset
		return nil
	}
	found, _ := ianaindex.IANA.Encoding(name)
	if found == nil {
		return errors.New("write an IANA name, such as windows-1252, ISO-8859-1 or IBM437")
	}
	*c = charset{name, found}
	const markup = `\a |/_#[]`
	if encoded, _ := c.encode(markup); encoded != markup {
		return errors.New("XAmple cannot read that encoding; a file saved as UTF-16 with a BOM needs no flag")
	}
	return nil
}

// encode is false for text with a character that the encoding lacks.
func (c charset) encode(text string) (string, bool) {
	if c.encoding == nil {
		return text, true
	}
	encoded, err := c.encoding.NewEncoder().String(text)
	return encoded, err == nil
}

// decode is false for bytes that are no text in the encoding.
func (c charset) decode(bytes string) (string, bool) {
	if c.encoding == nil {
		return strings.ToValidUTF8(bytes, "\uFFFD"), utf8.ValidString(bytes)
	}
	text, err := c.encoding.NewDecoder().String(bytes)
	return text, err == nil && !strings.ContainsRune(text, utf8.RuneError)
}

// decodePiece is for a part of a word, which was text when we encoded it.
func (c charset) decodePiece(bytes string) string {
	text, _ := c.decode(bytes)
	return text
}

// check refuses files that are plainly in another encoding, as their words would all fail in silence.
func (c charset) check(files []file) error {
	isUnicode, withAccents := true, ""
	for _, f := range files {
		if strings.Contains(f.text, "\x00") {
			return textfile.CheckAll(f.name, strings.ToValidUTF8(f.text, "?"))
		}
		if err := textfile.CheckAll(f.name, f.text); err != nil && c.encoding == nil {
			return fmt.Errorf("%w, or name the folder's encoding with --encoding, such as --encoding windows-1252", err)
		} else if err != nil {
			isUnicode = false
		} else if utf8.RuneCountInString(f.text) < len(f.text) {
			withAccents = f.name
		}
	}
	if c.encoding != nil && isUnicode && withAccents != "" {
		return fmt.Errorf("%s is Unicode, not %s; leave out --encoding", withAccents, c.name)
	}
	return nil
}
