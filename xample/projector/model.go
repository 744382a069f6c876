package projector

import (
	"fmt"
	"slices"
	"strconv"

	"morphshim/internal/hcxml"
)

type stratum struct {
	element   *hcxml.Element
	depth     int
	table     *hcxml.Table
	unordered bool
	rules     []*morpheme // those that apply outside templates, in order
	templates []*template
	roots     []*morpheme
}

type template struct {
	element *hcxml.Element
	pos     symbols
	final   bool
	slots   []slot
}

type slot struct {
	rules    []*morpheme
	optional bool
}

type morphemeKind int

const (
	rootEntry morphemeKind = iota
	affixRule
	realizationalRule
	compoundingRule
)

// morpheme is a lexical entry or a rule.
type morpheme struct {
	element      *hcxml.Element
	id           string
	kind         morphemeKind
	stratum      *stratum
	allomorphs   []*allomorph
	partial      bool
	output       featureSet // for an entry, its own features
	ruleFeatures []string   // that it gives the word
	coOccurrence []*coOccurrence

	siblings []*morpheme // of an entry: the others of its family in its stratum

	required     featureSet
	realizes     featureSet
	obligatory   []string
	stemName     *stemName
	applications int
	blockable    bool
	templates    []*template // that have it in a slot

	nonHead                             featureSet
	headRestriction, nonHeadRestriction []string
}

// allomorph is a root's form or a rule's subrule.
type allomorph struct {
	element      *hcxml.Element
	id           string
	owner        *morpheme
	environments []environment
	coOccurrence []*coOccurrence
	constraints  string // equal for neighbours that fluctuate freely

	form     form // of a root or an infix
	bound    bool
	stemName *stemName

	subrule
}

func (p *projection) readLanguage() {
	language := p.grammar.Language
	p.readFeatureSystem()
	p.readRuleFeatureSystem()
	p.readStemNames()
	p.readClasses()
	families := map[string][]*morpheme{}
	for _, family := range language.All("Families", "Family") {
		families[family.Attr("id")] = nil
	}
	for depth, element := range language.All("Strata", "Stratum") {
		s := &stratum{
			element: element, depth: depth, table: p.grammar.Tables[element.Attr("characterDefinitionTable")],
			unordered: element.Attr("morphologicalRuleOrder") == "unordered",
		}
		p.strata = append(p.strata, s)
		p.readRules(s)
		for _, entry := range element.All("LexicalEntries", "LexicalEntry") {
			p.readEntry(entry, s, families)
		}
	}
	for _, members := range families {
		for _, member := range members {
			member.siblings = slices.DeleteFunc(slices.Clone(members), func(m *morpheme) bool { return m == member || m.stratum != member.stratum })
		}
	}
	p.readCoOccurrence()
}

func (p *projection) readEntry(element *hcxml.Element, s *stratum, families map[string][]*morpheme) {
	entry := &morpheme{
		element: element, id: element.Attr("id"), stratum: s, partial: element.Is("partial"),
		output: p.readFeatures(element, "partOfSpeech", "Assigned"), ruleFeatures: p.readRuleFeatures(element, "ruleFeatures"),
	}
	patterns := 0
	for _, child := range element.All("Allomorphs", "Allomorph") {
		a := p.newAllomorph(child, entry)
		var forGuessing bool
		if a.form, forGuessing = p.readRootShape(child, s.table); forGuessing {
			patterns++
		}
		a.bound, a.stemName = child.Is("isBound"), p.stemNameOf(child, "stemName")
		a.constraints += strconv.FormatBool(a.bound)
	}
	usable := len(entry.allomorphs) > patterns
	if usable && patterns > 0 {
		p.refuse(element, "it has both a plain allomorph and one with an optional or repeated class")
	}
	if family := element.Attr("family"); family != "" {
		if resolve(p, families, element, family); !usable {
			p.refuse(element, "a member of a family needs a plain allomorph")
		}
		families[family] = append(families[family], entry)
	}
	if len(entry.allomorphs) > 0 {
		p.morphemes[entry.id] = entry
	}
	if usable {
		s.roots, p.roots = append(s.roots, entry), append(p.roots, entry)
	}
}

func (p *projection) newAllomorph(element *hcxml.Element, owner *morpheme) *allomorph {
	a := &allomorph{element: element, id: element.Attr("id"), owner: owner}
	if a.id == "" { // a compounding subrule
		a.id = fmt.Sprint(owner.id, " ", len(owner.allomorphs)+1)
	}
	a.environments, a.constraints = p.readEnvironments(element, owner.stratum.table)
	owner.allomorphs = append(owner.allomorphs, a)
	p.allomorphs[a.id] = a
	return a
}

func (p *projection) readRules(s *stratum) {
	defined := map[string]*morpheme{}
	for _, element := range s.element.All("MorphologicalRuleDefinitions", "*") {
		if rule := p.readRule(element, s); len(rule.allomorphs) > 0 {
			defined[rule.id] = rule
			p.rules = append(p.rules, rule)
			if rule.kind != compoundingRule {
				p.morphemes[rule.id] = rule
			}
		}
	}
	// HermitCrab passes over ids that name nothing active in this stratum.
	listed := func(owner *hcxml.Element) (rules []*morpheme) {
		for _, id := range owner.IDs("morphologicalRules") {
			if defined[id] != nil {
				rules = append(rules, defined[id])
			}
		}
		return rules
	}
	s.rules = listed(s.element)
	for _, element := range s.element.All("AffixTemplates", "AffixTemplate") {
		t := &template{element: element, pos: p.readFeatures(element, "requiredPartsOfSpeech", "")[posPath], final: element.Is("final")}
		for _, child := range element.All("Slot") {
			rules := listed(child)
			t.slots = append(t.slots, slot{rules, child.Is("optional") || len(rules) == 0})
			for _, rule := range rules {
				if rule.templates = append(rule.templates, t); rule.kind == compoundingRule {
					p.refuse(child, "a compounding rule cannot fill a slot")
				}
			}
		}
		s.templates = append(s.templates, t)
	}
}

func (p *projection) readRule(element *hcxml.Element, s *stratum) *morpheme {
	rule := &morpheme{
		element: element, id: element.Attr("id"), kind: affixRule, stratum: s, partial: element.Is("partial"), blockable: element.Is("blockable"),
		required: p.readFeatures(element, "requiredPartsOfSpeech", "Required"), output: p.readFeatures(element, "outputPartOfSpeech", "Output"),
		obligatory: element.IDs("outputObligatoryFeatures"), stemName: p.stemNameOf(element, "requiredStemName"), realizes: featureSet{},
	}
	rule.applications, _ = strconv.Atoi(element.Attr("multipleApplication"))
	for _, id := range rule.obligatory {
		resolve(p, p.features.declared, element, id)
	}
	switch element.Name {
	case "RealizationalRule":
		rule.kind = realizationalRule
		p.readValues(element.First("RealizationalFeatures"), "head", rule.realizes)
	case "CompoundingRule":
		rule.kind = compoundingRule
		rule.required = p.readFeatures(element, "headPartsOfSpeech", "HeadRequired")
		rule.nonHead = p.readFeatures(element, "nonHeadPartsOfSpeech", "NonHeadRequired")
		rule.headRestriction = p.readRuleFeatures(element, "headProdRestrictionsMprFeatures")
		rule.nonHeadRestriction = p.readRuleFeatures(element, "nonHeadProdRestrictionsMprFeatures")
		rule.ruleFeatures = p.readRuleFeatures(element, "outputProdRestrictionsMprFeatures")
	}
	for _, child := range slices.Concat(element.All("MorphologicalSubrules", "MorphologicalSubrule"), element.All("CompoundingSubrules", "CompoundingSubrule")) {
		p.readSubrule(p.newAllomorph(child, rule))
	}
	return rule
}

// fluctuatesWith reports whether nothing decides between a morpheme's i-th and j-th allomorph.
func (m *morpheme) fluctuatesWith(i, j int) bool {
	return !slices.ContainsFunc(m.allomorphs[i:j+1], func(a *allomorph) bool { return a.constraints != m.allomorphs[i].constraints })
}

// searchedRules are those that HermitCrab tries to strip from a word, whether or not they can apply.
func (p *projection) searchedRules() []*morpheme {
	return slices.DeleteFunc(slices.Clone(p.rules), func(rule *morpheme) bool {
		return rule.applications == 0 || len(rule.templates) == 0 && !slices.Contains(rule.stratum.rules, rule)
	})
}

func (m *morpheme) has(test func(*allomorph) bool) bool {
	return slices.ContainsFunc(m.allomorphs, test)
}
