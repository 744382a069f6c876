// Package alphabet spells words and allomorphs for a projected folder.
package alphabet

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"morphshim/internal/base/textfile"
	"morphshim/internal/hcxml"
)

// FileName holds the character table by which a projected folder spells its allomorphs. Its
// language's name gives the version of the folder's format.
const (
	FileName    = "alphabet.xml"
	formatName  = "morphshim projection 2"
	olderFormat = "morphshim projection 1" // which has nothing that the newer one lacks
)

// Alphabet spells each segment so that matching strings, as XAmple does, is matching segments. A single
// letter stands for itself; sh becomes =SH; and anything else its code points, such as =12D; for a hyphen.
type Alphabet struct {
	Table    *hcxml.Table
	Codes    map[*hcxml.Character]string
	Distinct []*hcxml.Character // one segment for each code
}

var lowercaseASCII = regexp.MustCompile(`^[a-z]{2,20}$`)

// New gives segments that HermitCrab cannot tell apart the code of the first.
func New(table *hcxml.Table) *Alphabet {
	a := &Alphabet{Table: table, Codes: map[*hcxml.Character]string{}}
	byIdentity := map[string]string{}
	for i, character := range table.Characters {
		if character.IsBoundary || len(character.Spellings) == 0 {
			continue
		}
		identity := character.Identity()
		if byIdentity[identity] == "" {
			byIdentity[identity] = code(textfile.NFC(character.Spellings[0]), i)
			a.Distinct = append(a.Distinct, character)
		}
		a.Codes[character] = byIdentity[identity]
	}
	return a
}

func code(spelling string, position int) string {
	letter, size := utf8.DecodeRuneInString(spelling)
	switch {
	case size == len(spelling) && unicode.IsLetter(letter) && (letter < 'A' || letter > 'Z') && norm.NFC.PropertiesString(spelling).BoundaryBefore():
		return spelling
	case lowercaseASCII.MatchString(spelling):
		return "=" + strings.ToUpper(spelling) + ";"
	case utf8.RuneCountInString(spelling) > 6: // XAmple cuts long strings in environments
		return fmt.Sprintf("=N%d;", position)
	}
	var points []string
	for _, r := range spelling {
		points = append(points, fmt.Sprintf("%02X", r))
	}
	return "=1" + strings.Join(points, "U") + ";"
}

// Read reads the FileName of a folder.
func Read(path, source string) (*Alphabet, error) {
	document, err := hcxml.Parse(path, source)
	if err != nil {
		return nil, err
	}
	grammar, err := document.Grammar()
	if err != nil {
		return nil, err
	}
	if name := grammar.Language.Name; name != formatName && name != olderFormat {
		return nil, fmt.Errorf("%s has the format %q, and this release reads %q; upgrade morphshim, or project the grammar again", path, name, formatName)
	}
	return New(grammar.Surface), nil
}

// File is the text of FileName for a grammar.
func File(grammar *hcxml.Grammar) string { return grammar.SurfaceOnly(formatName) }

// Spell writes text in the dictionary's spelling, which has no boundaries, and gives the boundaries
// apart, each with the number of segments before it.
func (a *Alphabet) Spell(text string) (spelled string, boundaries []Boundary, segments int, ok bool) {
	characters, ok := a.Table.Segment(text)
	var codes strings.Builder
	for _, character := range characters {
		if character.IsBoundary {
			boundaries = append(boundaries, Boundary{segments, character})
		} else {
			codes.WriteString(a.Codes[character])
			segments++
		}
	}
	return codes.String(), boundaries, segments, ok
}

// Boundary is a boundary character at a place in a word.
type Boundary struct {
	After     int
	Character *hcxml.Character
}

// Unspell turns the dictionary's spelling back into text.
func (a *Alphabet) Unspell(spelled string) string {
	var pairs []string
	for _, segment := range a.Distinct {
		pairs = append(pairs, a.Codes[segment], segment.Spellings[0])
	}
	return strings.NewReplacer(pairs...).Replace(spelled)
}
