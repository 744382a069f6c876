package textfile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
)

// Charset is the value of --encoding. The zero value is UTF-8.
type Charset struct {
	name     string
	encoding encoding.Encoding
}

// Set reads an IANA name.
func (c *Charset) Set(name string) error {
	if strings.EqualFold(name, "utf-8") {
		*c = Charset{}
		return nil
	}
	found, _ := ianaindex.IANA.Encoding(name)
	if found == nil {
		return errors.New("write an IANA name, such as windows-1252, ISO-8859-1 or IBM437")
	}
	*c = Charset{name, found}
	const markup = `\a |/_#[]`
	if encoded, _ := c.Encode(markup); encoded != markup {
		return errors.New("XAmple cannot read that encoding; a file saved as UTF-16 with a BOM needs no flag")
	}
	return nil
}

// Encode is false for text with a character that the encoding lacks.
func (c Charset) Encode(text string) (string, bool) {
	if c.encoding == nil {
		return text, true
	}
	encoded, err := c.encoding.NewEncoder().String(text)
	return encoded, err == nil
}

// Decode is false for bytes that are no text in the encoding.
func (c Charset) Decode(bytes string) (string, bool) {
	if c.encoding == nil && utf8.ValidString(bytes) {
		return bytes, true
	} else if c.encoding == nil {
		return strings.ToValidUTF8(bytes, "\uFFFD"), false
	}
	text, err := c.encoding.NewDecoder().String(bytes)
	return text, err == nil && !strings.ContainsRune(text, utf8.RuneError)
}

// Check refuses files that are plainly in another encoding, as their words would all fail in silence.
func (c Charset) Check(files Folder) error {
	isUnicode, withAccents := true, ""
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text := files[name]
		if strings.Contains(text, "\x00") {
			return CheckAll(name, strings.ToValidUTF8(text, "?"))
		}
		switch {
		case utf8.ValidString(text) && utf8.RuneCountInString(text) < len(text):
			withAccents = name
		case utf8.ValidString(text):
		case c.encoding == nil:
			return fmt.Errorf("%w, or name its encoding with --encoding, such as --encoding windows-1252", CheckAll(name, text))
		default:
			isUnicode = false
		}
	}
	if c.encoding != nil && isUnicode && withAccents != "" {
		return fmt.Errorf("%s is Unicode, not %s; leave out --encoding", withAccents, c.name)
	}
	return nil
}

// Read is the package's Read for a file in this encoding.
func (c Charset) Read(path string) (string, error) {
	bytes, err := ReadUnchecked(path)
	if err == nil {
		err = c.Check(Folder{path: bytes})
	}
	if err != nil {
		return "", err
	}
	text, isText := c.Decode(bytes)
	if !isText {
		return "", fmt.Errorf("%s has bytes that are no text in %s; check --encoding", path, c.name)
	}
	return text, nil
}
