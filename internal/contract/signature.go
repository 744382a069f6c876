package contract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// NoAnalyses is the signature of a word with no parse, and of a skipped one.
const NoAnalyses = "-"

// Entry is the part of a signature that stands for one analysis.
func Entry(morphs []string, shape string) string {
	var entry strings.Builder
	writeEntry(&entry, morphs, shape)
	return entry.String()
}

func writeEntry(to *strings.Builder, morphs []string, shape string) {
	for i, id := range morphs {
		if i > 0 {
			to.WriteByte('+')
		}
		to.WriteString(id)
	}
	to.WriteByte('|')
	to.WriteString(shape)
}

// Signature sorts entries in place and joins them, keeping duplicates.
func Signature(entries []string) string {
	if len(entries) == 0 {
		return NoAnalyses
	}
	slices.SortFunc(entries, CompareUTF16)
	return strings.Join(entries, ";")
}

// Entries splits a word's signature. An id may have a semicolon too, as kala;N;PL does, so an entry ends
// only at one that follows its shape. The shape has those of the word.
func Entries(word, signature string) []string {
	if signature == NoAnalyses {
		return nil
	}
	if !strings.Contains(signature, "|") {
		return strings.Split(signature, ";")
	}
	var entries []string
	start, inShape, ownSemicolons := 0, false, 0
	for i := range len(signature) {
		switch c := signature[i]; {
		case c == '|' && !inShape:
			inShape, ownSemicolons = true, strings.Count(word, ";")
		case c == ';' && inShape && ownSemicolons > 0:
			ownSemicolons--
		case c == ';' && inShape:
			entries = append(entries, signature[start:i])
			start, inShape = i+1, false
		}
	}
	return append(entries, signature[start:])
}

// Halves cuts an entry into its ids and its shape. Both may have bars of their own: the shape has those of the word.
func Halves(word, entry string) (ids, shape string) {
	at := len(entry)
	for range 1 + strings.Count(word, "|") {
		if bar := strings.LastIndexByte(entry[:at], '|'); bar >= 0 {
			at = bar
		}
	}
	return entry[:at], entry[min(at+1, len(entry)):]
}

// IDsOf is the half of an entry that has the morphs' ids.
func IDsOf(word, entry string) string {
	ids, _ := Halves(word, entry)
	return ids
}

// Canonical is equal for entries that differ only in the order inside the classes of their shapes, such as
// [sz] and [zs]. Ids count letter by letter. It is a key, not text to show.
func Canonical(word, entry string) string {
	if !strings.Contains(entry, "[") {
		return entry
	}
	_, shape := Halves(word, entry)
	sorted := class.ReplaceAllStringFunc(shape, func(match string) string {
		parts := class.FindStringSubmatch(match)
		members := classMember.FindAllString(parts[2], -1)
		slices.Sort(members)
		return "[" + parts[1] + "\x00" + strings.Join(slices.Compact(members), "\x00") + "]"
	})
	return strings.TrimSuffix(entry, shape) + sorted
}

var (
	class       = regexp.MustCompile(`\[(\^?)([^\[\]]*)\]`)
	classMember = regexp.MustCompile(`\([^()]{2,}\)|\([\x{10000}-\x{10FFFF}]\)|.`)
)

// BreaksRow reports whether text would end its column or line.
func BreaksRow(text string) bool {
	for i := range len(text) {
		if c := text[i]; c <= '\r' && (c == '\t' || c == '\n' || c == '\r' || c == 0) {
			return true
		}
	}
	return false
}

// CompareUTF16 orders strings as .NET's ordinal comparer does.
func CompareUTF16(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	if i == len(a) || i == len(b) {
		return cmp.Compare(len(a), len(b))
	}
	for i > 0 && !utf8.RuneStart(a[i]) {
		i--
	}
	return cmp.Compare(utf16Rank(a[i:]), utf16Rank(b[i:]))
}

// utf16Rank moves U+E000 to U+FFFF above the astral planes, whose surrogates sort before them.
func utf16Rank(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	if 0xE000 <= r && r <= 0xFFFF {
		return r + utf8.MaxRune
	}
	return r
}
