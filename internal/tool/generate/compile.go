package generate

import (
	"cmp"
	"slices"

	"morphshim/internal/hcxml"
)

// compiler turns the model's shapes and patterns into sounds and items, for one stratum and one rule.
type compiler struct {
	*grammar
	table     *hcxml.Table
	variables []*hcxml.Variable
}

// anySegment stands in for a class that the grammar lacks.
var anySegment = &hcxml.Character{Features: hcxml.Features{}}

func (c compiler) class(id string) *hcxml.Character { return cmp.Or(c.classes[id], anySegment) }

func (c compiler) sounds(shape, tableID string) (sounds []sound) {
	characters, _ := cmp.Or(c.Tables[tableID], c.table).Segment(shape)
	for _, character := range characters {
		sounds = append(sounds, sound{Character: character})
	}
	return sounds
}

// rootSounds has a class, as in b[Vowel]t, once. It is spelled as any of its members.
func (c compiler) rootSounds(shape string) (sounds []sound) {
	nodes, _, _ := c.RootShape(shape, c.table)
	for _, n := range nodes {
		if n.Class != nil {
			n.Character = c.class(n.Class.ID)
		}
		sounds = append(sounds, sound{Character: n.Character})
	}
	return sounds
}

func (c compiler) inputs(parts []*hcxml.Sequence) (inputs []input) {
	for _, part := range parts {
		inputs = append(inputs, input{id: part.ID, items: c.items(part.Items)})
	}
	return inputs
}

// sequence takes nil for an empty one.
func (c compiler) sequence(source *hcxml.Sequence) []item {
	if source == nil {
		return nil
	}
	return c.items(source.Items)
}

func (c compiler) items(sources []*hcxml.Item) (items []item) {
	for _, source := range sources {
		switch source.Tag {
		case hcxml.Segments:
			for _, s := range c.sounds(source.Shape, source.Table) {
				items = append(items, item{id: source.ID, class: s.Character})
			}
		case hcxml.SimpleContext:
			items = append(items, c.context(source))
		case hcxml.Repeat:
			if group := c.items(source.Items); group != nil {
				items = append(items, item{id: source.ID, class: anySegment, group: group, least: source.Min, most: source.Max})
			}
		default:
			items = append(items, item{id: source.ID, class: cmp.Or(c.Characters[source.Character], anySegment)})
		}
	}
	return items
}

func (c compiler) context(source *hcxml.Item) item {
	it := item{id: source.ID, class: c.class(source.Class)}
	for _, use := range source.Variables {
		if at := slices.IndexFunc(c.variables, func(v *hcxml.Variable) bool { return v.ID == use.Variable }); at >= 0 {
			it.variables = append(it.variables, variable{id: use.Variable, feature: c.variables[at].Feature, isOpposite: use.IsOpposite})
		}
	}
	return it
}

func (c compiler) environments(sources []*hcxml.Environment) (environments []environment) {
	for _, source := range sources {
		environments = append(environments, c.environment(source))
	}
	return environments
}

func (c compiler) environment(source *hcxml.Environment) (env environment) {
	if source != nil && source.Left != nil {
		env.left, env.atStart = reversed(c.sequence(&source.Left.Sequence)), source.Left.AtStart
	}
	if source != nil && source.Right != nil {
		env.right, env.atEnd = c.sequence(&source.Right.Sequence), source.Right.AtEnd
	}
	return env
}

func reversed(items []item) []item {
	items = slices.Clone(items)
	slices.Reverse(items)
	for i := range items {
		items[i].group = reversed(items[i].group)
	}
	return items
}

func (c compiler) phonology(ids []string) (rules []soundRule) {
	for _, id := range ids {
		at := slices.IndexFunc(c.Language.PhonologicalRules, func(r *hcxml.PhonologicalRule) bool { return r.ID == id })
		if at < 0 {
			continue
		}
		source := c.Language.PhonologicalRules[at]
		c.variables = source.Variables
		r := soundRule{PhonologicalRule: source, target: c.sequence(source.Input)}
		for _, s := range source.Subrules {
			r.changes = append(r.changes, soundChange{RewriteSubrule: s, output: c.sequence(s.Output), where: c.environment(s.Environment)})
		}
		if pattern := source.Pattern; pattern != nil {
			r.target = c.sequence(&pattern.Sequence)
			r.changes = []soundChange{{RewriteSubrule: &hcxml.RewriteSubrule{}, where: environment{atStart: pattern.AtStart, atEnd: pattern.AtEnd}}}
		}
		rules = append(rules, r)
	}
	return rules
}
