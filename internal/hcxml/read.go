package hcxml

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Fault is something in a file that the model has no place for, or that it lacks. Without a DOCTYPE, hc may run
// the file all the same.
type Fault struct {
	At   *Element
	Text string
}

// Model reads the whole file, with what is switched off.
func (d *Document) Model() *Model {
	return (&reader{withInactive: true}).readModel(d)
}

func (r *reader) readModel(d *Document) *Model {
	r.definitions, r.ids = definitions(), map[[2]string]bool{}
	model := &Model{HasDoctype: d.HasDoctype()}
	r.readElement(d.root, reflect.ValueOf(model).Elem())
	return model
}

// reader fills the model's structs from nodes, as their tags say.
type reader struct {
	withInactive bool
	onlyTables   bool // it passes over what a stratum holds, which is most of a file

	definitions map[string]*definition
	ids         map[[2]string]bool // by kind and id
	faults      []Fault
}

func (r *reader) fault(at *node, format string, args ...any) {
	r.faults = append(r.faults, Fault{&Element{Tag: at.name, Line: at.line, ID: at.attr("id")}, fmt.Sprintf(format, args...)})
}

func (r *reader) readElement(n *node, v reflect.Value) {
	d := r.definitions[n.name]
	*elementOf(v) = Element{Tag: n.name, Line: n.line, ID: n.attr("id"), IsInactive: !n.isActive()}
	r.checkID(n, d)
	for _, attr := range n.attrs {
		name := attr.Name.Local
		isKnown := d.attrs[name] != nil || name == "id" && d.hasID || name == "isActive" && d.hasIsActive
		if !isKnown || attr.Name.Space != "" {
			r.fault(n, "unknown attribute %s", name)
		}
	}
	if d.text != nil {
		v.Field(d.text.index).SetString(n.text)
	} else if strings.TrimSpace(n.text) != "" {
		r.fault(n, "unexpected text")
	}

	if r.onlyTables && n.name == "Stratum" {
		n = &node{name: n.name, attrs: n.attrs}
	}
	var given uint64 // a bit for each field
	for _, child := range n.children {
		f := d.children[child.name]
		if f == nil {
			r.fault(child, "unknown element inside <%s>", n.name)
			continue
		}
		mayRepeat := f.wrapper == "" && v.Field(f.index).Kind() == reflect.Slice
		switch {
		case given&(1<<f.index) != 0 && !mayRepeat:
			r.fault(child, "a second one inside <%s>", n.name)
		case f.wrapper != "":
			r.readWrapper(child, f, v.Field(f.index))
		default:
			r.readMember(child, v.Field(f.index))
		}
		given |= 1 << f.index
	}
	for _, f := range d.fields {
		if f.attr != "" {
			r.readAttribute(n, f, v.Field(f.index))
		} else if f.isRequired && given&(1<<f.index) == 0 {
			r.fault(n, "%s is missing", f.name())
		}
	}
}

// checkID finds an id that hc would take for another's. Without a DOCTYPE, it accepts any other id twice.
func (r *reader) checkID(n *node, d *definition) {
	if d.idKind == "" {
		return
	}
	key := [2]string{d.idKind, n.attr("id")}
	if key[1] == "" {
		r.fault(n, "@id is missing")
	} else if r.ids[key] {
		r.fault(n, "another element has the same id")
	}
	r.ids[key] = true
}

func (r *reader) readWrapper(n *node, f *field, v reflect.Value) {
	r.checkNoAttributes(n)
	if strings.TrimSpace(n.text) != "" {
		r.fault(n, "unexpected text")
	}
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), 0, len(n.children)))
	}
	for i, child := range n.children {
		switch {
		case !slices.Contains(f.names, child.name):
			r.fault(child, "unknown element inside <%s>", n.name)
		case i > 0 && v.Kind() != reflect.Slice:
			r.fault(child, "a second one inside <%s>", n.name)
		default:
			r.readMember(child, v)
		}
	}
}

func (r *reader) checkNoAttributes(n *node) {
	for _, attr := range n.attrs {
		r.fault(n, "unknown attribute %s", attr.Name.Local)
	}
}

// readMember adds an element, or its text, to a field.
func (r *reader) readMember(n *node, v reflect.Value) {
	t := structIn(v.Type())
	if t == nil {
		r.checkNoAttributes(n)
		for _, child := range n.children {
			r.fault(child, "unknown element inside <%s>", n.name)
		}
		addMember(v, reflect.ValueOf(&n.text).Elem())
	} else if r.withInactive || n.isActive() || !r.definitions[n.name].hasIsActive {
		member := reflect.New(t).Elem()
		r.readElement(n, member)
		addMember(v, member)
	}
}

func (r *reader) readAttribute(n *node, f *field, v reflect.Value) {
	value := n.attr(f.attr)
	if value == "" && f.isRequired {
		r.fault(n, "@%s is missing", f.attr)
	}
	if value != "" && !f.allows(value) {
		r.fault(n, "unknown value %q of %s", value, f.attr)
		value = ""
	}
	f.set(v, value)
}

func (f *field) allows(value string) bool {
	if len(f.values) == 1 {
		_, err := strconv.Atoi(value)
		return err == nil
	}
	return f.values == nil || slices.Contains(f.values, value)
}

// set gives a field an attribute's value, or its default if that is empty.
func (f *field) set(v reflect.Value, value string) {
	if value == "" && f.values == nil {
		v.SetZero()
		return
	}
	if value == "" {
		value = f.values[0]
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(value == f.values[1])
	case reflect.Int:
		number, _ := strconv.Atoi(value)
		v.SetInt(int64(number))
	case reflect.Slice:
		v.Set(reflect.ValueOf(strings.Fields(value)))
	default:
		v.SetString(value)
	}
}
