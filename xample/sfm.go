package xample

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// field is a backslash marker at the start of a line, and the text up to the next.
type field struct {
	marker, text string
}

// spaces are what XAmple takes for white space. Any other byte may be a letter in some encoding.
const spaces = " \t\n\v\f\r"

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(spaces, r) })
}

func readFields(text string) []field { return slices.Collect(eachField(text)) }

// eachField leaves out what precedes the first marker, which means nothing.
func eachField(text string) iter.Seq[field] {
	return func(yield func(field) bool) {
		for rest, isFirst := text, true; rest != ""; isFirst = false {
			part := rest
			if end := strings.Index(rest, "\n\\"); end >= 0 {
				part, rest = rest[:end], rest[end+1:]
			} else {
				rest = ""
			}
			if isFirst && !strings.HasPrefix(part, `\`) {
				continue
			}
			end := wordEnd(part)
			if !yield(field{part[:end], part[end:]}) {
				return
			}
		}
	}
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func wordEnd(text string) (end int) {
	for end < len(text) && !isSpace(text[end]) {
		end++
	}
	return end
}

// value is the text without its comments, trimmed.
func (f field) value() string {
	if !strings.Contains(f.text, "|") {
		return strings.Trim(f.text, spaces)
	}
	lines := strings.Split(f.text, "\n")
	for i, line := range lines {
		lines[i], _, _ = strings.Cut(line, "|")
	}
	return strings.Trim(strings.Join(lines, "\n"), spaces)
}

func (f field) firstWord() string {
	value := f.value()
	return value[:wordEnd(value)]
}

func writeFields(text *strings.Builder, fields []field) {
	for _, f := range fields {
		text.WriteString(f.marker)
		text.WriteString(f.text)
		text.WriteByte('\n')
	}
}

func has(fields []field, marker string) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return f.marker == marker })
}

func without(fields []field, markers ...string) []field {
	return slices.DeleteFunc(fields, func(f field) bool { return slices.Contains(markers, f.marker) })
}

// lastNumber is for a limit, of which XAmple takes the last. It reads what is no number as 0.
func lastNumber(fields []field, marker string) (number int, stated bool) {
	for _, f := range fields {
		if f.marker == marker {
			number, stated = 0, true
			fmt.Sscanf(f.firstWord(), "%d", &number)
		}
	}
	return number, stated
}
