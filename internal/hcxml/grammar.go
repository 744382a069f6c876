package hcxml

import (
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/base/textfile"
)

// Grammar is the part of a document that HermitCrab loads, with its character tables ready for use.
type Grammar struct {
	*Document
	Language *Language // without what is switched off
	Faults   []Fault

	Tables       map[string]*Table     // by id
	Characters   map[string]*Character // segments and boundaries of all tables, by id
	Surface      *Table                // the last stratum's table, which segments words
	Phonological Features              // every phonological feature, with all its symbols
	Groups       RuleFeatureGroups
}

// Load opens a grammar and reads it.
func Load(path string) (*Grammar, error) {
	document, err := Open(path)
	if err != nil {
		return nil, err
	}
	return document.Grammar()
}

// Grammar reads the document's active language. It fails only where the character tables cannot be known.
func (d *Document) Grammar() (*Grammar, error) { return d.grammar(&reader{}) }

// LoadTables is a quicker Load for a caller that only segments and renders words. The strata come out empty.
func LoadTables(path string) (*Grammar, error) {
	document, err := Open(path)
	if err != nil {
		return nil, err
	}
	return document.grammar(&reader{onlyTables: true})
}

func (d *Document) grammar(r *reader) (*Grammar, error) {
	if d.inlineDeclarations {
		return nil, fmt.Errorf("%s: declarations inside the DOCTYPE are not read; write %s", d.Path, StandardDoctype)
	}
	if err := d.checkActiveFlags(); err != nil {
		return nil, err
	}
	model := r.readModel(d)
	if len(model.Languages) != 1 {
		return nil, d.errorAt(model.Line, "%d active <Language> elements; keep exactly one active", len(model.Languages))
	}
	language := model.Languages[0]
	g := &Grammar{
		Document: d, Language: language, Faults: r.faults, Groups: groupsOf(language.RuleFeatures),
		Tables: map[string]*Table{}, Characters: map[string]*Character{}, Phonological: Features{},
	}
	for i, system := range language.FeatureSystems {
		if i > 0 {
			return nil, d.errorAt(system.Line, "a second active <PhonologicalFeatureSystem>; keep at most one active")
		}
		for _, feature := range system.Features {
			g.Phonological[feature.ID] = feature.SymbolIDs()
		}
	}
	for _, definition := range language.Tables {
		if err := g.readTable(definition); err != nil {
			return nil, err
		}
	}
	for _, stratum := range language.Strata {
		if g.Surface = g.Tables[stratum.Table]; g.Surface == nil {
			return nil, d.errorAt(stratum.Line, "no active <CharacterDefinitionTable> has the id %q", stratum.Table)
		}
	}
	if g.Surface == nil {
		return nil, d.errorAt(language.Line, "no active <Stratum>, so no character table applies; add one")
	}
	return g, nil
}

// checkActiveFlags keeps a misspelt isActive from switching an element off.
func (d *Document) checkActiveFlags() (err error) {
	d.root.walk(func(n *node) bool {
		for _, attr := range n.attrs {
			if attr.Name.Local != "isActive" || err != nil {
				continue
			}
			if value := strings.TrimSpace(attr.Value); value != "yes" && value != "no" {
				err = d.errorAt(n.line, "isActive is %q; write yes or no", value)
			}
		}
		return err == nil
	})
	return err
}

// phonologicalFeatures reads the values of a segment or natural class.
func (g *Grammar) phonologicalFeatures(values []*FeatureValue) (Features, error) {
	features := Features{}
	for _, value := range values {
		if !covers(g.Phonological[value.Feature], value.Symbols) {
			return nil, g.errorAt(value.Line, "%q is not an active phonological feature with the symbols %q", value.Feature, value.Symbols)
		}
		features[value.Feature] = union(value.Symbols, nil)
	}
	return features, nil
}

func (g *Grammar) readTable(definition *TableDefinition) error {
	table := &Table{}
	for _, defined := range slices.Concat(definition.Segments, definition.Boundaries) {
		character := &Character{IsBoundary: defined.Tag == BoundaryDefinition, Spellings: defined.Spellings}
		if len(g.Phonological) > 0 && !character.IsBoundary {
			var err error
			if character.Features, err = g.phonologicalFeatures(defined.Values); err != nil {
				return err
			}
		}
		if err := table.add(character); err != nil {
			return g.errorAt(defined.Line, "%v", err)
		}
		g.Characters[defined.ID] = character
	}
	g.Tables[definition.ID] = table
	return nil
}

// SurfaceOnly writes a grammar of that name, which has nothing but the last stratum's table.
func (g *Grammar) SurfaceOnly(name string) string {
	language, id := g.root.first("Language"), g.Language.Strata[len(g.Language.Strata)-1].Table
	var table *node
	for _, candidate := range language.all("CharacterDefinitionTable") {
		if candidate.attr("id") == id {
			table = candidate
		}
	}
	return fmt.Sprintf("<HermitCrabInput><Language><Name>%s</Name>\n%s\n%s\n<Strata><Stratum characterDefinitionTable=\"%s\"/></Strata>\n</Language></HermitCrabInput>\n",
		name, language.first("PhonologicalFeatureSystem"), table, id)
}

// RootNode is one position of a root's shape: a character, or a class that is written [Name].
type RootNode struct {
	Character *Character
	Class     *NaturalClass
}

// RootShape segments a root's shape. With ([Name]) or [Name]* it is a pattern, which HermitCrab uses only to guess roots.
func (g *Grammar) RootShape(text string, table *Table) (nodes []RootNode, isPattern, ok bool) {
	shape := textfile.NFD(text)
	for at := 0; at < len(shape); {
		rest := shape[at:]
		character, length := table.Longest(rest)
		class, classLength := g.classAtStart(rest)
		opensOptional := strings.HasPrefix(rest, "([")
		closesOrRepeats := (rest[0] == ')' || rest[0] == '*') && strings.HasSuffix(shape[:at], "]")
		switch {
		case character != nil:
			nodes, at = append(nodes, RootNode{Character: character}), at+length
		case class != nil:
			nodes, at = append(nodes, RootNode{Class: class}), at+classLength
		case opensOptional || closesOrRepeats:
			isPattern, at = true, at+1
		default:
			return nil, false, false
		}
	}
	return nodes, isPattern, true
}

func (g *Grammar) classAtStart(text string) (found *NaturalClass, length int) {
	if text[0] != '[' {
		return nil, 0
	}
	name, _, isClosed := strings.Cut(text[1:], "]")
	for _, class := range g.Language.Classes {
		if isClosed && class.Name == name {
			found = class
		}
	}
	return found, len(name) + len("[]")
}
