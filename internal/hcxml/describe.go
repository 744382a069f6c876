package hcxml

import (
	"cmp"
	"strings"

	"morphshim/internal/contract"
)

// Describe lists the morphemes by what stays the same when an export renumbers its elements.
func (d *Document) Describe() (described []contract.Morpheme) {
	labels := map[string]string{} // of each element that has an id
	d.root.walk(func(e *node) bool {
		if id := e.attr("id"); id != "" {
			labels[id] = cmp.Or(e.textOf("Name"), e.first("Representations").textOf("Representation"), strings.TrimSpace(e.text), e.name)
		}
		return true
	})
	for _, n := range d.morphemes() {
		described = append(described, contract.Morpheme{
			ID: n.textOf("MorphemeId"), Gloss: n.textOf("Gloss"), Content: contentOf(n, labels),
			Form: cmp.Or(n.textOf("Name"), n.first("Allomorphs").first("Allomorph").textOf("PhoneticShape")),
		})
	}
	return described
}

// contentOf has a label in the place of each reference to an element.
func contentOf(morpheme *node, labels map[string]string) string {
	var words []string
	morpheme.walk(func(e *node) bool {
		if e.name == "MorphemeId" || e.name == "Properties" {
			return false
		}
		words = append(words, e.name, strings.TrimSpace(e.text))
		for _, attr := range e.attrs {
			for value := range strings.FieldsSeq(attr.Value) {
				words = append(words, cmp.Or(labels[value], value))
			}
		}
		return true
	})
	return strings.Join(words, " ")
}

// WithNames gives each morpheme a MorphemeId. They are in the order of Describe.
func (d *Document) WithNames(names []string) (*Document, error) {
	morphemes, nameOf := d.morphemes(), map[*node]string{}
	for i, morpheme := range morphemes {
		nameOf[morpheme] = names[i]
	}
	return d.rename(morphemes, func(morpheme *node) string { return nameOf[morpheme] })
}
