package projector

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"morphshim/internal/hcxml"
)

// wordGrammar writes gram.txt. Each action is a table of rules with a category of its own, and an entry's
// template lists the tables that a stem must pass. The rules' mothers are all X, XAmple's wildcard: it
// takes cubic time to load a grammar with many named ones.
type wordGrammar struct {
	*projection
	symbols    *names // categories and templates
	attributes *names
	values     map[*register]*names
	templates  strings.Builder
	tables     strings.Builder
	programs   map[string]string // template names by a step's actions; empty for an impossible step
	options    map[string][]option
}

const (
	maxRootsTemplate = "MaxRoots"
	// mostExpansions bounds the rules that joining two tables may make.
	mostExpansions = 8
)

func (p *projection) newWordGrammar() *wordGrammar {
	fixed := strings.Fields("W Word Stem Root Prefix Suffix Opening Closing Finished Nothing " + maxRootsTemplate)
	return &wordGrammar{
		projection: p, symbols: newNames(append(fixed, properties...)...), attributes: newNames(),
		values: map[*register]*names{}, programs: map[string]string{}, options: map[string][]option{},
	}
}

func (g *wordGrammar) attribute(r *register) string { return g.attributes.of(r, r.name) }

func (g *wordGrammar) value(r *register, class int) string {
	if g.values[r] == nil {
		g.values[r] = newNames()
	}
	wanted := cmp.Or(r.classes[class], "none")
	switch {
	case r.name == controlRegister:
		wanted = string(cmp.Or(g.control.states[g.controlState(wanted)].pos, "any"))
	case r.element != nil && r.initial != "":
		wanted = "stem"
	case r.name == familyRegister:
		wanted = "family"
	case strings.HasPrefix(r.name, "has "):
		wanted = strconv.FormatBool(wanted == "yes")
	case strings.HasPrefix(r.name, "uses of "):
		wanted = cmp.Or(r.classes[class], "0")
	}
	return g.values[r].of(class, wanted)
}

// rootTemplate names the template that gives a root's registers their first values.
func (g *wordGrammar) rootTemplate(s *step) string {
	key := actionsKey(s.actions)
	if _, known := g.programs[key]; !known {
		body := ""
		for _, r := range slices.SortedStableFunc(slices.Values(g.machine.registers), func(a, b *register) int { return cmp.Compare(a.name, b.name) }) {
			if value, found := s.start[r]; found && len(r.classes) > 1 {
				body += fmt.Sprintf("\n    <s %s> = %s", g.attribute(r), g.value(r, r.classOf[value]))
			}
		}
		_, shared := g.symbols.given[body]
		if g.programs[key] = g.symbols.of(body, "like "+s.rule().id); !shared {
			fmt.Fprintf(&g.templates, "Let %s be%s\n", g.programs[key], cmp.Or(body, " <unused> = yes"))
		}
	}
	return g.programs[key]
}

// stepTemplate names the template that lists a step's tables. It is empty if no stem can take the step.
func (g *wordGrammar) stepTemplate(s *step) string {
	key := "step " + actionsKey(s.actions)
	if _, known := g.programs[key]; !known {
		g.programs[key] = ""
		if program := g.program(s.actions, s.allomorph.element, s.allomorph.id, "Stem"); program != "" {
			g.programs[key] = g.symbols.of(key, s.allomorph.id)
			fmt.Fprintf(&g.templates, "Let %s be %s | line %d\n", g.programs[key], program, s.allomorph.element.Line)
		}
	}
	return g.programs[key]
}

// pairTemplate ties the two halves of one circumfix together.
func (g *wordGrammar) pairTemplate(s *step) string {
	name := g.symbols.of(s, s.allomorph.id+" pair")
	fmt.Fprintf(&g.templates, "Let %s be [pair: %[1]s]\n", name)
	return name
}

// program is a feature structure that leads a stem through the actions' tables to the goal.
func (g *wordGrammar) program(actions []action, blame *hcxml.Element, owner, goal string) string {
	links, possible := g.links(actions, blame)
	if !possible {
		return ""
	}
	program := "[next: " + goal + "]"
	for _, options := range slices.Backward(links) {
		program = fmt.Sprintf("[next: %s then: %s]", g.table(options, owner), program)
	}
	return "[do: " + program + "]"
}

// links turns actions into tables of options. Actions with a single option can share one.
func (g *wordGrammar) links(actions []action, blame *hcxml.Element) (links [][]option, possible bool) {
	for _, a := range actions {
		if _, known := g.options[a.key]; !known {
			var ok bool
			if g.options[a.key], ok = a.options(); !ok {
				g.refuse(blame, "one of its conditions has over %d cases", maxCases)
			}
		}
		options, last := g.options[a.key], len(links)-1
		switch {
		case len(options) == 0:
			return nil, false
		case len(options) == 1 && options[0].isFree():
		case len(options) == 1 && last >= 0 && len(links[last]) == 1 && canJoin(links[last][0], options[0]):
			links[last] = []option{{slices.Concat(links[last][0].reads, options[0].reads), slices.Concat(links[last][0].writes, options[0].writes)}}
		default:
			links = append(links, options)
		}
	}
	return links, true
}

func canJoin(first, second option) bool {
	expansions := 1
	for _, r := range slices.Concat(first.reads, second.reads) {
		expansions *= len(r.classes)
	}
	overlaps := func(r *register) bool {
		return slices.ContainsFunc(first.writes, func(w writing) bool { return w.register == r }) ||
			slices.ContainsFunc(first.reads, func(other reading) bool { return other.register == r })
	}
	return expansions <= mostExpansions &&
		!slices.ContainsFunc(second.reads, func(r reading) bool { return overlaps(r.register) }) &&
		!slices.ContainsFunc(second.writes, func(w writing) bool { return overlaps(w.register) })
}

// table names the category of a table, and writes its rules on first use.
func (g *wordGrammar) table(options []option, owner string) string {
	const self = "\x00"
	var rules strings.Builder
	for _, o := range options {
		g.writeRules(&rules, self, o)
	}
	name, written := g.symbols.given[rules.String()]
	if !written {
		name = g.symbols.of(rules.String(), "for "+owner)
		g.tables.WriteString("\n" + strings.ReplaceAll(rules.String(), self, name))
	}
	return name
}

// writeRules writes one rule for each combination of values, as XAmple misreads alternatives in braces.
func (g *wordGrammar) writeRules(text *strings.Builder, table string, o option) {
	rules := []string{"Rule X = " + table + "\n"}
	for _, r := range o.reads {
		var longer []string
		for _, rule := range rules {
			for _, class := range r.classes {
				longer = append(longer, fmt.Sprintf("%s    <%s s %s> = %s\n", rule, table, g.attribute(r.register), g.value(r.register, class)))
			}
		}
		rules = longer
	}
	copying := "="
	if len(o.writes) > 0 {
		copying = "<="
	}
	changes := fmt.Sprintf("    <X cat> = <%s do next>  <X do> = <%[1]s do then>  <X s> %s <%[1]s s>\n", table, copying)
	for _, w := range o.writes {
		changes += fmt.Sprintf("    <X s %s> <= %s\n", g.attribute(w.register), g.value(w.register, w.class))
	}
	for _, rule := range rules {
		text.WriteString(rule + changes)
	}
}

const grammarForm = `| The word grammar. A stem's feature s holds what HermitCrab carries along a derivation. An affix's
| feature do lists tables, at the end of this file, each of which checks s and may change it with <=.

Parameter Start symbol is Word

| XAmple hands every category and property to the grammar as a template.
%s
| The roots that a word may have beside its head. The shim sets this from MaxRoots.
Let MaxRoots be <s %s> = n0 | at most %d

| What each root starts with, and what each affix does, with its line in the HermitCrab grammar.
%s
Rule Word = Finished
Rule Stem = Root
    <Stem s> = <Root s>
Rule X = Prefix Stem
    <X cat> = <Prefix do next>  <X do> = <Prefix do then>  <X s> = <Stem s>
Rule X = Stem Suffix
    <X cat> = <Suffix do next>  <X do> = <Suffix do then>  <X s> = <Stem s>
Rule X = Opening Stem Closing
    <Opening pair> = <Closing pair>
    <X cat> = <Opening do next>  <X do> = <Opening do then>  <X s> = <Stem s>

| A stem that passes the final tables is a word.
Rule X = Stem
    <Stem final> = %s
    <X cat> = <Stem final do next>  <X do> = <Stem final do then>  <X s> = <Stem s>
%s`

func (g *wordGrammar) text(maxRoots int) string {
	final := cmp.Or(g.program(g.finalActions, nil, "word", "Finished"), "[do: [next: Nothing]]")
	unused := ""
	for _, name := range append([]string{"W", "W/W"}, properties...) {
		unused += fmt.Sprintf("Let %s be <unused> = yes\n", name)
	}
	spare := g.attribute(g.machine.named(spareRootsRegister))
	return WithMaxRoots(fmt.Sprintf(grammarForm, unused, spare, g.mostRoots()-1, g.templates.String(), final, g.tables.String()), maxRoots)
}

var maxRootsLine = regexp.MustCompile(`(?m)^(Let ` + maxRootsTemplate + ` be <s \w+> = n)\d+( \| at most (\d+))`)

// WithMaxRoots applies the MaxRoots setting to the text of a projected word grammar.
func WithMaxRoots(grammar string, maxRoots int) string {
	line := maxRootsLine.FindStringSubmatch(grammar)
	if line == nil {
		return grammar
	}
	most, _ := strconv.Atoi(line[3])
	return strings.Replace(grammar, line[0], line[1]+strconv.Itoa(min(maxRoots-1, most))+line[2], 1)
}
