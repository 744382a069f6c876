package hcxml

import (
	"encoding/xml"
	"strings"
)

// String writes the element as XML.
func (e *Element) String() string {
	if e == nil {
		return ""
	}
	var text strings.Builder
	text.WriteString(e.openingTag() + ">")
	xml.EscapeText(&text, []byte(e.Text))
	for _, child := range e.Children {
		if len(e.Children) > 2 {
			text.WriteString("\n")
		}
		text.WriteString(child.String())
	}
	return text.String() + "</" + e.Name + ">"
}

// openingTag lacks its closing bracket.
func (e *Element) openingTag() string {
	var text strings.Builder
	text.WriteString("<" + e.Name)
	for _, attr := range e.Attrs {
		text.WriteString(" " + attr.Name.Local + `="`)
		xml.EscapeText(&text, []byte(attr.Value))
		text.WriteString(`"`)
	}
	return text.String()
}

// HasDoctype reports whether hc validates the grammar, and takes the DTD's defaults.
func (d *Document) HasDoctype() bool { return strings.Contains(d.Source[:d.Root.start], "<!DOCTYPE") }

// Format writes another tree in the document's place, as an indented file.
func (d *Document) Format(root *Element) string {
	var text strings.Builder
	text.WriteString(`<?xml version="1.0" encoding="utf-8"?>` + "\n")
	if d.HasDoctype() {
		text.WriteString(StandardDoctype + "\n")
	}
	root.format(&text, "")
	return text.String()
}

func (e *Element) format(text *strings.Builder, indent string) {
	switch {
	case len(e.Children) == 0 && e.Text == "":
		text.WriteString(indent + e.openingTag() + "/>\n")
	case len(e.Children) == 0, e.Text != "", len(e.Children) == 1 && e.Children[0].Text != "":
		text.WriteString(indent + e.String() + "\n")
	default:
		text.WriteString(indent + e.openingTag() + ">\n")
		for _, child := range e.Children {
			child.format(text, indent+"  ")
		}
		text.WriteString(indent + "</" + e.Name + ">\n")
	}
}
