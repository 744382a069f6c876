package grammar

import (
	"slices"
	"strings"

	"morphshim/internal/hcxml"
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

func (r *reader) readClasses(language *hcxml.Language) {
	r.classes = map[string]*hcxml.Character{}
	for _, source := range language.Classes {
		for _, member := range source.Members {
			if segment, ok := resolve(r, r.source.Characters, &member.Element, member.Character); ok && segment.IsBoundary {
				r.refused.Add(&source.Element, "a boundary is a member")
			}
		}
		var err error
		if r.classes[source.ID], err = r.source.Class(source); err != nil {
			r.refused.Add(&source.Element, "its features are not declared: %v", err)
		}
	}
}

// context is the class of a SimpleContext.
func (r *reader) context(item *hcxml.Item) *hcxml.Character {
	if item.Variables != nil {
		r.refuseVariables(&item.Element)
	}
	return r.class(&item.Element, item.Class)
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

// readShape segments a shape with the table of that id or, without one, with its stratum's.
func (r *reader) readShape(at *hcxml.Element, shape, tableID string, table *hcxml.Table) (f Form) {
	if tableID != "" {
		if table, _ = resolve(r, r.source.Tables, at, tableID); table == nil {
			return nil
		}
	}
	characters, ok := table.Segment(shape)
	if !ok || len(characters) == 0 {
		r.refused.Add(at, "the character table cannot spell %q", shape)
	}
	for _, character := range characters {
		f = append(f, r.node(character))
	}
	return f
}

func (r *reader) readRootShape(source *hcxml.Allomorph, table *hcxml.Table) (f Form, isPattern bool) {
	at := &source.Element
	nodes, isPattern, ok := r.source.RootShape(source.Shape, table)
	if !ok {
		r.refused.Add(at, "the character table cannot spell %q", source.Shape)
		return nil, false
	}
	for _, n := range nodes {
		if n.Class != nil {
			n.Character = r.class(at, n.Class.ID)
		}
		f = append(f, r.node(n.Character))
	}
	if len(f.Segments()) == 0 {
		r.refused.Add(at, "the root has no segments")
	}
	return f, isPattern
}

// RunsTogether reports whether the form's spelling reads as other characters, as s and h may read as sh.
func (g *Grammar) RunsTogether(f Form) bool {
	spelled := slices.DeleteFunc(slices.Clone(f), func(n *Node) bool { return len(n.Surfaces) == 0 })
	again, _ := g.Alphabet.Table.Segment(f.String())
	return !slices.EqualFunc(spelled, again, func(n *Node, c *hcxml.Character) bool { return n.Surfaces[0] == c })
}
