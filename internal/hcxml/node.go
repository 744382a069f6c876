package hcxml

import (
	"encoding/xml"
	"fmt"
	"strings"
)

// node is an element as the file has it. A nil node stands for an absent one, and is empty.
type node struct {
	name     string
	line     int
	text     string
	attrs    []xml.Attr
	children []*node

	start, end int // its bytes in the document's Source
}

func newNode(start xml.StartElement, line int) (*node, error) {
	if len(start.Attr) > 1 {
		seen := map[xml.Name]bool{}
		for _, attr := range start.Attr {
			if seen[attr.Name] {
				return nil, fmt.Errorf("not well-formed XML: the attribute %s is given twice", attr.Name.Local)
			}
			seen[attr.Name] = true
		}
	}
	name := start.Name.Local
	if start.Name.Space != "" {
		name = start.Name.Space + ":" + name
	}
	return &node{name: name, line: line, attrs: start.Attr}, nil
}

// attr is empty for an attribute that is not given.
func (n *node) attr(name string) string {
	for _, attr := range n.attrs {
		if attr.Name.Local == name && attr.Name.Space == "" {
			return strings.TrimSpace(attr.Value)
		}
	}
	return ""
}

// isActive reports whether HermitCrab loads the element.
func (n *node) isActive() bool {
	value := n.attr("isActive")
	return value == "" || value == "yes"
}

// all lists the active children of a name.
func (n *node) all(name string) (found []*node) {
	if n == nil {
		return nil
	}
	for _, child := range n.children {
		if child.name == name && child.isActive() {
			found = append(found, child)
		}
	}
	return found
}

// first returns the first of all, or nil.
func (n *node) first(name string) *node {
	if found := n.all(name); len(found) > 0 {
		return found[0]
	}
	return nil
}

// textOf returns the text of the first child of that name.
func (n *node) textOf(name string) string {
	if child := n.first(name); child != nil {
		return child.text
	}
	return ""
}

// walk visits the node and, while visit returns true, what is below it, active or not.
func (n *node) walk(visit func(*node) bool) {
	if visit(n) {
		for _, child := range n.children {
			child.walk(visit)
		}
	}
}

// String writes the node as XML.
func (n *node) String() string {
	if n == nil {
		return ""
	}
	var text strings.Builder
	text.WriteString(n.openingTag() + ">")
	xml.EscapeText(&text, []byte(n.text))
	for _, child := range n.children {
		if len(n.children) > 2 {
			text.WriteString("\n")
		}
		text.WriteString(child.String())
	}
	return text.String() + "</" + n.name + ">"
}

// openingTag lacks its closing bracket.
func (n *node) openingTag() string {
	var text strings.Builder
	text.WriteString("<" + n.name)
	for _, attr := range n.attrs {
		text.WriteString(" " + attr.Name.Local + `="`)
		xml.EscapeText(&text, []byte(attr.Value))
		text.WriteString(`"`)
	}
	return text.String()
}

// format writes the node indented, for a person to read.
func (n *node) format(text *strings.Builder, indent string) {
	holdsOnlyText := len(n.children) == 0 || len(n.children) == 1 && n.children[0].text != ""
	switch {
	case len(n.children) == 0 && n.text == "":
		text.WriteString(indent + n.openingTag() + "/>\n")
	case holdsOnlyText:
		text.WriteString(indent + n.String() + "\n")
	default:
		text.WriteString(indent + n.openingTag() + ">\n")
		for _, child := range n.children {
			child.format(text, indent+"  ")
		}
		text.WriteString(indent + "</" + n.name + ">\n")
	}
}
