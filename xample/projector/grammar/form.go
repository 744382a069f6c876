package grammar

import (
	"slices"
	"strings"

	"morphshim/internal/hcxml"
	"morphshim/internal/textfile"
)

// Node is one position of a form: a boundary, a segment or, in a root pattern, a class of segments.
type Node struct {
	*hcxml.Character
	Index    int                // in Grammar.Nodes
	Surfaces []*hcxml.Character // what can stand for it in a word
}

// Form is a string of nodes.
type Form []*Node

// Segments is the form without its boundaries.
func (f Form) Segments() Form {
	return slices.DeleteFunc(slices.Clone(f), func(n *Node) bool { return n.IsBoundary })
}

// IsSpellable is false for a form with a segment that the last stratum's table lacks.
func (f Form) IsSpellable() bool {
	return !slices.ContainsFunc(f, func(n *Node) bool { return !n.IsBoundary && len(n.Surfaces) == 0 })
}

// Spellings has the first spelling of each node that has one.
func (f Form) Spellings() (spellings []string) {
	for _, n := range f {
		if len(n.Surfaces) > 0 {
			spellings = append(spellings, n.Surfaces[0].Spellings[0])
		}
	}
	return spellings
}

func (f Form) String() string { return strings.Join(f.Spellings(), "") }

func (r *reader) node(character *hcxml.Character) *Node {
	if r.identities[character] == "" {
		r.identities[character] = character.Identity()
	}
	identity := r.identities[character]
	if r.nodes[identity] == nil {
		candidates := r.Alphabet.Distinct
		if character.IsBoundary {
			candidates = r.Alphabet.Table.Characters
		}
		surfaces := slices.DeleteFunc(slices.Clone(candidates), func(c *hcxml.Character) bool { return !c.Unifies(character) })
		r.nodes[identity] = &Node{character, len(r.Nodes), surfaces}
		r.Nodes = append(r.Nodes, r.nodes[identity])
	}
	return r.nodes[identity]
}

func (r *reader) readClasses(language *hcxml.Element) {
	r.classes = map[string]*hcxml.Character{}
	for _, element := range language.All("NaturalClasses", "*") {
		var segments []*hcxml.Character
		for _, member := range element.All("Segment") {
			if segment, ok := resolve(r, r.Source.Symbols, member, member.Attr("segment")); ok && segment.IsBoundary {
				r.refused.Add(element, "a boundary is a member")
			} else if ok {
				segments = append(segments, segment)
			}
		}
		var class *hcxml.Character // stays nil for an empty list, which would match boundaries and edges too
		switch features, err := r.Source.PhonologicalFeatures(element); {
		case err != nil:
			r.refused.Add(element, "its features are not declared: %v", err)
		case len(segments) > 0:
			class = r.Source.ClassOf(segments)
		case element.Name == "FeatureNaturalClass":
			class = &hcxml.Character{Features: features}
		}
		r.classes[element.Attr("id")] = class
	}
}

func (r *reader) class(at *hcxml.Element, id string) *hcxml.Character {
	class, found := resolve(r, r.classes, at, id)
	if class != nil {
		return class
	}
	if found {
		r.refused.Add(at, "the class %q has no segments", id)
	}
	return &hcxml.Character{}
}

// readShape segments an element's PhoneticShape.
func (r *reader) readShape(owner *hcxml.Element, table *hcxml.Table) (f Form) {
	if id := owner.Attr("characterDefinitionTable"); id != "" {
		if table, _ = resolve(r, r.Source.Tables, owner, id); table == nil {
			return nil
		}
	}
	characters, ok := table.Segment(owner.TextOf("PhoneticShape"))
	if !ok || len(characters) == 0 {
		r.refused.Add(owner, "the character table cannot spell %q", owner.TextOf("PhoneticShape"))
	}
	for _, character := range characters {
		f = append(f, r.node(character))
	}
	return f
}

// readRootShape also reads [Class], and reports whether ([Class]) or [Class]* makes the shape a pattern,
// which HermitCrab uses only to guess roots.
func (r *reader) readRootShape(owner *hcxml.Element, table *hcxml.Table) (f Form, forGuessing bool) {
	shape := textfile.NFD(owner.TextOf("PhoneticShape"))
	for at := 0; at < len(shape); {
		character, length := table.Longest(shape[at:])
		if name, _, closed := strings.Cut(shape[at+1:], "]"); character == nil && shape[at] == '[' && closed {
			for _, element := range r.Source.Language.All("NaturalClasses", "*") {
				if element.TextOf("Name") == name {
					character, length = r.class(owner, element.Attr("id")), len(name)+len("[]")
				}
			}
		}
		switch {
		case character != nil:
			f = append(f, r.node(character))
		case strings.HasPrefix(shape[at:], "(["), strings.ContainsAny(shape[at:at+1], ")*") && strings.HasSuffix(shape[:at], "]"):
			forGuessing, length = true, 1
		default:
			r.refused.Add(owner, "the character table cannot spell %q", shape)
			return nil, false
		}
		at += length
	}
	if len(f.Segments()) == 0 {
		r.refused.Add(owner, "the root has no segments")
	}
	return f, forGuessing
}

// RunsTogether reports whether the form's spelling reads as other characters, as s and h may read as sh.
func (g *Grammar) RunsTogether(f Form) bool {
	spelled := slices.DeleteFunc(slices.Clone(f), func(n *Node) bool { return len(n.Surfaces) == 0 })
	again, _ := g.Alphabet.Table.Segment(f.String())
	return !slices.EqualFunc(spelled, again, func(n *Node, c *hcxml.Character) bool { return n.Surfaces[0] == c })
}
