package hcxml

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A field of the model says in its tag where the XML has it. The key dtd is for every element that the type stands
// for. An element's own name, as a key, takes its place for that element; "-" says that it has no such field.
//
//	@family          an attribute that refers to an id or, in a slice, to several
//	@name literal    an attribute that is plain text
//	@final=true|false  an attribute with these values, the default first; a bool is true for the second
//	@min=0           a number with that default
//	#text            the element's own text
//	Gloss            a child, or in a slice any number of them
//	Strata>Stratum   the same inside a wrapper; an empty slice that is not nil is an empty wrapper
//	A|B              children of either name
//
// Flags may follow:
//
//	vital      the element is cut when the last of these is cut
//	required   vital, and the file is faulty without it
//	always     written even if it is empty or has the default value
//
// The tag of the embedded Element has isActive if the element can be switched off, and id if it may have one. With
// id=KIND it must have one, which no other element of that kind has. Children are written in the order of the fields.

// field is what a tag says.
type field struct {
	index   int
	attr    string
	values  []string
	wrapper string
	names   []string // of the children; none for an attribute or the text

	isLiteral, isVital, isRequired, isAlways bool
}

// name is the attribute, or the child by which the file has the field.
func (f *field) name() string {
	switch {
	case f.attr != "":
		return f.attr
	case f.wrapper != "":
		return f.wrapper
	case len(f.names) > 0:
		return f.names[0]
	}
	return "#text"
}

func (f *field) isReference() bool { return f.attr != "" && f.values == nil && !f.isLiteral }

// definition is what the tags say of one element.
type definition struct {
	fields             []*field
	attrs, children    map[string]*field
	text               *field
	hasID, hasIsActive bool
	idKind             string
}

// definitions has each element by its name, which tells its type too.
var definitions = sync.OnceValue(func() map[string]*definition {
	known := map[string]*definition{}
	define(known, rootName, reflect.TypeFor[Model]())
	return known
})

const rootName = "HermitCrabInput"

func define(known map[string]*definition, name string, t reflect.Type) {
	d := &definition{attrs: map[string]*field{}, children: map[string]*field{}}
	known[name] = d
	for i := range t.NumField() {
		member := t.Field(i)
		tag, isOwn := member.Tag.Lookup(name)
		if !isOwn {
			tag = member.Tag.Get("dtd")
		}
		switch {
		case member.Anonymous:
			d.readElementTag(tag)
		case tag != "" && tag != "-":
			f := readTag(tag)
			f.index = i
			d.add(f)
			for _, child := range f.names {
				if t := structIn(member.Type); t != nil && known[child] == nil {
					define(known, child, t)
				}
			}
		}
	}
}

// structIn is the type of the elements that a field holds, or nil if it holds text.
func structIn(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	return t
}

func (d *definition) readElementTag(tag string) {
	for word := range strings.FieldsSeq(tag) {
		if word == "isActive" {
			d.hasIsActive = true
		} else {
			d.hasID = true
			_, d.idKind, _ = strings.Cut(word, "=")
		}
	}
}

func readTag(tag string) *field {
	words := strings.Fields(tag)
	place, flags := words[0], words[1:]
	f := &field{
		isLiteral:  slices.Contains(flags, "literal"),
		isRequired: slices.Contains(flags, "required"),
		isAlways:   slices.Contains(flags, "always"),
	}
	f.isVital = f.isRequired || slices.Contains(flags, "vital")
	if attr, isAttr := strings.CutPrefix(place, "@"); isAttr {
		name, values, hasValues := strings.Cut(attr, "=")
		f.attr = name
		if hasValues {
			f.values = strings.Split(values, "|")
		}
	} else if place != "#text" {
		if wrapper, names, isWrapped := strings.Cut(place, ">"); isWrapped {
			f.wrapper, place = wrapper, names
		}
		f.names = strings.Split(place, "|")
	}
	return f
}

func (d *definition) add(f *field) {
	d.fields = append(d.fields, f)
	switch {
	case f.attr != "":
		d.attrs[f.attr] = f
	case f.wrapper != "":
		d.children[f.wrapper] = f
	case f.names == nil:
		d.text = f
	default:
		for _, name := range f.names {
			d.children[name] = f
		}
	}
}

// elementOf returns the Element that a struct of the model starts with.
func elementOf(v reflect.Value) *Element { return v.Field(0).Addr().Interface().(*Element) }

// tagOf is the name of a struct in a field. One that was built without a Tag has the field's first.
func (f *field) tagOf(v reflect.Value) string {
	if tag := elementOf(v).Tag; tag != "" {
		return tag
	}
	return f.names[0]
}

// membersOf lists what a field holds: its structs, or its strings.
func membersOf(v reflect.Value) (members []reflect.Value) {
	switch {
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			members = append(members, reflect.Indirect(v.Index(i)))
		}
	case v.Kind() == reflect.Struct || !v.IsZero():
		members = append(members, reflect.Indirect(v))
	}
	return members
}

// addMember puts a struct or a string into a field, or at its end.
func addMember(v, member reflect.Value) {
	if v.Kind() == reflect.Slice {
		v.Grow(1)
		v.SetLen(v.Len() + 1)
		v = v.Index(v.Len() - 1)
	}
	if v.Kind() == reflect.Pointer {
		member = member.Addr()
	}
	v.Set(member)
}
