package projector

import (
	"slices"
	"strings"

	"morphshim/internal/hcxml"
	"morphshim/internal/textfile"
)

// node is one position of a form: a boundary, a segment or, in a root pattern, a class of segments.
type node struct {
	*hcxml.Character
	index    int                // among the projection's nodes
	surfaces []*hcxml.Character // what can stand for it in a word
}

type form []*node

func (p *projection) node(character *hcxml.Character) *node {
	identity := character.Identity()
	if p.nodes[identity] == nil {
		n := &node{Character: character, index: len(p.nodes)}
		candidates := p.alphabet.distinct
		if character.IsBoundary {
			candidates = p.alphabet.Table.Characters
		}
		for _, candidate := range candidates {
			if candidate.Unifies(character) {
				n.surfaces = append(n.surfaces, candidate)
			}
		}
		p.nodes[identity] = n
	}
	return p.nodes[identity]
}

func isSegment(n *node) bool { return !n.IsBoundary }

func (f form) segments() form {
	return slices.DeleteFunc(slices.Clone(f), func(n *node) bool { return n.IsBoundary })
}

// isSpellable is false for a form with a segment that the last stratum's table lacks.
func (f form) isSpellable() bool {
	return !slices.ContainsFunc(f, func(n *node) bool { return isSegment(n) && len(n.surfaces) == 0 })
}

func (p *projection) readClasses() {
	for _, element := range p.grammar.Language.All("NaturalClasses", "*") {
		var segments []*hcxml.Character
		for _, member := range element.All("Segment") {
			if segment, ok := resolve(p, p.grammar.Symbols, member, member.Attr("segment")); ok && segment.IsBoundary {
				p.refuse(element, "a boundary is a member")
			} else if ok {
				segments = append(segments, segment)
			}
		}
		class := &hcxml.Character{}
		if len(segments) > 0 {
			class = p.grammar.ClassOf(segments)
		} else if features, err := p.grammar.PhonologicalFeatures(element); err != nil {
			p.refuse(element, "%v", err)
		} else if element.Name == "FeatureNaturalClass" {
			class.Features = features
		} else {
			class = nil // it would match boundaries and the word's edges too
		}
		p.classes[element.Attr("id")] = class
	}
}

func (p *projection) class(at *hcxml.Element, id string) *hcxml.Character {
	class, found := resolve(p, p.classes, at, id)
	if class == nil {
		if found {
			p.refuse(at, "the class %q has no segments", id)
		}
		return &hcxml.Character{}
	}
	return class
}

// readShape segments an element's PhoneticShape.
func (p *projection) readShape(owner *hcxml.Element, table *hcxml.Table) form {
	if id := owner.Attr("characterDefinitionTable"); id != "" {
		if table, _ = resolve(p, p.grammar.Tables, owner, id); table == nil {
			return nil
		}
	}
	characters, ok := table.Segment(owner.TextOf("PhoneticShape"))
	if !ok || len(characters) == 0 {
		p.refuse(owner, "the character table cannot spell %q", owner.TextOf("PhoneticShape"))
	}
	var f form
	for _, character := range characters {
		f = append(f, p.node(character))
	}
	return f
}

// readRootShape also reads [Class], and reports whether ([Class]) or [Class]* makes the shape a pattern,
// which HermitCrab uses only to guess roots.
func (p *projection) readRootShape(owner *hcxml.Element, table *hcxml.Table) (f form, forGuessing bool) {
	shape := textfile.NFD(owner.TextOf("PhoneticShape"))
	for at := 0; at < len(shape); {
		character, length := table.Longest(shape[at:])
		if name, _, closed := strings.Cut(shape[at+1:], "]"); character == nil && shape[at] == '[' && closed {
			for _, element := range p.grammar.Language.All("NaturalClasses", "*") {
				if element.TextOf("Name") == name {
					character, length = p.class(owner, element.Attr("id")), len(name)+len("[]")
				}
			}
		}
		switch {
		case character != nil:
			f = append(f, p.node(character))
		case strings.HasPrefix(shape[at:], "(["), strings.ContainsAny(shape[at:at+1], ")*") && strings.HasSuffix(shape[:at], "]"):
			forGuessing, length = true, 1
		default:
			p.refuse(owner, "the character table cannot spell %q", shape)
			return nil, false
		}
		at += length
	}
	if !slices.ContainsFunc(f, isSegment) {
		p.refuse(owner, "the root has no segments")
	}
	return f, forGuessing
}

const maxSpellings = 512

// spellings are the dictionary strings of a form: several where a node stands for several segments.
func (p *projection) spellings(at *hcxml.Element, f form) []string {
	spellings := []string{""}
	for _, n := range f.segments() {
		if len(spellings)*len(n.surfaces) > maxSpellings {
			p.refuse(at, "its segments can be spelled in over %d ways", maxSpellings)
			return nil
		}
		var longer []string
		for _, start := range spellings {
			for _, surface := range n.surfaces {
				longer = append(longer, start+p.alphabet.codes[surface])
			}
		}
		spellings = longer
	}
	return spellings
}
