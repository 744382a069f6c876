package textfile

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// NormalForm is a Unicode normal form by its name in engine.yaml.
type NormalForm string

const (
	Composed   NormalForm = "nfc"
	Decomposed NormalForm = "nfd"
	AsGiven    NormalForm = "none"
)

// Apply normalises text. The zero value leaves it as given.
func (f NormalForm) Apply(text string) string {
	switch f {
	case Composed:
		return NFC(text)
	case Decomposed:
		return NFD(text)
	}
	return text
}

// NFD decomposes text.
func NFD(text string) string { return normalize(norm.NFD, text) }

// NFC composes text.
func NFC(text string) string { return normalize(norm.NFC, text) }

// normalize takes out the joiner that x/text, unlike .NET, inserts after 30 combining marks.
func normalize(form norm.Form, text string) string {
	normal := form.String(text)
	if len(normal) > 60 && !strings.Contains(text, norm.GraphemeJoiner) {
		return strings.ReplaceAll(normal, norm.GraphemeJoiner, "")
	}
	return normal
}
