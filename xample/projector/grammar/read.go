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
	source     *hcxml.Grammar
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
	language := source.Language
	r := &reader{
		Grammar: &Grammar{Element: &language.Element, Alphabet: alphabet.New(source.Surface), TagGroups: source.Groups},
		source:  source, refused: refusal.List{},
		nodes: map[string]*Node{}, identities: map[*hcxml.Character]string{},
		families: map[string][]*Morpheme{}, morphemes: map[string]*Morpheme{}, allomorphs: map[string]*Allomorph{},
	}
	r.refuseForeign(source)
	r.readFeatureSystem(language)
	r.readStemNames(language)
	r.readClasses(language)
	for _, family := range language.Families {
		r.families[family.ID] = nil
	}
	for _, stratum := range language.Strata {
		r.readStratum(stratum)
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

func (r *reader) readStratum(source *hcxml.Stratum) {
	s := &Stratum{Depth: len(r.Strata), Table: r.source.Tables[source.Table], Unordered: source.IsUnordered}
	r.Strata = append(r.Strata, s)
	read := map[*hcxml.Rule]*Morpheme{}
	for _, definition := range source.Rules { // even one that is not loaded may have to be refused
		read[definition] = r.readRule(definition, s)
	}
	linked := hcxml.Link(source, func(definition *hcxml.Rule) *Morpheme { return read[definition] })
	r.Rules, s.Rules = append(r.Rules, linked.Rules...), linked.Listed
	for _, template := range linked.Templates {
		t := &Template{POS: r.readFeatures(&template.Element, template.PartsOfSpeech, nil, nil)[POS], Final: !template.IsNonFinal}
		for _, slot := range template.Slots {
			t.Slots = append(t.Slots, Slot{Rules: slot.Rules, Optional: slot.IsOptional})
			for _, rule := range slot.Rules {
				rule.Templates = append(rule.Templates, t)
			}
		}
		s.Templates = append(s.Templates, t)
	}
	for _, entry := range source.Entries {
		r.readEntry(entry, s)
	}
}

func (r *reader) readEntry(source *hcxml.Entry, s *Stratum) {
	at := &source.Element
	entry := &Morpheme{
		Element: at, MorphemeID: source.MorphemeID, Stratum: s, Partial: source.IsPartial,
		Output: r.readFeatures(at, listOf(source.PartOfSpeech), source.Head, source.Foot),
		Tags:   r.readTags(at, source.RuleFeatures),
	}
	patterns := 0
	for _, allomorph := range source.Allomorphs {
		a := r.newAllomorph(&allomorph.Element, entry, allomorph.Required, allomorph.Excluded)
		form, isPattern := r.readRootShape(allomorph, s.Table)
		if isPattern {
			patterns++
		}
		a.Form, a.Bound, a.StemName = form, allomorph.IsBound, r.stemNameOf(a.Element, allomorph.StemName)
		a.constraints += strconv.FormatBool(a.Bound)
	}
	usable := len(entry.Allomorphs) > patterns
	if usable && patterns > 0 {
		r.refused.Add(at, "it has both a plain allomorph and one with an optional or repeated class")
	}
	if source.Family != "" {
		members, _ := resolve(r, r.families, at, source.Family)
		r.families[source.Family] = append(members, entry)
		if !usable {
			r.refused.Add(at, "a member of a family needs a plain allomorph")
		}
	}
	if usable {
		s.Roots = append(s.Roots, entry)
		r.Roots = append(r.Roots, entry)
	}
}

func (r *reader) newAllomorph(at *hcxml.Element, owner *Morpheme, required, excluded []*hcxml.Environment) *Allomorph {
	a := &Allomorph{Element: at, ID: at.ID, Owner: owner}
	a.Environments, a.constraints = r.readEnvironments(required, excluded, owner.Stratum.Table)
	owner.Allomorphs = append(owner.Allomorphs, a)
	if owner.Kind == Compounding { // its subrules have no ids, and nothing can name it
		a.ID = fmt.Sprint(owner.ID, " ", len(owner.Allomorphs))
	} else {
		r.morphemes[owner.ID], r.allomorphs[a.ID] = owner, a
	}
	return a
}

func (r *reader) readRule(source *hcxml.Rule, s *Stratum) *Morpheme {
	at := &source.Element
	rule := &Morpheme{
		Element: at, MorphemeID: source.MorphemeID, Kind: Affix, Stratum: s,
		Partial: source.IsPartial, Blockable: !source.IsUnblockable, Applications: source.Applications,
		Required:    r.readFeatures(at, source.RequiredPOS, source.RequiredHead, source.RequiredFoot),
		Output:      r.readFeatures(at, listOf(source.OutputPOS), source.OutputHead, source.OutputFoot),
		Realizes:    r.readFeatures(at, nil, source.Realizes, nil),
		NonHead:     r.readFeatures(at, source.NonHeadPOS, source.NonHeadHead, source.NonHeadFoot),
		HeadTags:    r.readTags(at, source.HeadRuleFeatures),
		NonHeadTags: r.readTags(at, source.NonHeadRuleFeatures),
		Tags:        r.readTags(at, source.OutputRuleFeatures),
		Obligatory:  source.Obligatory,
		StemName:    r.stemNameOf(at, source.StemName),
	}
	for _, id := range rule.Obligatory {
		resolve(r, r.declared, at, id)
	}
	switch source.Tag {
	case hcxml.RealizationalRule:
		rule.Kind, rule.Applications = Realizational, 1
	case hcxml.CompoundingRule:
		rule.Kind = Compounding
	}
	for _, subrule := range source.Subrules {
		r.readSubrule(subrule, r.newAllomorph(&subrule.Element, rule, subrule.Required, subrule.Excluded))
	}
	return rule
}

// listOf has an optional id, or nothing.
func listOf(id string) []string {
	if id == "" {
		return nil
	}
	return []string{id}
}

func (r *reader) readTags(at *hcxml.Element, ids []string) []string {
	for _, id := range ids {
		resolve(r, r.TagGroups, at, id)
	}
	return symbolsOf(ids)
}

func (r *reader) readCoOccurrence(language *hcxml.Language) {
	for _, source := range language.MorphemeCoOccurrence {
		rule := &CoOccurrence{CoOccurrence: source, OfMorpheme: true}
		for i, id := range append([]string{rule.Primary}, rule.Others...) {
			m, found := resolve(r, r.morphemes, &rule.Element, id)
			rule.NamesRoot = rule.NamesRoot || found && m.Kind == Root
			if found && i == 0 {
				m.CoOccurrence = append(m.CoOccurrence, rule)
			}
		}
	}
	for _, source := range language.AllomorphCoOccurrence {
		rule := &CoOccurrence{CoOccurrence: source}
		for i, id := range append([]string{rule.Primary}, rule.Others...) {
			a, found := resolve(r, r.allomorphs, &rule.Element, id)
			rule.NamesRoot = rule.NamesRoot || found && a.Owner.Kind == Root
			if found && i == 0 {
				a.CoOccurrence = append(a.CoOccurrence, rule)
			}
		}
	}
}
