package shrink

import (
	"encoding/xml"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// This file removes things from a grammar so that it still obeys the DTD.

// cut is an element to remove or, with a name, one of its attributes.
type cut struct {
	element *hcxml.Element
	attr    string
}

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}

var (
	// needsChildren are elements that go when their last child, other than a Name, has gone.
	needsChildren = setOf(`Allomorphs MorphologicalSubrules CompoundingSubrules PhonologicalSubrules AffixTemplate AffixTemplates
		LexicalEntries MorphologicalRuleDefinitions PhonologicalRuleDefinitions MorphemeCoOccurrenceRules AllomorphCoOccurrenceRules
		RequiredEnvironments ExcludedEnvironments Strata PartsOfSpeech StemNames Families NaturalClasses SegmentNaturalClass
		SegmentDefinitions BoundaryDefinitions MorphologicalPhonologicalRuleFeatures HeadFeatures FootFeatures
		PhonologicalFeatureSystem Symbols VariableFeatures`)
	// isRequired are elements without which their parent goes.
	isRequired = setOf(`Allomorphs MorphologicalSubrules CompoundingSubrules PhonologicalSubrules Strata PartsOfSpeech
		SegmentDefinitions Symbols Language`)
	// listsMorphemes are attributes from which a removed morpheme or rule is dropped.
	listsMorphemes = setOf("morphologicalRules phonologicalRules primaryMorpheme otherMorphemes primaryAllomorph otherAllomorphs")
	// needsItsLists are elements that go when such an attribute is left empty.
	needsItsLists = setOf("Slot MorphemeCoOccurrenceRule AllomorphCoOccurrenceRule")
)

func isReference(attr string) bool {
	return !hcxml.HasDefault(attr) && !slices.Contains([]string{"id", "name", "min", "max"}, attr)
}

// pruned is a copy of a tree, less some cuts.
type pruned struct {
	root     *hcxml.Element
	original map[*hcxml.Element]*hcxml.Element
}

// prune is false if what is left would be no grammar, or would refer to something that has gone.
func prune(root *hcxml.Element, cuts map[cut]bool) (pruned, bool) {
	all := idsIn(root)
	// The first copy shows which ids have gone. Nothing that goes in the second has an id.
	p := pruner{cuts: cuts, original: map[*hcxml.Element]*hcxml.Element{}}
	first := p.copy(root)
	if first == nil {
		return pruned{}, false
	}
	left := idsIn(first)
	p.isGone = func(id string) bool { return all[id] && !left[id] }
	result := pruned{p.copy(root), p.original}
	if result.root == nil {
		return result, false
	}
	for id := range referencesIn(result.root) {
		if p.isGone(id) {
			return result, false
		}
	}
	return result, true
}

type pruner struct {
	cuts     map[cut]bool
	isGone   func(id string) bool
	original map[*hcxml.Element]*hcxml.Element
}

// copy is nil for an element that goes.
func (p pruner) copy(e *hcxml.Element) *hcxml.Element {
	if p.cuts[cut{element: e}] {
		return nil
	}
	kept := &hcxml.Element{Name: e.Name, Text: e.Text}
	p.original[kept] = e
	for _, attr := range e.Attrs {
		name := attr.Name.Local
		if listsMorphemes[name] && p.isGone != nil {
			attr = xml.Attr{Name: attr.Name, Value: strings.Join(slices.DeleteFunc(e.IDs(name), p.isGone), " ")}
		}
		isEmptied := listsMorphemes[name] && attr.Value == ""
		if isEmptied && needsItsLists[e.Name] {
			return nil
		}
		if !isEmptied && !p.cuts[cut{e, name}] {
			kept.Attrs = append(kept.Attrs, attr)
		}
	}
	for _, child := range e.Children {
		if c := p.copy(child); c != nil {
			kept.Children = append(kept.Children, c)
		} else if isRequired[child.Name] && child.IsActive() {
			return nil
		}
	}
	isEmptied := len(kept.Children) < len(e.Children) && !slices.ContainsFunc(kept.Children, func(c *hcxml.Element) bool { return c.Name != "Name" })
	if isEmptied && needsChildren[e.Name] {
		return nil
	}
	return kept
}

func idsIn(root *hcxml.Element) map[string]bool {
	ids := map[string]bool{}
	root.Walk(func(e *hcxml.Element) bool {
		ids[e.Attr("id")] = true
		return true
	})
	return ids
}

// referencesIn counts how often each id is referred to.
func referencesIn(root *hcxml.Element) map[string]int {
	references := map[string]int{}
	root.Walk(func(e *hcxml.Element) bool {
		for _, attr := range e.Attrs {
			if isReference(attr.Name.Local) {
				for id := range strings.FieldsSeq(attr.Value) {
					references[id]++
				}
			}
		}
		return true
	})
	return references
}
