package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

// distinct draws so many different strings.
func distinct(count int, draw func(*rand.Rand) string) (drawn []string) {
	random, seen := rand.New(rand.NewPCG(*seed, uint64(count))), map[string]bool{"": true}
	for len(drawn) < count {
		if text := draw(random); !seen[text] {
			seen[text], drawn = true, append(drawn, text)
		}
	}
	return drawn
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func syllables(random *rand.Rand) (text string) {
	for range 3 + random.IntN(3) {
		text += pick(random, []string{"k", "l", "m", "n", "s", "t", "f"}) + pick(random, []string{"a", "e", "i", "o", "u"})
	}
	return text
}

var suffixes = []string{"s", "n", "lla", "ksi", "tta", "sta", "lle", "nsa"}

// language has roots, each of which takes at most one suffix, and a list in which a fifth of the words
// have an unknown root.
func language(rootCount, wordCount int) (roots []string) {
	roots = distinct(rootCount, syllables)
	writeLines("words.txt", distinct(wordCount, func(random *rand.Rand) string {
		if random.IntN(5) == 0 {
			return syllables(random) + pick(random, suffixes)
		}
		return pick(random, roots) + pick(random, append(suffixes, ""))
	}))
	return roots
}

func write(name, text string) { check(os.WriteFile(name, []byte(text), 0o666)) }

func writeLines(name string, lines []string) { write(name, strings.Join(lines, "\n")+"\n") }

// each repeats format, with {} for an item and {i} for its index.
func each(items []string, format string) string {
	var text strings.Builder
	for i, item := range items {
		text.WriteString(strings.ReplaceAll(strings.ReplaceAll(format, "{i}", fmt.Sprint(i)), "{}", item))
	}
	return text.String()
}
