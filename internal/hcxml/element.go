package hcxml

import (
	"encoding/xml"
	"fmt"
	"strings"
)

// Element is a node of a grammar. A nil Element stands for an absent one, and is empty.
type Element struct {
	Name     string
	Line     int
	Text     string
	Attrs    []xml.Attr
	Children []*Element

	start, end int // its bytes in the document's Source
}

func newElement(start xml.StartElement, line int) (*Element, error) {
	seen := map[xml.Name]bool{}
	for _, attr := range start.Attr {
		if seen[attr.Name] {
			return nil, fmt.Errorf("not well-formed XML: the attribute %s is given twice", attr.Name.Local)
		}
		seen[attr.Name] = true
	}
	name := start.Name.Local
	if start.Name.Space != "" {
		name = start.Name.Space + ":" + name
	}
	return &Element{Name: name, Line: line, Attrs: start.Attr}, nil
}

// attrDefaults are the DTD's defaults. An attribute has the same one on every element that takes it.
var attrDefaults = map[string]string{
	"adjacency":                "anywhere",
	"blockable":                "true",
	"cyclicity":                "noncyclic",
	"final":                    "true",
	"finalBoundaryCondition":   "false",
	"initialBoundaryCondition": "false",
	"isActive":                 "yes",
	"isBound":                  "false",
	"matchType":                "any",
	"morphologicalRuleOrder":   "linear",
	"multipleApplication":      "1",
	"multipleApplicationOrder": "leftToRightIterative",
	"optional":                 "false",
	"outputType":               "overwrite",
	"partial":                  "false",
	"phonologicalRuleOrder":    "linear",
	"polarity":                 "plus",
	"redupMorphType":           "implicit",
	"type":                     "exclude",
}

// Attr returns an attribute, or its default in the DTD.
func (e *Element) Attr(name string) string {
	if e != nil {
		for _, attr := range e.Attrs {
			if attr.Name.Local == name && attr.Name.Space == "" {
				return strings.TrimSpace(attr.Value)
			}
		}
	}
	return attrDefaults[name]
}

// Is reads a true-or-false attribute.
func (e *Element) Is(name string) bool { return e.Attr(name) == "true" }

// IDs reads an attribute that lists ids.
func (e *Element) IDs(name string) []string { return strings.Fields(e.Attr(name)) }

// IsActive reports whether HermitCrab loads the element.
func (e *Element) IsActive() bool { return e.Attr("isActive") == "yes" }

// All follows a path of names through active elements. "*" is any name.
func (e *Element) All(path ...string) []*Element {
	if e == nil {
		return nil
	}
	found := []*Element{e}
	for _, name := range path {
		var next []*Element
		for _, parent := range found {
			for _, child := range parent.Children {
				if (child.Name == name || name == "*") && child.IsActive() {
					next = append(next, child)
				}
			}
		}
		found = next
	}
	return found
}

// First returns the first of All, or nil.
func (e *Element) First(path ...string) *Element {
	if found := e.All(path...); len(found) > 0 {
		return found[0]
	}
	return nil
}

// TextOf returns the text of the first child of that name.
func (e *Element) TextOf(name string) string {
	if child := e.First(name); child != nil {
		return child.Text
	}
	return ""
}

// SymbolIDs lists the symbols of a SymbolicFeature.
func (e *Element) SymbolIDs() []string {
	var ids []string
	for _, symbol := range e.All("Symbols", "Symbol") {
		ids = append(ids, symbol.Attr("id"))
	}
	return ids
}

// HasDefault reports whether the DTD gives an attribute a default.
func HasDefault(attr string) bool { return attrDefaults[attr] != "" }

// Walk visits the element and, while visit returns true, what is below it, active or not.
func (e *Element) Walk(visit func(*Element) bool) {
	if visit(e) {
		for _, child := range e.Children {
			child.Walk(visit)
		}
	}
}
