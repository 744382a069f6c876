package output

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"morphshim/xample/projector/alphabet"
	"morphshim/xample/projector/entries"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/steps"
)

// The dictionary fields that XAmple ignores and the shim reads.
const (
	// MorphField has an allomorph's id and its quoted MorphemeId, once for each morph of the entry. A
	// second id names the allomorph before which a morph with no nodes is listed.
	MorphField = `\morph`
	// NoMorph is the value of MorphField in an entry that is no morph.
	NoMorph = "none"
	// ShapeField has the quoted shape of an entry whose underlying form does not render as that.
	ShapeField = `\shape`
	// EarlyField marks an entry whose morph is listed before its left neighbour.
	EarlyField = `\early`
	// Separator stands between the characters of an underlying form that would otherwise run together.
	Separator = "\t"
)

// dictionary writes lex.txt, and asks for the templates and string classes that its entries need.
type dictionary struct {
	alphabet   *alphabet.Alphabet
	text       strings.Builder
	morphnames *names
	grammar    *wordGrammar
	classes    *stringClasses
}

const lexiconHeader = `| One entry for each way to use an allomorph. \a has it in the spelling of alphabet.xml, with its
| environments; \u has it with its boundaries; \morph gives its id and MorphemeId.
`

func newDictionary(l *entries.Lexicon, g *wordGrammar) *dictionary {
	d := &dictionary{
		alphabet: l.Alphabet, morphnames: newNames(NoMorph), grammar: g,
		classes: &stringClasses{alphabet: l.Alphabet, references: map[string]string{}},
	}
	d.text.WriteString(lexiconHeader)
	return d
}

func (d *dictionary) add(e entries.Entry) {
	fields := d.roleFields(e)
	if properties := d.propertiesOf(e); len(properties) > 0 {
		fields = append(fields, `\mp `+strings.Join(properties, " "))
	}
	fields = slices.Concat(fields, d.morphFields(e), d.formFields(e))
	for _, spelling := range e.Spellings {
		for _, clause := range e.Where {
			fields = append(fields, `\a `+cmp.Or(spelling, "0")+d.classes.environments(clause))
		}
	}
	d.text.WriteString("\n" + strings.Join(fields, "\n") + "\n")
}

// roleFields tell XAmple what the entry is. Its tests go by morphname: that of a root to find a bound one
// that is alone, and that of a rule to find one used twice.
func (d *dictionary) roleFields(e entries.Entry) []string {
	s, rule := e.Step, e.Step.Rule()
	named, kind, category, templates := s.NonHead, "suffix", "Suffix", []string{d.grammar.template(e)}
	if e.Side == steps.Left {
		kind, category = "prefix", "Prefix"
	}
	switch {
	case s.IsRoot():
		named, templates = s.Allomorph, append(templates, maxRootsTemplate)
	case s.Spells != nil:
		category += "Copy"
	case isClosing(e):
		category, templates = "Closing", []string{d.grammar.pair(s)}
	case s.Side() == steps.Neither:
		category, templates = "Opening", append(templates, d.grammar.pair(s))
	}
	var name string
	if named != nil {
		name = d.morphnames.of(named, named.ID)
	} else {
		name = d.morphnames.of(rule, rule.ID)
	}
	descriptors := `\fd ` + strings.Join(append(templates, d.grammar.copyTemplates(e)...), " ")
	if s.IsRoot() {
		return []string{`\lx ` + name, `\eType root`, `\c W`, `\wc Root`, descriptors}
	}
	return []string{`\lx ` + name, `\eType ` + kind, `\c W/W`, `\wc ` + category, descriptors, fmt.Sprintf(`\o %d %d`, e.FirstOrder, e.LastOrder)}
}

// isClosing is for the second half of a circumfix.
func isClosing(e entries.Entry) bool {
	return e.Side == steps.Right && e.Step.Pieces[steps.Left] != nil
}

// morphFields tell the shim what the signature lists for the entry.
func (d *dictionary) morphFields(e entries.Entry) (fields []string) {
	for _, piece := range e.Pieces {
		if a := piece.Allomorph; a != nil {
			field := MorphField + " " + d.morphnames.of(a, a.ID) + " " + quote(a.Owner.MorphemeID)
			if next := piece.ListedBefore; next != nil {
				field += " " + d.morphnames.of(next, next.ID)
			}
			if !slices.Contains(fields, field) {
				fields = append(fields, field)
			}
		}
	}
	if fields == nil {
		fields = append(fields, MorphField+" "+NoMorph)
	}
	if e.Step.Place.Side == steps.Left {
		fields = append(fields, EarlyField)
	}
	return fields
}

// formFields give the shim what it needs for the shape.
func (d *dictionary) formFields(e entries.Entry) []string {
	form := steps.FormOf(e.Pieces)
	spelled := form.String()
	if e.RunsTogether {
		spelled = strings.Join(form.Spellings(), Separator)
	}
	fields := []string{`\u ` + quoteIfOdd(spelled)}
	hasClass := slices.ContainsFunc(form.Segments(), func(n *grammar.Node) bool { return len(n.Surfaces) > 1 })
	if rendered, ok := d.alphabet.Table.Render(spelled); !ok || rendered != e.Shape || hasClass {
		fields = append(fields, ShapeField+" "+quote(e.Shape))
	}
	return fields
}

// quote keeps | from starting a comment.
func quote(text string) string { return strings.ReplaceAll(strconv.Quote(text), "|", `\x7c`) }

func quoteIfOdd(text string) string {
	if quoted := quote(text); text == "" || text == "0" || strings.Contains(text, " ") || quoted[1:len(quoted)-1] != text {
		return quoted
	}
	return text
}
