package generate

import (
	"strings"

	"morphshim/internal/hcxml"
	"morphshim/internal/textfile"
)

// grammar is what the generator needs of grammar.xml. What it cannot read, it leaves out: the reference
// judges every word.
type grammar struct {
	*hcxml.Grammar
	classes   map[string]item   // by id, and by name in brackets
	variables map[string]string // each alpha variable's feature
	symbols   hcxml.Features

	cooccurrences map[string][]cooccurrence

	strata     []*stratum
	entries    []*entry
	byCategory map[string][]*entry
	parts      []*part
}

// part is something that the words should use.
type part struct {
	kind, name string
	morpheme   string   // its MorphemeId, if it is a morpheme
	owner      *part    // the entry or rule of an allomorph or subrule
	entry      *entry   // set for an entry and its allomorphs
	categories []string // of the stems that it is likely to take
	isReached  bool
}

type stratum struct {
	rules     []*rule
	isLinear  bool
	templates []template
	phonology []soundRule
}

type entry struct {
	*part
	element    *hcxml.Element
	stratum    int
	allomorphs []*form
}

type rule struct {
	*part
	element  *hcxml.Element
	subrules []*form
}

// form is an allomorph or a subrule.
type form struct {
	*part
	element            *hcxml.Element
	sounds             []sound // of an allomorph
	head, other        []input // other is for the second stem of a compound
	actions            []action
	required, excluded []environment
}

type input struct {
	id    string
	items []item
}

// action copies an input, changes it, or inserts something.
type action struct {
	input  string
	change []item
	insert []sound
}

type template struct {
	categories []string
	slots      []slot
}

type slot struct {
	*part
	rules      []*rule
	isOptional bool
}

func readGrammar(xml *hcxml.Grammar) *grammar {
	g := &grammar{Grammar: xml, classes: map[string]item{}, variables: map[string]string{}, symbols: hcxml.Features{}, byCategory: map[string][]*entry{}}
	g.cooccurrences = readCooccurrences(g.Language)
	for _, feature := range g.Language.All("PhonologicalFeatureSystem", "SymbolicFeature") {
		g.symbols[feature.Attr("id")] = feature.SymbolIDs()
	}
	g.Language.Walk(func(e *hcxml.Element) bool {
		if e.Name == "VariableFeature" {
			g.variables[e.Attr("id")] = e.Attr("phonologicalFeature")
		}
		return true
	})
	for _, e := range g.Language.All("NaturalClasses", "*") {
		var class item
		class.features, _ = g.PhonologicalFeatures(e)
		for _, segment := range e.All("Segment") {
			if c := g.Symbols[segment.Attr("segment")]; c != nil {
				class.members = append(class.members, c)
			}
		}
		g.classes[e.Attr("id")], g.classes["["+e.TextOf("Name")+"]"] = class, class
	}
	for _, e := range g.Language.All("Strata", "Stratum") {
		g.readStratum(e)
	}
	return g
}

func (g *grammar) add(p part) *part {
	g.parts = append(g.parts, &p)
	return &p
}

func (g *grammar) readStratum(e *hcxml.Element) {
	table := g.Tables[e.Attr("characterDefinitionTable")]
	s := &stratum{isLinear: e.Attr("morphologicalRuleOrder") == "linear", phonology: g.readPhonology(e.IDs("phonologicalRules"), table)}
	for _, element := range e.All("LexicalEntries", "LexicalEntry") {
		g.readEntry(element, table)
	}
	defined := map[string]*rule{}
	for _, element := range e.All("MorphologicalRuleDefinitions", "*") {
		defined[element.Attr("id")] = g.readRule(element, table)
	}
	listed := func(owner *hcxml.Element) (rules []*rule) {
		for _, id := range owner.IDs("morphologicalRules") {
			if defined[id] != nil {
				rules = append(rules, defined[id])
			}
		}
		return rules
	}
	s.rules = listed(e)
	for _, element := range e.All("AffixTemplates", "AffixTemplate") {
		t := template{categories: element.IDs("requiredPartsOfSpeech")}
		for _, slotElement := range element.All("Slot") {
			p := g.add(part{kind: "slot", name: element.TextOf("Name") + "/" + slotElement.TextOf("Name"), categories: t.categories})
			t.slots = append(t.slots, slot{p, listed(slotElement), slotElement.Is("optional")})
			for _, r := range listed(slotElement) {
				r.categories = append(r.categories, t.categories...)
			}
		}
		s.templates = append(s.templates, t)
	}
	g.strata = append(g.strata, s)
}

func (g *grammar) readEntry(e *hcxml.Element, table *hcxml.Table) {
	root := &entry{element: e, stratum: len(g.strata)}
	root.part = g.add(part{kind: "entry", name: e.Attr("id"), morpheme: e.TextOf("MorphemeId"), entry: root})
	for _, allomorph := range e.All("Allomorphs", "Allomorph") {
		f := g.readForm(allomorph, table, part{kind: "allomorph", owner: root.part, entry: root})
		f.sounds = g.readShape(allomorph, table)
		root.allomorphs = append(root.allomorphs, f)
	}
	if len(root.allomorphs) > 0 {
		category := e.Attr("partOfSpeech")
		g.entries, g.byCategory[category] = append(g.entries, root), append(g.byCategory[category], root)
	}
}

func (g *grammar) readRule(e *hcxml.Element, table *hcxml.Table) *rule {
	r := &rule{element: e}
	r.part = g.add(part{kind: "rule", name: e.Attr("id"), morpheme: e.TextOf("MorphemeId"), categories: headCategories(e)})
	inputs := func(subrule *hcxml.Element, name string) (inputs []input) {
		for _, sequence := range subrule.All(name, "PhoneticSequence") {
			inputs = append(inputs, input{sequence.Attr("id"), g.readPattern(sequence, table)})
		}
		return inputs
	}
	for _, subrule := range append(e.All("MorphologicalSubrules", "*"), e.All("CompoundingSubrules", "*")...) {
		f := g.readForm(subrule, table, part{kind: "subrule", owner: r.part})
		f.head = append(inputs(subrule, "MorphologicalInput"), inputs(subrule, "HeadMorphologicalInput")...)
		f.other = inputs(subrule, "NonHeadMorphologicalInput")
		for _, step := range subrule.All("MorphologicalOutput", "*") {
			a := action{input: step.Attr("index")}
			if step.Name == "InsertSegments" {
				a.insert = g.readShape(step, table)
			} else {
				a.change = g.readPattern(step, table)
			}
			f.actions = append(f.actions, a)
		}
		r.subrules = append(r.subrules, f)
	}
	return r
}

func headCategories(rule *hcxml.Element) []string {
	return append(rule.IDs("requiredPartsOfSpeech"), rule.IDs("headPartsOfSpeech")...)
}

func (g *grammar) readForm(e *hcxml.Element, table *hcxml.Table, p part) *form {
	if p.name = e.Attr("id"); p.name == "" {
		p.name = "of " + p.owner.name
	}
	f := &form{part: g.add(p), element: e}
	for _, env := range e.All("RequiredEnvironments", "Environment") {
		f.required = append(f.required, g.readEnvironment(env, table))
	}
	for _, env := range e.All("ExcludedEnvironments", "Environment") {
		f.excluded = append(f.excluded, g.readEnvironment(env, table))
	}
	return f
}

// readShape segments an element's PhoneticShape. A class in it, as in b[Vowel]t, stands as one of its members.
func (g *grammar) readShape(owner *hcxml.Element, table *hcxml.Table) (sounds []sound) {
	if own := g.Tables[owner.Attr("characterDefinitionTable")]; own != nil {
		table = own
	}
	for text := textfile.NFD(owner.TextOf("PhoneticShape")); text != ""; {
		c, length := table.Longest(text)
		if class, isClass := g.classes[text[:strings.IndexByte(text, ']')+1]]; c == nil && text[0] == '[' && isClass {
			c, length = new(matcher).change(nil, class), strings.IndexByte(text, ']')+1
		}
		if c != nil {
			sounds = append(sounds, sound{Character: c})
		}
		text = text[max(1, length):]
	}
	return sounds
}
