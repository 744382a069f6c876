package hcxml

import (
	"fmt"
	"slices"
)

// Grammar is a document's active language and its character tables.
type Grammar struct {
	*Document
	Language *Element
	Tables   map[string]*Table     // by id
	Symbols  map[string]*Character // segments and boundaries of all tables, by id
	Surface  *Table                // the last stratum's table, which segments words

	phonological Features // every active feature, with all its symbols
}

// Load opens a grammar and reads its character tables.
func Load(path string) (*Grammar, error) {
	document, err := Open(path)
	if err != nil {
		return nil, err
	}
	return document.Grammar()
}

// Grammar reads the document's character tables.
func (d *Document) Grammar() (*Grammar, error) {
	if d.inlineDeclarations {
		return nil, fmt.Errorf("%s: declarations inside the DOCTYPE are not read; write %s", d.Path, StandardDoctype)
	}
	if err := d.checkActiveFlags(); err != nil {
		return nil, err
	}
	languages := d.Root.All("Language")
	if len(languages) != 1 {
		return nil, d.Errorf(d.Root, "%d active <Language> elements; keep exactly one active", len(languages))
	}
	g := &Grammar{Document: d, Language: languages[0], Tables: map[string]*Table{}, Symbols: map[string]*Character{}}
	if systems := g.Language.All("PhonologicalFeatureSystem"); len(systems) > 1 {
		return nil, d.Errorf(systems[1], "a second active <PhonologicalFeatureSystem>; keep at most one active")
	}
	g.phonological = Features{}
	for _, feature := range g.Language.All("PhonologicalFeatureSystem", "SymbolicFeature") {
		g.phonological[feature.Attr("id")] = feature.SymbolIDs()
	}
	for _, element := range g.Language.All("CharacterDefinitionTable") {
		if err := g.readTable(element); err != nil {
			return nil, err
		}
	}
	for _, stratum := range g.Language.All("Strata", "Stratum") {
		id := stratum.Attr("characterDefinitionTable")
		if g.Surface = g.Tables[id]; g.Surface == nil {
			return nil, d.Errorf(stratum, "no active <CharacterDefinitionTable> has the id %q", id)
		}
	}
	if g.Surface == nil {
		return nil, d.Errorf(g.Language, "no active <Stratum>, so no character table applies; add one")
	}
	return g, nil
}

// checkActiveFlags keeps a misspelt isActive from switching an element off.
func (d *Document) checkActiveFlags() (err error) {
	d.Root.Walk(func(e *Element) bool {
		if value := e.Attr("isActive"); err == nil && value != "yes" && value != "no" {
			err = d.Errorf(e, "isActive is %q; write yes or no", value)
		}
		return err == nil
	})
	return err
}

// PhonologicalFeatures reads the FeatureValue children of a segment or natural class.
func (g *Grammar) PhonologicalFeatures(owner *Element) (Features, error) {
	features := Features{}
	for _, value := range owner.All("FeatureValue") {
		id, symbols := value.Attr("feature"), value.IDs("symbolValues")
		if !covers(g.phonological[id], symbols) {
			return nil, g.Errorf(value, "%q is not an active phonological feature with the symbols %q", id, symbols)
		}
		features[id] = union(symbols, nil)
	}
	return features, nil
}

func (g *Grammar) readTable(element *Element) error {
	table := &Table{}
	definitions := slices.Concat(element.All("SegmentDefinitions", "SegmentDefinition"), element.All("BoundaryDefinitions", "BoundaryDefinition"))
	for _, definition := range definitions {
		character := &Character{IsBoundary: definition.Name == "BoundaryDefinition"}
		for _, spelling := range definition.All("Representations", "Representation") {
			character.Spellings = append(character.Spellings, spelling.Text)
		}
		if len(g.phonological) > 0 && !character.IsBoundary {
			var err error
			if character.Features, err = g.PhonologicalFeatures(definition); err != nil {
				return err
			}
		}
		if err := table.add(character); err != nil {
			return g.Errorf(definition, "%v", err)
		}
		g.Symbols[definition.Attr("id")] = character
	}
	g.Tables[element.Attr("id")] = table
	return nil
}
