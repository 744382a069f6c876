package generate

import (
	"cmp"
	"slices"

	"morphshim/internal/hcxml"
)

// grammar adds to the model what the generator looks up often, and what its words have reached. What it cannot make
// sense of, it leaves out: the reference judges every word.
type grammar struct {
	*hcxml.Grammar
	classes      map[string]*hcxml.Character
	coOccurrence map[string][]*hcxml.CoOccurrence // by the id of the primary morpheme or allomorph

	strata     []*stratum
	entries    []*entry
	rules      []*rule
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
	*hcxml.Stratum
	rules     []*rule // that apply outside templates
	templates []template
	phonology []soundRule
}

type entry struct {
	*part
	*hcxml.Entry
	stratum    int
	allomorphs []*form
}

type rule struct {
	*part
	*hcxml.Rule
	subrules []*form
}

// form is an allomorph or a subrule.
type form struct {
	*part
	required, excluded []environment

	allomorph *hcxml.Allomorph
	sounds    []sound

	subrule       *hcxml.Subrule
	head, nonHead []input
	actions       []action
}

// input is a part of a stem.
type input struct {
	id    string
	items []item
}

// action copies a part, changes it, or inserts something.
type action struct {
	input  string
	change *item
	insert []sound
}

type template struct {
	*hcxml.Template
	slots []slot
}

type slot struct {
	*part
	rules      []*rule
	isOptional bool
}

func newGrammar(source *hcxml.Grammar) *grammar {
	g := &grammar{
		Grammar: source, classes: map[string]*hcxml.Character{},
		coOccurrence: map[string][]*hcxml.CoOccurrence{}, byCategory: map[string][]*entry{},
	}
	for _, rule := range slices.Concat(g.Language.MorphemeCoOccurrence, g.Language.AllomorphCoOccurrence) {
		g.coOccurrence[rule.Primary] = append(g.coOccurrence[rule.Primary], rule)
	}
	for _, class := range g.Language.Classes {
		g.classes[class.ID], _ = g.Class(class)
	}
	for _, s := range g.Language.Strata {
		g.addStratum(s)
	}
	return g
}

func (g *grammar) add(p part) *part {
	g.parts = append(g.parts, &p)
	return &p
}

func (g *grammar) addStratum(source *hcxml.Stratum) {
	c := compiler{grammar: g, table: g.Tables[source.Table]}
	s := &stratum{Stratum: source, phonology: c.phonology(source.PhonologicalRules)}
	for _, e := range source.Entries {
		g.addEntry(e, c)
	}
	linked := hcxml.Link(source, func(r *hcxml.Rule) *rule { return g.addRule(r, c) })
	g.rules, s.rules = append(g.rules, linked.Rules...), linked.Listed
	for _, definition := range linked.Templates {
		t := template{Template: definition.Template}
		for _, place := range definition.Slots {
			p := g.add(part{kind: "slot", name: t.Name + "/" + place.Name, categories: t.PartsOfSpeech})
			t.slots = append(t.slots, slot{part: p, rules: place.Rules, isOptional: place.IsOptional})
			for _, r := range place.Rules {
				r.categories = slices.Concat(r.categories, t.PartsOfSpeech)
			}
		}
		s.templates = append(s.templates, t)
	}
	g.strata = append(g.strata, s)
}

func (g *grammar) addEntry(source *hcxml.Entry, c compiler) {
	root := &entry{Entry: source, stratum: len(g.strata)}
	root.part = g.add(part{kind: "entry", name: source.ID, morpheme: source.MorphemeID, entry: root})
	for _, a := range source.Allomorphs {
		root.allomorphs = append(root.allomorphs, &form{
			part:     g.add(part{kind: "allomorph", name: a.ID, owner: root.part, entry: root}),
			required: c.environments(a.Required), excluded: c.environments(a.Excluded),
			allomorph: a, sounds: c.rootSounds(a.Shape),
		})
	}
	if len(root.allomorphs) > 0 {
		g.entries = append(g.entries, root)
		g.byCategory[source.PartOfSpeech] = append(g.byCategory[source.PartOfSpeech], root)
	}
}

func (g *grammar) addRule(source *hcxml.Rule, c compiler) *rule {
	r := &rule{Rule: source, part: g.add(part{kind: "rule", name: source.ID, morpheme: source.MorphemeID, categories: source.RequiredPOS})}
	for _, s := range source.Subrules {
		c.variables = s.Variables
		f := &form{
			part:     g.add(part{kind: "subrule", name: cmp.Or(s.ID, "of "+source.ID), owner: r.part}),
			required: c.environments(s.Required), excluded: c.environments(s.Excluded),
			subrule: s, head: c.inputs(s.Input.Parts), nonHead: c.inputs(s.NonHead),
		}
		for _, a := range s.Output.Actions {
			step := action{input: a.Part, insert: c.sounds(a.Shape, a.Table)}
			if a.Context != nil {
				step.change = new(c.context(a.Context))
			}
			f.actions = append(f.actions, step)
		}
		r.subrules = append(r.subrules, f)
	}
	return r
}
