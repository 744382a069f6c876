package output

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"morphshim/xample/projector/entries"
	"morphshim/xample/projector/register"
	"morphshim/xample/projector/steps"
)

// wordGrammar writes gram.txt. Each table is a set of rules with a category of its own, and an entry's
// template lists the tables that a stem must pass. The rules' mothers are all X, XAmple's wildcard: it
// takes cubic time to load a grammar with many named ones.
type wordGrammar struct {
	*entries.Lexicon
	properties          []string
	hasCopies           bool
	symbols, attributes *names // the symbols are categories and templates
	values              map[*register.Register]*names
	templateOf          map[programGoal]string
	templates, tables   strings.Builder
}

type programGoal struct {
	program *register.Program
	goal    string
}

const maxRootsTemplate = "MaxRoots"

func newWordGrammar(lexicon *entries.Lexicon, properties []string) *wordGrammar {
	fixed := strings.Fields("W Word Stem Root Prefix Suffix Opening Closing Copying PrefixCopy SuffixCopy Finished Nothing " + maxRootsTemplate)
	return &wordGrammar{
		Lexicon: lexicon, properties: properties, symbols: newNames(append(fixed, properties...)...), attributes: newNames(),
		values: map[*register.Register]*names{}, templateOf: map[programGoal]string{},
		hasCopies: slices.ContainsFunc(lexicon.Changes, (*steps.Change).HasCopy),
	}
}

// define names the template with a body, and writes it on first use.
func (g *wordGrammar) define(wanted, body string) string {
	name, isNew := g.symbols.claim(body, wanted)
	if isNew {
		fmt.Fprintf(&g.templates, "Let %s be %s\n", name, body)
	}
	return name
}

// value writes an equation for the feature s of a category.
func (g *wordGrammar) value(category string, r *register.Register, relation string, class int) string {
	if g.values[r] == nil {
		g.values[r] = newNames()
	}
	attribute, value := g.attributes.of(r, r.Name), g.values[r].of(class, cmp.Or(r.Label(r.Classes[class]), "none"))
	return fmt.Sprintf("    <%s> %s %s", strings.TrimSpace(category+" s "+attribute), relation, value)
}

// template names the template with a root's first values, or with another step's tables.
func (g *wordGrammar) template(e entries.Entry) string {
	s, p := e.Step, e.Program
	key := programGoal{p, g.goal(s)}
	if g.templateOf[key] != "" {
		return g.templateOf[key]
	}
	if !p.IsRoot {
		g.templateOf[key] = g.define(s.Allomorph.ID, fmt.Sprintf("%s | line %d", g.program(p, s.Allomorph.ID, key.goal), s.Allomorph.Element.Line))
		return g.templateOf[key]
	}
	body := ""
	byName := func(a, b register.Value) int { return cmp.Compare(a.Register.Name, b.Register.Name) }
	for _, v := range slices.SortedStableFunc(slices.Values(p.Start), byName) {
		body += "\n" + g.value("", v.Register, "=", v.Class)
	}
	g.templateOf[key] = g.define("like "+s.Rule().ID, cmp.Or(body, "<unused> = yes"))
	return g.templateOf[key]
}

// pair names the template that ties the two halves of one circumfix together.
func (g *wordGrammar) pair(s *steps.Step) string {
	return g.define(s.Allomorph.ID+" pair", "[pair: "+g.symbols.of(s, "pair")+"]")
}

// program is a feature structure that leads a stem through the tables to the goal.
func (g *wordGrammar) program(p *register.Program, owner, goal string) string {
	if p.Impossible {
		return "[do: [next: Nothing]]"
	}
	program := "[next: " + goal + "]"
	for _, table := range slices.Backward(p.Tables) {
		program = fmt.Sprintf("[next: %s then: %s]", g.table(table, owner), program)
	}
	return "[do: " + program + "]"
}

// table names the category of a table, and writes its rules on first use.
func (g *wordGrammar) table(table register.Table, owner string) string {
	const self = "\x00"
	var rules strings.Builder
	for _, o := range table {
		g.writeRules(&rules, self, o)
	}
	name, isNew := g.symbols.claim(rules.String(), "for "+owner)
	if isNew {
		g.tables.WriteString("\n" + strings.ReplaceAll(rules.String(), self, name))
	}
	return name
}

// writeRules writes one rule for each combination of values, as XAmple misreads alternatives in braces.
func (g *wordGrammar) writeRules(text *strings.Builder, table string, o register.Option) {
	rules := []string{"Rule X = " + table + "\n"}
	for _, r := range o.Reads {
		var longer []string
		for _, rule := range rules {
			for _, class := range r.Classes {
				longer = append(longer, rule+g.value(table, r.Register, "=", class)+"\n")
			}
		}
		rules = longer
	}
	copying := "="
	if len(o.Writes) > 0 {
		copying = "<="
	}
	changes := fmt.Sprintf("    <X cat> = <%s do next>  <X do> = <%[1]s do then>  <X s> %s <%[1]s s>\n", table, copying)
	if g.hasCopies {
		changes += fmt.Sprintf("    <X c> = <%s c>\n", table)
	}
	for _, w := range o.Writes {
		changes += g.value("X", w.Register, "<=", w.Class) + "\n"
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
    <Stem s> = <Root s>%s
Rule X = Prefix Stem
    <X cat> = <Prefix do next>  <X do> = <Prefix do then>  <X s> = <Stem s>%s
Rule X = Stem Suffix
    <X cat> = <Suffix do next>  <X do> = <Suffix do then>  <X s> = <Stem s>%s
Rule X = Opening Stem Closing
    <Opening pair> = <Closing pair>
    <X cat> = <Opening do next>  <X do> = <Opening do then>  <X s> = <Stem s>%s
%s
| A stem that passes the final tables is a word.
Rule X = Stem
    <Stem final> = %s
    <X cat> = <Stem final do next>  <X do> = <Stem final do then>  <X s> = <Stem s>
%s`

func (g *wordGrammar) text() string {
	copying := ""
	if g.hasCopies {
		copying = fmt.Sprintf(copyRules, g.joined("X", "PrefixCopy", "Copying"), g.joined("X", "Copying", "SuffixCopy"), g.joined("Stem", "Copying"))
	}
	final := g.program(g.Final, "word", "Finished")
	unused := ""
	for _, name := range append([]string{"W", "W/W"}, g.properties...) {
		unused += fmt.Sprintf("Let %s be <unused> = yes\n", name)
	}
	spare := g.attributes.of(g.SpareRoots, g.SpareRoots.Name)
	return fmt.Sprintf(grammarForm, unused, spare, g.MostRoots-1, g.templates.String(),
		g.joined("Stem", "Root"), g.joined("X", "Prefix", "Stem"), g.joined("X", "Stem", "Suffix"), g.joined("X", "Opening", "Stem", "Closing"),
		copying, final, g.tables.String())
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
