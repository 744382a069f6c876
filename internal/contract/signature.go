package contract

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// NoAnalyses is the signature of a word with no parse, and of a skipped one.
const NoAnalyses = "-"

// Entry is the part of a signature that stands for one analysis.
func Entry(morphs []string, shape string) string {
	return strings.Join(morphs, "+") + "|" + shape
}

// Signature sorts entries in place and joins them, keeping duplicates.
func Signature(entries []string) string {
	if len(entries) == 0 {
		return NoAnalyses
	}
	slices.SortFunc(entries, CompareUTF16)
	return strings.Join(entries, ";")
}

// Entries splits a signature.
func Entries(signature string) []string {
	if signature == NoAnalyses {
		return nil
	}
	return strings.Split(signature, ";")
}

// BreaksRow reports whether text would end its column or line.
func BreaksRow(text string) bool {
	for i := range len(text) {
		if c := text[i]; c == '\t' || c == '\n' || c == '\r' || c == 0 {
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
