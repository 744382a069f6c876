package hcxml

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// IDs is the value of --ids: what names a morpheme in a signature. The zero value is the contract's
// MorphemeId.
type IDs struct {
	source   string // "gloss", "id" or "property"; empty for MorphemeId
	property string
}

// IDsUsage describes the flag.
const IDsUsage = "`contract|gloss|id|property:NAME`: what names a morpheme (default: contract, its MorphemeId)"

// NoIDsHint is for a grammar of which LacksIDs is true.
const NoIDsHint = "the grammar has no MorphemeId, so every id in the rows is empty; " +
	"name the morphemes with --ids gloss, --ids id or --ids property:NAME"

// Set reads the flag's value.
func (ids *IDs) Set(value string) error {
	name, isProperty := strings.CutPrefix(value, "property:")
	switch {
	case value == "contract":
		*ids = IDs{}
	case value == "gloss" || value == "id":
		*ids = IDs{source: value}
	case isProperty && name != "":
		*ids = IDs{source: "property", property: name}
	default:
		return errors.New("write contract, gloss, id or property:NAME")
	}
	return nil
}

// IsContract reports whether morphemes keep their MorphemeId.
func (ids IDs) IsContract() bool { return ids.source == "" }

// of names a morpheme. One without the gloss or the property is named by its element's id.
func (ids IDs) of(morpheme *Element) string {
	name := ""
	switch ids.source {
	case "gloss":
		name = morpheme.TextOf("Gloss")
	case "property":
		for _, property := range morpheme.All("Properties", "Property") {
			if property.Attr("name") == ids.property {
				name = property.Text
			}
		}
	}
	if strings.TrimSpace(name) == "" {
		return morpheme.Attr("id")
	}
	return name
}

// Morphemes lists the active elements that can have a MorphemeId.
func (d *Document) Morphemes() []*Element {
	var morphemes []*Element
	d.Root.Walk(func(e *Element) bool {
		if !e.IsActive() {
			return false
		}
		if e.Name == "LexicalEntry" || e.Name == "MorphologicalRule" || e.Name == "RealizationalRule" {
			morphemes = append(morphemes, e)
			return false
		}
		return true
	})
	return morphemes
}

// LacksIDs reports whether there are morphemes, and none has a MorphemeId.
func (d *Document) LacksIDs() bool {
	morphemes := d.Morphemes()
	hasID := func(morpheme *Element) bool { return morpheme.TextOf("MorphemeId") != "" }
	return len(morphemes) > 0 && !slices.ContainsFunc(morphemes, hasID)
}

// WithIDs returns the grammar with each morpheme's MorphemeId set to the name that ids gives it.
// The rest of the text stays as it is, and on its line, so that messages still point into the user's file.
func (d *Document) WithIDs(ids IDs) (*Document, error) {
	if ids.IsContract() {
		return d, nil
	}
	return d.rename(d.Morphemes(), ids.of)
}

// WithEveryID names each morpheme that has no MorphemeId by its element's id, and lists those names.
func (d *Document) WithEveryID() (named *Document, names []string, err error) {
	var nameless []*Element
	isTaken := map[string]bool{}
	for _, morpheme := range d.Morphemes() {
		name := morpheme.TextOf("MorphemeId")
		if isTaken[name] = true; strings.TrimSpace(name) == "" {
			nameless = append(nameless, morpheme)
		}
	}
	if len(nameless) == 0 {
		return d, nil, nil
	}
	named, err = d.rename(nameless, func(morpheme *Element) string {
		name := morpheme.Attr("id")
		for number := 2; isTaken[name]; number++ {
			name = fmt.Sprint(morpheme.Attr("id"), "_", number)
		}
		isTaken[name] = true
		names = append(names, name)
		return name
	})
	return named, names, err
}

// WithPrefixedIDs puts a prefix before every MorphemeId.
func (d *Document) WithPrefixedIDs(prefix string) (*Document, error) {
	return d.rename(d.Morphemes(), func(morpheme *Element) string { return prefix + morpheme.TextOf("MorphemeId") })
}

func (d *Document) rename(morphemes []*Element, name func(*Element) string) (*Document, error) {
	var source strings.Builder
	copied := 0
	for _, morpheme := range morphemes {
		from, to, found := d.placeOfID(morpheme)
		if !found {
			continue // an empty element, which hc refuses in its own words
		}
		source.WriteString(d.Source[copied:from])
		id := Element{Name: "MorphemeId", Text: name(morpheme)}
		source.WriteString(id.String())
		source.WriteString(strings.Repeat("\n", strings.Count(d.Source[from:to], "\n")))
		copied = to
	}
	source.WriteString(d.Source[copied:])
	return Parse(d.Path, source.String())
}

// placeOfID returns the bytes of a morpheme's MorphemeId or, if it has none, the place that the DTD
// has for one.
func (d *Document) placeOfID(morpheme *Element) (from, to int, found bool) {
	for _, child := range morpheme.Children {
		if child.Name == "MorphemeId" {
			return child.start, child.end, true
		}
	}
	for _, child := range morpheme.Children {
		if child.Name == "Gloss" || child.Name == "Properties" {
			return child.start, child.start, true
		}
	}
	if len(morpheme.Children) == 0 {
		return 0, 0, false
	}
	end := morpheme.Children[len(morpheme.Children)-1].end
	return end, end, true
}
