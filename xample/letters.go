package xample

import (
	"slices"
	"strings"
)

// letters are XAmple's word-formation characters, as bytes in the folder's encoding. Anything else
// ends a token.
type letters struct {
	all     map[string]bool
	single  [256]bool // those of one byte, which are quicker to find here
	starts  [256]bool // the first bytes of the longer ones
	longest int
	cased   []string // those of several bytes that have an upper and a lower case
}

// declaredLetters reads a text control file. The letters of ASCII need no declaration.
func declaredLetters(fields []field) *letters {
	l := &letters{all: map[string]bool{}}
	l.addBytes("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
	for _, f := range fields {
		for _, word := range words(f.value()) {
			switch f.marker {
			case `\wfc`, `\luwfc`:
				l.addBytes(word)
			case `\wfcs`:
				l.add(word)
			case `\luwfcs`:
				l.add(word)
				l.cased = append(l.cased, word)
			}
		}
	}
	return l
}

func (l *letters) add(letter string) {
	l.all[letter] = true
	if len(letter) == 1 {
		l.single[letter[0]] = true
	} else {
		l.starts[letter[0]] = true
	}
	l.longest = max(l.longest, len(letter))
}

func (l *letters) addBytes(bytes string) {
	for i := range len(bytes) {
		l.add(bytes[i : i+1])
	}
}

// mayAdd reports whether a character is no letter yet, and making it one changes nothing but tokens.
func (l *letters) mayAdd(character string) bool {
	// A bar starts a comment, and brackets that are letters no longer mark a reduplication.
	if l.spell(character) || strings.Contains(character, "|") || character == "[" || character == "]" {
		return false
	}
	// XAmple crashes on a capital that starts with a letter without case.
	return !slices.ContainsFunc(l.cased, func(letter string) bool { return strings.HasPrefix(letter, character) })
}

// spell reports whether XAmple reads the bytes as one token.
func (l *letters) spell(bytes string) bool {
	for rest := bytes; rest != ""; {
		if first := rest[0]; l.single[first] && !l.starts[first] {
			rest = rest[1:]
			continue
		}
		size := min(l.longest, len(rest))
		for size > 0 && !l.all[rest[:size]] {
			size--
		}
		if size == 0 {
			return false
		}
		rest = rest[size:]
	}
	return bytes != ""
}
