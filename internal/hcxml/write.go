package hcxml

import (
	"cmp"
	"encoding/xml"
	"reflect"
	"strconv"
	"strings"
)

// Document writes the model as an indented file. The path is only for messages.
func (m *Model) Document(path string) (*Document, error) {
	var text strings.Builder
	text.WriteString(`<?xml version="1.0" encoding="utf-8"?>` + "\n")
	if m.HasDoctype {
		text.WriteString(StandardDoctype + "\n")
	}
	nodeOf(rootName, reflect.ValueOf(m).Elem()).format(&text, "")
	return Parse(path, text.String())
}

func nodeOf(tag string, v reflect.Value) *node {
	n, d, element := &node{name: tag}, definitions()[tag], elementOf(v)
	setAttr := func(name, value string) {
		n.attrs = append(n.attrs, xml.Attr{Name: xml.Name{Local: name}, Value: value})
	}
	if element.ID != "" && d.hasID {
		setAttr("id", element.ID)
	}
	if element.IsInactive && d.hasIsActive {
		setAttr("isActive", "no")
	}
	for _, f := range d.fields {
		member := v.Field(f.index)
		switch {
		case f == d.text:
			n.text = member.String()
		case f.attr == "":
			n.children = append(n.children, f.nodesOf(member)...)
		case f.isAlways || !f.isDefault(member):
			setAttr(f.attr, f.valueOf(member))
		}
	}
	return n
}

// nodesOf writes the children that a field holds, in their wrapper if they have one.
func (f *field) nodesOf(v reflect.Value) (nodes []*node) {
	for _, member := range membersOf(v) {
		if member.Kind() == reflect.String {
			nodes = append(nodes, &node{name: f.names[0], text: member.String()})
		} else {
			nodes = append(nodes, nodeOf(f.tagOf(member), member))
		}
	}
	isNeeded := f.isAlways || f.isRequired
	switch {
	case f.wrapper != "" && (isNeeded || !v.IsNil()):
		return []*node{{name: f.wrapper, children: nodes}}
	case nodes == nil && isNeeded && v.Kind() == reflect.String:
		return []*node{{name: f.names[0]}}
	}
	return nodes
}

// valueOf writes an attribute's value.
func (f *field) valueOf(v reflect.Value) string {
	switch {
	case v.Kind() == reflect.Bool && v.Bool():
		return f.values[1]
	case v.Kind() == reflect.Bool:
		return f.values[0]
	case v.Kind() == reflect.Int:
		return strconv.FormatInt(v.Int(), 10)
	case v.Kind() == reflect.Slice:
		return strings.Join(v.Interface().([]string), " ")
	}
	return cmp.Or(v.String(), f.defaultValue())
}

func (f *field) defaultValue() string {
	if f.values == nil {
		return ""
	}
	return f.values[0]
}

func (f *field) isDefault(v reflect.Value) bool { return f.valueOf(v) == f.defaultValue() }
