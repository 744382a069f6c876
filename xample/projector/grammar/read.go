package grammar

import (
	"fmt"
	"slices"
	"strconv"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/alphabet"
	"morphshim/xample/projector/refusal"
)

// reader has the grammar so far, and what its ids stand for.
type reader struct {
	*Grammar
	refused    refusal.List
	nodes      map[string]*Node // by the identity of their character
	identities map[*hcxml.Character]string
	classes    map[string]*hcxml.Character
	declared   map[string]Symbols // of each head or foot feature; empty for a complex one
	stemNames  map[string]*StemName
	families   map[string][]*Morpheme
	morphemes  map[string]*Morpheme
	allomorphs map[string]*Allomorph
	changes    []*Allomorph
}

// Read is the pass.
func Read(source *hcxml.Grammar) (*Grammar, error) {
	r := &reader{
		Grammar: &Grammar{Source: source, Alphabet: alphabet.New(source.Surface)}, refused: refusal.List{},
		nodes: map[string]*Node{}, identities: map[*hcxml.Character]string{},
		families: map[string][]*Morpheme{}, morphemes: map[string]*Morpheme{}, allomorphs: map[string]*Allomorph{},
	}
	language := source.Language
	r.checkSchema(source.Root)
	r.readFeatureSystem(language)
	r.readTagGroups(language.First("MorphologicalPhonologicalRuleFeatures"))
	r.readStemNames(language)
	r.readClasses(language)
	for _, family := range language.All("Families", "Family") {
		r.families[family.Attr("id")] = nil
	}
	for _, element := range language.All("Strata", "Stratum") {
		r.readStratum(element)
	}
	for _, members := range r.families {
		for _, member := range members {
			member.Siblings = slices.DeleteFunc(slices.Clone(members), func(m *Morpheme) bool { return m == member || m.Stratum != member.Stratum })
		}
	}
	r.readCoOccurrence(language)
	r.modifyNodes()
	return r.Grammar, r.refused.Err()
}

// resolve looks an id up, and refuses one that names nothing active.
func resolve[T any](r *reader, known map[string]T, at *hcxml.Element, id string) (T, bool) {
	found, ok := known[id]
	if !ok {
		r.refused.Add(at, "%q names nothing active of the right kind", id)
	}
	return found, ok
}

func (r *reader) readStratum(element *hcxml.Element) {
	s := &Stratum{
		Depth: len(r.Strata), Table: r.Source.Tables[element.Attr("characterDefinitionTable")],
		Unordered: element.Attr("morphologicalRuleOrder") == "unordered",
	}
	r.Strata = append(r.Strata, s)
	defined := map[string]*Morpheme{}
	for _, child := range element.All("MorphologicalRuleDefinitions", "*") {
		if rule := r.readRule(child, s); len(rule.Allomorphs) > 0 {
			defined[rule.ID] = rule
			r.Rules = append(r.Rules, rule)
		}
	}
	// HermitCrab passes over ids that name nothing active in this stratum.
	listedIn := func(owner *hcxml.Element) (rules []*Morpheme) {
		for _, id := range owner.IDs("morphologicalRules") {
			if defined[id] != nil {
				rules = append(rules, defined[id])
			}
		}
		return rules
	}
	s.Rules = listedIn(element)
	for _, child := range element.All("AffixTemplates", "AffixTemplate") {
		t := &Template{POS: r.readFeatures(child, "requiredPartsOfSpeech", "")[POS], Final: child.Is("final")}
		for _, slot := range child.All("Slot") {
			rules := listedIn(slot)
			t.Slots = append(t.Slots, Slot{rules, slot.Is("optional") || len(rules) == 0})
			for _, rule := range rules {
				rule.Templates = append(rule.Templates, t)
			}
		}
		s.Templates = append(s.Templates, t)
	}
	for _, child := range element.All("LexicalEntries", "LexicalEntry") {
		r.readEntry(child, s)
	}
}

func (r *reader) readEntry(element *hcxml.Element, s *Stratum) {
	entry := &Morpheme{
		Element: element, ID: element.Attr("id"), Stratum: s, Partial: element.Is("partial"),
		Output: r.readFeatures(element, "partOfSpeech", "Assigned"), Tags: r.readTags(element, "ruleFeatures"),
	}
	patterns := 0
	for _, child := range element.All("Allomorphs", "Allomorph") {
		a := r.newAllomorph(child, entry)
		form, forGuessing := r.readRootShape(child, s.Table)
		if forGuessing {
			patterns++
		}
		a.Form, a.Bound, a.StemName = form, child.Is("isBound"), r.stemNameOf(child, "stemName")
		a.constraints += strconv.FormatBool(a.Bound)
	}
	usable := len(entry.Allomorphs) > patterns
	if usable && patterns > 0 {
		r.refused.Add(element, "it has both a plain allomorph and one with an optional or repeated class")
	}
	if family := element.Attr("family"); family != "" {
		members, _ := resolve(r, r.families, element, family)
		r.families[family] = append(members, entry)
		if !usable {
			r.refused.Add(element, "a member of a family needs a plain allomorph")
		}
	}
	if usable {
		s.Roots, r.Roots = append(s.Roots, entry), append(r.Roots, entry)
	}
}

func (r *reader) newAllomorph(element *hcxml.Element, owner *Morpheme) *Allomorph {
	a := &Allomorph{Element: element, ID: element.Attr("id"), Owner: owner}
	a.Environments, a.constraints = r.readEnvironments(element, owner.Stratum.Table)
	owner.Allomorphs = append(owner.Allomorphs, a)
	if owner.Kind == Compounding { // its subrules have no ids, and nothing can name it
		a.ID = fmt.Sprint(owner.ID, " ", len(owner.Allomorphs))
	} else {
		r.morphemes[owner.ID], r.allomorphs[a.ID] = owner, a
	}
	return a
}

func (r *reader) readRule(element *hcxml.Element, s *Stratum) *Morpheme {
	rule := &Morpheme{
		Element: element, ID: element.Attr("id"), Kind: Affix, Stratum: s, Partial: element.Is("partial"), Blockable: element.Is("blockable"),
		Required: r.readFeatures(element, "requiredPartsOfSpeech", "Required"), Output: r.readFeatures(element, "outputPartOfSpeech", "Output"),
		Obligatory: element.IDs("outputObligatoryFeatures"), StemName: r.stemNameOf(element, "requiredStemName"), Realizes: Features{},
	}
	rule.Applications, _ = strconv.Atoi(element.Attr("multipleApplication"))
	for _, id := range rule.Obligatory {
		resolve(r, r.declared, element, id)
	}
	switch element.Name {
	case "RealizationalRule":
		rule.Kind = Realizational
		r.readValues(element.First("RealizationalFeatures"), "head", rule.Realizes)
	case "CompoundingRule":
		rule.Kind = Compounding
		rule.Required = r.readFeatures(element, "headPartsOfSpeech", "HeadRequired")
		rule.NonHead = r.readFeatures(element, "nonHeadPartsOfSpeech", "NonHeadRequired")
		rule.HeadTags = r.readTags(element, "headProdRestrictionsMprFeatures")
		rule.NonHeadTags = r.readTags(element, "nonHeadProdRestrictionsMprFeatures")
		rule.Tags = r.readTags(element, "outputProdRestrictionsMprFeatures")
	}
	for _, child := range slices.Concat(element.All("MorphologicalSubrules", "MorphologicalSubrule"), element.All("CompoundingSubrules", "CompoundingSubrule")) {
		r.readSubrule(r.newAllomorph(child, rule))
	}
	return rule
}

func (r *reader) readCoOccurrence(language *hcxml.Element) {
	for _, element := range language.All("MorphemeCoOccurrenceRules", "*") {
		rule := &CoOccurrence{Element: element, OfMorpheme: true, Others: element.IDs("otherMorphemes")}
		for i, id := range append([]string{element.Attr("primaryMorpheme")}, rule.Others...) {
			m, found := resolve(r, r.morphemes, element, id)
			rule.NamesRoot = rule.NamesRoot || found && m.Kind == Root
			if found && i == 0 {
				m.CoOccurrence = append(m.CoOccurrence, rule)
			}
		}
	}
	for _, element := range language.All("AllomorphCoOccurrenceRules", "*") {
		rule := &CoOccurrence{Element: element, Others: element.IDs("otherAllomorphs")}
		for i, id := range append([]string{element.Attr("primaryAllomorph")}, rule.Others...) {
			a, found := resolve(r, r.allomorphs, element, id)
			rule.NamesRoot = rule.NamesRoot || found && a.Owner.Kind == Root
			if found && i == 0 {
				a.CoOccurrence = append(a.CoOccurrence, rule)
			}
		}
	}
}
