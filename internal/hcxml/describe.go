package hcxml

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/contract"
)

// Describe lists the morphemes by what stays the same when an export renumbers and reorders its elements.
func (d *Document) Describe() (described []contract.Morpheme) {
	labels := labels{}
	d.root.walk(func(e *node) bool {
		if id := e.attr("id"); id != "" {
			labels[id] = cmp.Or(e.textOf("Name"), e.first("Representations").textOf("Representation"), e.textOf("Gloss"), strings.TrimSpace(e.text), e.name)
		}
		return true
	})
	users := map[string][]string{}
	labels.findUsers(d.root, "", users)
	for _, n := range d.morphemes() {
		var used []string // two homographs may differ only in the slots or rules that name them
		n.walk(func(e *node) bool {
			used = append(used, users[e.attr("id")]...)
			return true
		})
		slices.Sort(used)
		described = append(described, contract.Morpheme{
			ID: n.textOf("MorphemeId"), Gloss: n.textOf("Gloss"), Content: labels.contentOf(n) + strings.Join(used, " "),
			Form: cmp.Or(n.textOf("Name"), n.first("Allomorphs").first("Allomorph").textOf("PhoneticShape")),
		})
	}
	return described
}

// labels has a label for each element that has an id.
type labels map[string]string

// contentOf has a label in the place of each reference to an element. What is a set, it sorts.
func (l labels) contentOf(e *node) string {
	var members, sequence []string
	for _, child := range e.children {
		switch child.name {
		case "MorphemeId", "Properties":
		case "FeatureValue", "Environment":
			members = append(members, l.contentOf(child))
		default:
			sequence = append(sequence, l.contentOf(child))
		}
	}
	slices.Sort(members)
	return fmt.Sprint("(", e.name, " ", strings.TrimSpace(e.text), l.attributesOf(e), members, sequence, ")")
}

func (l labels) attributesOf(e *node) (attributes []string) {
	for _, attr := range e.attrs {
		for value := range strings.FieldsSeq(attr.Value) {
			attributes = append(attributes, attr.Name.Local+"="+cmp.Or(l[value], value))
		}
	}
	slices.Sort(attributes)
	return attributes
}

// findUsers notes, by a morpheme's or an allomorph's id, where it stands, and each slot or rule that names it.
func (l labels) findUsers(e *node, place string, users map[string][]string) {
	switch e.name {
	case "Stratum", "AffixTemplate", "Slot":
		place += "/" + e.textOf("Name")
	case "LexicalEntry", AffixRule, RealizationalRule:
		users[e.attr("id")] = append(users[e.attr("id")], place)
		return
	}
	user := place
	if strings.HasSuffix(e.name, "CoOccurrenceRule") {
		user = fmt.Sprint(l.attributesOf(e))
	}
	for _, attr := range e.attrs {
		for id := range strings.FieldsSeq(attr.Value) {
			if attr.Name.Local != "id" && l[id] != "" {
				users[id] = append(users[id], attr.Name.Local+user)
			}
		}
	}
	for _, child := range e.children {
		l.findUsers(child, place, users)
	}
}

// WithNames gives each morpheme a MorphemeId. They are in the order of Describe.
func (d *Document) WithNames(names []string) (*Document, error) {
	morphemes, nameOf := d.morphemes(), map[*node]string{}
	for i, morpheme := range morphemes {
		nameOf[morpheme] = names[i]
	}
	return d.rename(morphemes, func(morpheme *node) string { return nameOf[morpheme] })
}
