// Package hcxml is all that the project knows of HermitCrab XML. A Document is the user's own text, which is what a shim
// hands on. A Model is its content as typed values, which can be cut down, built and written. A Grammar is the active
// part of that, with the character tables that segment and render words.
package hcxml

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/ianaindex"

	"morphshim/internal/base/textfile"
)

var (
	declaration      = regexp.MustCompile(`^\s*<\?xml\s[^>]*\?>`)
	declaredEncoding = regexp.MustCompile(`encoding\s*=\s*["']([^"']*)`)
)

// ReadSource returns a grammar as UTF-8 with its lines in place, and without the XML declaration,
// which editors leave naming the wrong encoding.
func ReadSource(path string) (string, error) {
	text, err := textfile.ReadUnchecked(path)
	if err != nil {
		return "", fmt.Errorf("cannot read the grammar: %w", err)
	}
	header := declaration.FindString(text)
	if named := declaredEncoding.FindStringSubmatch(header); named != nil && !strings.HasPrefix(strings.ToLower(named[1]), "utf") {
		charset, _ := ianaindex.IANA.Encoding(named[1])
		if charset == nil {
			return "", fmt.Errorf("%s: unknown encoding %q; save the file as UTF-8 and declare that", path, named[1])
		}
		decoded, err := charset.NewDecoder().String(text)
		if err != nil || decoded != text && utf8.ValidString(text) {
			return "", fmt.Errorf("%s: declares encoding %q but is saved as Unicode; declare utf-8", path, named[1])
		}
		text, header = decoded, declaration.FindString(decoded)
	}
	return strings.Repeat("\n", strings.Count(header, "\n")) + text[len(header):], textfile.CheckAll(path, text)
}

const literal = `("[^"]*"|'[^']*')`

var (
	doctypeForm  = regexp.MustCompile(`(?s)^DOCTYPE\s+[^\s\[]+\s*(?:(?:SYSTEM|PUBLIC\s+` + literal + `)\s+` + literal + `)?\s*(?:\[(.*)\])?\s*$`)
	plainEntity  = regexp.MustCompile(`<!ENTITY\s+([^\s%]+)\s+("[^"<&%]*"|'[^'<&%]*')\s*>`)
	errNoDoctype = errors.New("cannot read the DOCTYPE; write " + StandardDoctype)
)

const (
	dtdName = "HermitCrabInput.dtd"
	// StandardDoctype is the line by which HermitCrab finds its defaults.
	StandardDoctype = `<!DOCTYPE HermitCrabInput SYSTEM "` + dtdName + `">`
	maxEntityBytes  = 256
)

// readDoctype collects plain-text entities and refuses whatever would make a reader open another
// file or address. It reports whether the grammar declares anything else inline.
func readDoctype(directive string, entities map[string]string) (inline bool, err error) {
	parts := doctypeForm.FindStringSubmatch(directive)
	if parts == nil {
		return false, errNoDoctype
	}
	if system := parts[2]; system != "" {
		system = system[1 : len(system)-1]
		if system[strings.LastIndexAny(system, `/\`)+1:] != dtdName {
			return false, fmt.Errorf("the DOCTYPE names the external file %q, which is not read; write %s", system, StandardDoctype)
		}
	}
	rest := plainEntity.ReplaceAllStringFunc(parts[3], func(declared string) string {
		entity := plainEntity.FindStringSubmatch(declared)
		if len(entity[2]) > maxEntityBytes {
			return declared
		}
		if _, seen := entities[entity[1]]; !seen {
			entities[entity[1]] = entity[2][1 : len(entity[2])-1]
		}
		return ""
	})
	if strings.Contains(rest, "<!ENTITY") {
		return false, fmt.Errorf("the DOCTYPE declares an entity that is external, nested or over %d bytes; write its text in place", maxEntityBytes)
	}
	return strings.TrimSpace(rest) != "", nil
}

// maxExpansion is .NET's own limit, so that hc reads no grammar that is past it.
const maxExpansion = 10_000_000

// checkExpansion refuses a small file that its entities would make huge.
func checkExpansion(source string, entities map[string]string) error {
	if len(entities) == 0 {
		return nil
	}
	characters := 0
	for part := range strings.SplitSeq(source, "&") {
		if name, _, found := strings.Cut(part, ";"); found {
			characters += utf8.RuneCountInString(entities[name])
		}
		if characters > maxExpansion {
			return errors.New("its entities expand to more than the limit of 10,000,000 characters; use them less often")
		}
	}
	return nil
}
