package hcxml

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"morphshim/internal/base/exit"
	"morphshim/internal/contract"
)

// Document is a well-formed HermitCrabInput file.
type Document struct {
	Path   string
	Source string // see ReadSource

	root               *node
	inlineDeclarations bool
}

// maxDepth is far above any real grammar, and keeps recursion over elements safe.
const maxDepth = 200

// Open reads a grammar and checks that it is well-formed and refers to no other file.
func Open(path string) (*Document, error) {
	source, err := ReadSource(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, source)
}

// Parse is Open for text in memory.
func Parse(path, source string) (*Document, error) {
	d := &Document{Path: path, Source: source}
	decoder := xml.NewDecoder(strings.NewReader(source))
	decoder.Entity = map[string]string{}
	if err := d.read(decoder); err != nil {
		line, _ := decoder.InputPos()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = fmt.Errorf("not well-formed XML: %s", syntax.Msg)
		}
		return nil, fmt.Errorf("%s: line %d: %w", path, line, err)
	}
	if d.root == nil || d.root.name != rootName {
		return nil, fmt.Errorf("%s is not HermitCrab XML: it has no <HermitCrabInput> root", path)
	}
	return d, nil
}

func (d *Document) read(decoder *xml.Decoder) error {
	var open []*node
	var texts [maxDepth][]byte
	for {
		line, _ := decoder.InputPos()
		offset := int(decoder.InputOffset())
		token, err := decoder.Token()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.Directive:
			if d.root != nil {
				return errNoDoctype
			}
			if d.inlineDeclarations, err = readDoctype(string(token), decoder.Entity); err != nil {
				return err
			}
			if err := checkExpansion(d.Source, decoder.Entity); err != nil {
				return err
			}
		case xml.StartElement:
			element, err := newNode(token, line)
			switch {
			case err != nil:
				return err
			case len(open) == maxDepth:
				return fmt.Errorf("elements nest deeper than the limit of %d", maxDepth)
			case len(open) > 0:
				parent := open[len(open)-1]
				parent.children = append(parent.children, element)
			case d.root != nil:
				return errors.New("not well-formed XML: a second root element")
			default:
				d.root = element
			}
			element.start = offset
			texts[len(open)] = texts[len(open)][:0]
			open = append(open, element)
		case xml.EndElement:
			last := len(open) - 1
			if len(open[last].children) == 0 || !isBlank(texts[last]) {
				open[last].text = string(texts[last])
			}
			open[last].end = int(decoder.InputOffset())
			open = open[:last]
		case xml.CharData:
			if len(open) > 0 {
				texts[len(open)-1] = append(texts[len(open)-1], token...)
			} else if !isBlank(token) {
				return errors.New("not well-formed XML: text outside the root element")
			}
		}
	}
}

func isBlank(text []byte) bool { return strings.TrimSpace(string(text)) == "" }

func (d *Document) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s: line %d: %s", d.Path, line, fmt.Sprintf(format, args...))
}

// CheckRowText refuses an active morpheme id or spelling that no row could hold.
func (d *Document) CheckRowText() (err error) {
	d.root.walk(func(e *node) bool {
		if err == nil && (e.name == "MorphemeId" || e.name == "Representation") && contract.BreaksRow(e.text) {
			err = exit.Unsupported.Errorf("%w", d.errorAt(e.line, "the %s %q has a tab or line break, which a row cannot hold; remove it", e.name, e.text))
		}
		return e.isActive()
	})
	return err
}

// HasDoctype reports whether hc validates the grammar, and takes the DTD's defaults.
func (d *Document) HasDoctype() bool { return strings.Contains(d.Source[:d.root.start], "<!DOCTYPE") }

// LanguageName is that of the first active language.
func (d *Document) LanguageName() string { return d.root.first("Language").textOf("Name") }

// HasPhonology reports whether there is any phonological rule. As for the suite's requires, an inactive one counts.
func (d *Document) HasPhonology() (found bool) {
	d.root.walk(func(n *node) bool {
		found = found || n.name == RewriteRule || n.name == MetathesisRule
		return !found
	})
	return found
}
