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

// wordGrammar writes gram.txt. Steps with the same actions share a category and its rules.
type wordGrammar struct {
	*projection
	symbols    *names // categories and templates
	attributes *names
	values     map[*register]*names
	templates  strings.Builder
	rules      strings.Builder
	categories map[string]string // by a step's actions; empty for an impossible step
	options    map[string][]option
}

// The categories that every word grammar has, and the template through which the shim applies MaxRoots.
const (
	wordCategory     = "Word"
	stemCategory     = "Stem"
	rootCategory     = "Root"
	maxRootsTemplate = "MaxRoots"
	// mostExpansions bounds the rules that XAmple makes of one rule's alternatives.
	mostExpansions = 16
)

func (p *projection) newWordGrammar() *wordGrammar {
	return &wordGrammar{
		projection: p, symbols: newNames(append([]string{wordCategory, stemCategory, rootCategory, maxRootsTemplate, "W"}, properties...)...),
		attributes: newNames(), values: map[*register]*names{}, categories: map[string]string{}, options: map[string][]option{},
	}
}

func (g *wordGrammar) attribute(r *register) string { return g.attributes.of(r, r.name) }

func (g *wordGrammar) value(r *register, class int) string {
	if g.values[r] == nil {
		g.values[r] = newNames()
	}
	wanted := cmp.Or(r.classes[class], "none")
	if r.name == controlRegister {
		wanted = fmt.Sprint(cmp.Or(g.control.states[g.controlState(wanted)].pos, "any"), " at ", class)
	} else if r.element != nil && r.initial != "" || r.name == familyRegister { // an encoded value
		wanted = fmt.Sprint(r.viewOf(wanted)[:min(3, len(r.viewOf(wanted)))], " ", class)
	}
	return g.values[r].of(class, wanted)
}

// rootTemplate names the template that gives a root's registers their first values.
func (g *wordGrammar) rootTemplate(s *step) string {
	key := actionsKey(s.actions)
	if _, known := g.categories[key]; !known {
		body := ""
		for _, r := range g.machine.registers {
			if value, found := s.start[r]; found && len(r.classes) > 1 {
				body += fmt.Sprintf("\n    <s %s> = %s", g.attribute(r), g.value(r, r.classOf[value]))
			}
		}
		_, shared := g.symbols.given[body]
		if g.categories[key] = g.symbols.of(body, "like "+s.rule().id); !shared {
			fmt.Fprintf(&g.templates, "Let %s be%s\n", g.categories[key], cmp.Or(body, " <unused> = yes"))
		}
	}
	return g.categories[key]
}

// category names the word category of a step's entry, and writes its rules on first use. A circumfix's
// right half has the same name with End added. It is empty if no stem can take the step.
func (g *wordGrammar) category(s *step) string {
	key := s.side() + actionsKey(s.actions)
	if name, known := g.categories[key]; known {
		return name
	}
	name := ""
	if links, possible := g.links(s.actions, s.allomorph.element); possible {
		name = g.symbols.of(key, s.allomorph.id)
		daughters := map[string]string{"left": name + " %s", "right": "%s " + name}[s.side()]
		if daughters == "" {
			daughters = name + " %s " + g.closingCategory(name)
		}
		fmt.Fprintf(&g.rules, "\n| %s, line %d of the HermitCrab grammar\n", name, s.allomorph.element.Line)
		g.writeChain(name, stemCategory, daughters, links)
	}
	g.categories[key] = name
	return name
}

func (g *wordGrammar) closingCategory(opening string) string {
	return g.symbols.of("end of "+opening, opening+" end")
}

// links turns actions into a chain of rule sets, each of which has one rule for each option. Actions
// with a single option share a link.
func (g *wordGrammar) links(actions []action, blame *hcxml.Element) (links [][]option, possible bool) {
	links = [][]option{{{}}}
	for _, a := range actions {
		if _, known := g.options[a.key]; !known {
			var ok bool
			if g.options[a.key], ok = a.options(); !ok {
				g.refuse(blame, "one of its conditions has over %d cases", maxCases)
			}
		}
		options, last := g.options[a.key], links[len(links)-1]
		switch {
		case len(options) == 0:
			return nil, false
		case len(options) == 1 && options[0].isFree():
		case len(options) == 1 && len(last) == 1 && canJoin(last[0], options[0], len(links) == 1):
			links[len(links)-1] = []option{{slices.Concat(last[0].reads, options[0].reads), slices.Concat(last[0].writes, options[0].writes)}}
		default:
			links = append(links, options)
		}
	}
	return links, true
}

// canJoin keeps alternatives out of a chain's first rule, which XAmple tries on every stem.
func canJoin(first, second option, isFirstLink bool) bool {
	expansions := 1
	for _, r := range slices.Concat(first.reads, second.reads) {
		expansions *= len(r.classes)
	}
	overlaps := func(r *register) bool {
		return slices.ContainsFunc(first.writes, func(w writing) bool { return w.register == r }) ||
			slices.ContainsFunc(first.reads, func(other reading) bool { return other.register == r })
	}
	return (expansions == 1 || !isFirstLink && expansions <= mostExpansions) &&
		!slices.ContainsFunc(second.reads, func(r reading) bool { return overlaps(r.register) }) &&
		!slices.ContainsFunc(second.writes, func(w writing) bool { return overlaps(w.register) })
}

// writeChain derives goal from daughters, in which %s is the stem.
func (g *wordGrammar) writeChain(name, goal, daughters string, links [][]option) {
	source := stemCategory + "_2"
	for i, options := range links {
		mother := goal + "_1"
		if i < len(links)-1 {
			mother = g.symbols.of([2]any{name, i}, fmt.Sprint(name, " step ", i+1))
		}
		for _, o := range options {
			g.writeRule(mother, fmt.Sprintf(daughters, source), source, o)
		}
		source, daughters = mother, "%s"
	}
}

// writeRule writes one rule for each combination of values, as XAmple misreads alternatives in braces.
func (g *wordGrammar) writeRule(mother, daughters, source string, o option) {
	rules := []string{fmt.Sprintf("Rule %s = %s\n", mother, daughters)}
	for _, r := range o.reads {
		var longer []string
		for _, rule := range rules {
			for _, class := range r.classes {
				longer = append(longer, fmt.Sprintf("%s    <%s s %s> = %s\n", rule, source, g.attribute(r.register), g.value(r.register, class)))
			}
		}
		rules = longer
	}
	changes := fmt.Sprintf("    <%s s> = <%s s>\n", mother, source)
	if len(o.writes) > 0 {
		changes = fmt.Sprintf("    <%s s> <= <%s s>\n", mother, source)
	}
	for _, w := range o.writes {
		changes += fmt.Sprintf("    <%s s %s> <= %s\n", mother, g.attribute(w.register), g.value(w.register, w.class))
	}
	for _, rule := range rules {
		g.rules.WriteString(rule + changes)
	}
}

const grammarHeader = `| The word grammar. A stem's feature s holds what HermitCrab carries along a derivation. Each
| affix has a chain of rules that checks s and then changes it with <=.

Parameter Start symbol is Word

| XAmple hands every category and property to the grammar as a template.
`

func (g *wordGrammar) text(maxRoots int) string {
	g.rules.WriteString("\n| A root is a stem, and a stem that meets the final conditions is a word.\n")
	g.writeRule(stemCategory, rootCategory, rootCategory, option{})
	links, possible := g.links(g.finalActions, nil)
	if !possible { // no root can become a word
		links = [][]option{{{}}}
		g.writeChain(wordCategory, wordCategory, "%s Nothing_1", links)
	} else {
		g.writeChain(wordCategory, wordCategory, "%s", links)
	}
	text := grammarHeader
	for _, name := range append([]string{"W", "W/W"}, properties...) {
		text += fmt.Sprintf("Let %s be <unused> = yes\n", name)
	}
	text += fmt.Sprintf("\n| The roots that a word may have beside its head. The shim sets this from MaxRoots.\nLet %s be <s %s> = n0 | at most %d\n",
		maxRootsTemplate, g.attribute(g.machine.named(spareRootsRegister)), g.mostRoots()-1)
	return WithMaxRoots(text, maxRoots) + "\n" + g.templates.String() + g.rules.String()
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
