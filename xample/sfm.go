package xample

import (
	"slices"
	"strings"
	"unicode"
)

// field is a backslash marker at the start of a line, and the text up to the next.
type field struct {
	marker, text string
}

func readFields(text string) []field {
	var fields []field
	for part := range strings.SplitSeq("\n"+text, "\n\\") {
		end := strings.IndexFunc(part+" ", unicode.IsSpace)
		fields = append(fields, field{`\` + part[:end], part[end:]})
	}
	return fields[1:] // what precedes the first marker means nothing
}

// value is the text without its comments, trimmed.
func (f field) value() string {
	if !strings.Contains(f.text, "|") {
		return strings.TrimSpace(f.text)
	}
	lines := strings.Split(f.text, "\n")
	for i, line := range lines {
		lines[i], _, _ = strings.Cut(line, "|")
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (f field) firstWord() string {
	for word := range strings.FieldsSeq(f.value()) {
		return word
	}
	return ""
}

func writeFields(text *strings.Builder, fields []field) {
	for _, f := range fields {
		text.WriteString(f.marker)
		text.WriteString(f.text)
		text.WriteByte('\n')
	}
}

func without(fields []field, markers ...string) []field {
	return slices.DeleteFunc(fields, func(f field) bool { return slices.Contains(markers, f.marker) })
}

// lastValue is for a setting, of which XAmple takes the last.
func lastValue(fields []field, marker string) (value string, found bool) {
	for _, f := range fields {
		if f.marker == marker {
			value, found = f.firstWord(), true
		}
	}
	return value, found
}
