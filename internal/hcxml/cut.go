package hcxml

import "reflect"

// Cut is something that can be taken out of a model: an element, or one value of one of its fields.
type Cut struct {
	Element *Element
	Field   string // the name of an attribute, or of a child that holds only text; empty for the element itself
	Value   string
}

// Part is a Cut with its place in the model.
type Part struct {
	Cut
	Parent      *Element
	IsAlone     bool // the field that holds it has nothing else
	IsReference bool // its Value is an id

	IsOptionalAttribute bool // its element stays without it
}

// Parts lists the model's elements, each before what it has, with the values that are not defaults.
func (m *Model) Parts() []Part { return appendParts(nil, rootName, reflect.ValueOf(m).Elem(), nil) }

func appendParts(parts []Part, tag string, v reflect.Value, parent *Element) []Part {
	element := elementOf(v)
	for _, f := range definitions()[tag].fields {
		if f.values != nil {
			if value := v.Field(f.index); !f.isDefault(value) {
				parts = append(parts, Part{Cut: Cut{element, f.attr, f.valueOf(value)}, Parent: parent, IsAlone: true, IsOptionalAttribute: true})
			}
			continue
		}
		members := membersOf(v.Field(f.index))
		for _, member := range members {
			part := Part{IsAlone: len(members) == 1, IsReference: f.isReference()}
			part.IsOptionalAttribute = part.IsReference && !(f.isVital && part.IsAlone)
			if member.Kind() == reflect.String {
				part.Cut, part.Parent = Cut{element, f.name(), member.String()}, parent
				parts = append(parts, part)
			} else {
				part.Cut, part.Parent = Cut{Element: elementOf(member)}, element
				parts = appendParts(append(parts, part), f.tagOf(member), member, element)
			}
		}
	}
	return parts
}

// Without returns a copy that lacks the cuts and still obeys the DTD: whatever referred to something that has gone
// loses that reference, and an element goes with the last of what it needs. It is nil if no grammar is left.
func (m *Model) Without(cuts []Cut) *Model {
	c := cutter{isCut: map[Cut]bool{}, isGone: map[string]bool{}}
	for _, cut := range cuts {
		c.isCut[cut] = true
	}
	var ids []string
	for _, part := range m.Parts() {
		if part.Field == "" && part.Element.ID != "" {
			ids = append(ids, part.Element.ID)
		}
	}
	for {
		c.kept = nil
		smaller, isLeft := c.copy(rootName, reflect.ValueOf(m).Elem())
		if !isLeft {
			return nil
		}
		if !c.noteGone(ids) {
			return smaller.Addr().Interface().(*Model)
		}
	}
}

type cutter struct {
	isCut  map[Cut]bool
	isGone map[string]bool
	kept   []string // the ids in the copy
}

// noteGone reports whether the last copy has lost further ids, so that another must drop the references to them.
func (c *cutter) noteGone(ids []string) bool {
	isKept := make(map[string]bool, len(c.kept))
	for _, id := range c.kept {
		isKept[id] = true
	}
	before := len(c.isGone)
	for _, id := range ids {
		if !isKept[id] {
			c.isGone[id] = true
		}
	}
	return len(c.isGone) > before
}

// copy is false for an element that goes.
func (c *cutter) copy(tag string, v reflect.Value) (smaller reflect.Value, isLeft bool) {
	element := elementOf(v)
	if c.isCut[Cut{Element: element}] {
		return smaller, false
	}
	smaller = reflect.New(v.Type()).Elem()
	smaller.Set(v)
	keptBefore := len(c.kept)
	for _, f := range definitions()[tag].fields {
		if isEmptied := c.copyField(element, f, v.Field(f.index), smaller.Field(f.index)); isEmptied && f.isVital {
			c.kept = c.kept[:keptBefore]
			return smaller, false
		}
	}
	c.kept = append(c.kept, element.ID)
	return smaller, true
}

func (c *cutter) copyField(owner *Element, f *field, from, to reflect.Value) (isEmptied bool) {
	if f.values != nil {
		if c.isCut[Cut{owner, f.attr, f.valueOf(from)}] {
			f.set(to, "")
		}
		return false
	}
	members := membersOf(from)
	if len(members) == 0 {
		return false
	}
	to.SetZero()
	isEmptied = true
	for _, member := range members {
		var isLeft bool
		if member.Kind() == reflect.String {
			value := member.String()
			isLeft = !c.isCut[Cut{owner, f.name(), value}] && !(f.isReference() && c.isGone[value])
		} else {
			member, isLeft = c.copy(f.tagOf(member), member)
		}
		if isLeft {
			addMember(to, member)
			isEmptied = false
		}
	}
	return isEmptied
}
