package hcxml

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"morphshim/internal/base/textfile"
)

// Table is a character definition table.
type Table struct {
	Characters []*Character // segments, then boundaries, as declared
	spellings  trie
}

// trie finds characters by the bytes of their NFD spellings.
type trie struct {
	character *Character
	edges     []byte
	next      []*trie
}

func (t *trie) child(edge byte) *trie {
	for i, e := range t.edges {
		if e == edge {
			return t.next[i]
		}
	}
	return nil
}

func (t *Table) add(c *Character) error {
	for _, spelling := range c.Spellings {
		decomposed := textfile.NFD(spelling)
		node := &t.spellings
		for _, edge := range []byte(decomposed) {
			if node.child(edge) == nil {
				node.edges, node.next = append(node.edges, edge), append(node.next, &trie{})
			}
			node = node.child(edge)
		}
		if node.character != nil && node.character != c {
			return fmt.Errorf("the table already has the spelling %q; remove one", spelling)
		}
		node.character = c
		c.decomposed = append(c.decomposed, decomposed)
	}
	c.shape = sync.OnceValue(func() string { return t.ShapeOf(c) })
	t.Characters = append(t.Characters, c)
	return nil
}

// Longest returns the character with the longest spelling that starts NFD text, and that length.
func (t *Table) Longest(text string) (character *Character, length int) {
	node := &t.spellings
	for i := range len(text) {
		if node = node.child(text[i]); node == nil {
			break
		}
		if node.character != nil {
			character, length = node.character, i+1
		}
	}
	return character, length
}

// each visits the characters of text by longest match, without backtracking, and reports whether
// they cover it.
func (t *Table) each(text string, visit func(*Character)) bool {
	for rest := textfile.NFD(text); rest != ""; {
		character, length := t.Longest(rest)
		if character == nil {
			return false
		}
		visit(character)
		rest = rest[length:]
	}
	return true
}

// CanSegment is false for a word that is SKIPPED.
func (t *Table) CanSegment(text string) bool { return t.each(text, func(*Character) {}) }

// FirstLacking returns the letter at which text cannot be segmented.
func (t *Table) FirstLacking(text string) (letter rune, isLacking bool) {
	for rest := textfile.NFD(text); rest != ""; {
		character, length := t.Longest(rest)
		if character == nil {
			letter, _ = utf8.DecodeRuneInString(rest)
			return letter, true
		}
		rest = rest[length:]
	}
	return 0, false
}

// Segment cuts text into characters.
func (t *Table) Segment(text string) (characters []*Character, ok bool) {
	ok = t.each(text, func(c *Character) { characters = append(characters, c) })
	return characters, ok
}

// Render segments text and writes it as the right half of a signature entry.
func (t *Table) Render(text string) (shape string, ok bool) {
	buf := make([]byte, 0, 128)
	ok = t.each(text, func(c *Character) { buf = append(buf, c.shape()...) })
	if string(buf) == text {
		return text, ok
	}
	return string(buf), ok
}

// ShapeOf writes one node: every spelling in this table that unifies with the character, which may
// come from another table.
func (t *Table) ShapeOf(c *Character) string {
	var spellings []string
	for _, candidate := range t.Characters {
		if !candidate.Unifies(c) {
			continue
		}
		for _, spelling := range candidate.Spellings {
			if len(utf16.Encode([]rune(spelling))) > 1 {
				spelling = "(" + spelling + ")"
			}
			spellings = append(spellings, spelling)
		}
	}
	shape := strings.Join(spellings, "")
	if len(spellings) > 1 {
		shape = "[" + shape + "]"
	}
	if len(spellings) > 0 && c.IsBoundary {
		shape += "?"
	}
	return shape
}
