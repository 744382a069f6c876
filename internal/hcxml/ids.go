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

// IsGloss reports whether morphemes are named by their gloss.
func (ids IDs) IsGloss() bool { return ids.source == "gloss" }

// of names a morpheme. One without the gloss or the property is named by its element's id.
func (ids IDs) of(morpheme *node) string {
	name := ""
	switch ids.source {
	case "gloss":
		name = morpheme.textOf("Gloss")
	case "property":
		for _, property := range morpheme.first("Properties").all("Property") {
			if property.attr("name") == ids.property {
				name = property.text
			}
		}
	}
	if strings.TrimSpace(name) == "" {
		return morpheme.attr("id")
	}
	return name
}

// Morpheme is how an active entry or affix is named.
type Morpheme struct {
	ID, MorphemeID, Gloss string
}

// Morphemes lists what can have a MorphemeId.
func (d *Document) Morphemes() (morphemes []Morpheme) {
	for _, n := range d.morphemes() {
		morphemes = append(morphemes, Morpheme{ID: n.attr("id"), MorphemeID: n.textOf("MorphemeId"), Gloss: n.textOf("Gloss")})
	}
	return morphemes
}

func (d *Document) morphemes() []*node {
	var morphemes []*node
	d.root.walk(func(e *node) bool {
		if !e.isActive() {
			return false
		}
		if e.name == "LexicalEntry" || e.name == AffixRule || e.name == RealizationalRule {
			morphemes = append(morphemes, e)
			return false
		}
		return true
	})
	return morphemes
}

// LacksIDs reports whether there are morphemes, and none has a MorphemeId.
func (d *Document) LacksIDs() bool {
	morphemes := d.morphemes()
	hasID := func(morpheme *node) bool { return morpheme.textOf("MorphemeId") != "" }
	return len(morphemes) > 0 && !slices.ContainsFunc(morphemes, hasID)
}

// WithIDs returns the grammar with each morpheme's MorphemeId set to the name that ids gives it.
// The rest of the text stays as it is, and on its line, so that messages still point into the user's file.
func (d *Document) WithIDs(ids IDs) (*Document, error) {
	if ids.IsContract() {
		return d, nil
	}
	return d.rename(d.morphemes(), ids.of)
}

// WithEveryID names each morpheme that has no MorphemeId by its element's id, and lists those names.
func (d *Document) WithEveryID() (named *Document, names []string, err error) {
	var nameless []*node
	isTaken := map[string]bool{}
	for _, morpheme := range d.morphemes() {
		name := morpheme.textOf("MorphemeId")
		if isTaken[name] = true; strings.TrimSpace(name) == "" {
			nameless = append(nameless, morpheme)
		}
	}
	if len(nameless) == 0 {
		return d, nil, nil
	}
	named, err = d.rename(nameless, func(morpheme *node) string {
		name := morpheme.attr("id")
		for number := 2; isTaken[name]; number++ {
			name = fmt.Sprint(morpheme.attr("id"), "_", number)
		}
		isTaken[name] = true
		names = append(names, name)
		return name
	})
	return named, names, err
}

// WithPrefixedIDs puts a prefix before every MorphemeId.
func (d *Document) WithPrefixedIDs(prefix string) (*Document, error) {
	return d.rename(d.morphemes(), func(morpheme *node) string { return prefix + morpheme.textOf("MorphemeId") })
}

func (d *Document) rename(morphemes []*node, name func(*node) string) (*Document, error) {
	var source strings.Builder
	copied := 0
	for _, morpheme := range morphemes {
		from, to, found := d.placeOfID(morpheme)
		if !found {
			continue // an empty element, which hc refuses in its own words
		}
		source.WriteString(d.Source[copied:from])
		id := node{name: "MorphemeId", text: name(morpheme)}
		source.WriteString(id.String())
		source.WriteString(strings.Repeat("\n", strings.Count(d.Source[from:to], "\n")))
		copied = to
	}
	source.WriteString(d.Source[copied:])
	return Parse(d.Path, source.String())
}

// placeOfID returns the bytes of a morpheme's MorphemeId or, if it has none, the place that the DTD
// has for one.
func (d *Document) placeOfID(morpheme *node) (from, to int, found bool) {
	for _, child := range morpheme.children {
		if child.name == "MorphemeId" {
			return child.start, child.end, true
		}
	}
	for _, child := range morpheme.children {
		if child.name == "Gloss" || child.name == "Properties" {
			return child.start, child.start, true
		}
	}
	if len(morpheme.children) == 0 {
		return 0, 0, false
	}
	end := morpheme.children[len(morpheme.children)-1].end
	return end, end, true
}
