package projector

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"morphshim/internal/hcxml"
)

// The dictionary fields that XAmple ignores and the shim reads.
const (
	// MorphField has an allomorph's id and its quoted MorphemeId, once for each morph of the entry.
	MorphField = `\morph`
	// NoMorph is the value of MorphField in an entry that is no morph.
	NoMorph = "none"
	// ShapeField has the quoted shape of an entry whose underlying form does not render as that.
	ShapeField = `\shape`
	// EarlyField marks an entry whose morph is listed before its left neighbour.
	EarlyField = `\early`
)

// lexicon writes lex.txt.
type lexicon struct {
	*wordGrammar
	entries    strings.Builder
	morphnames *names
	rank       map[*morpheme]int
	cyclic     map[*morpheme]bool
	nulls      map[*morpheme]int // the most null entries that one use of a rule has
	shapes     map[[2]any]string
}

const lexiconHeader = `| One entry for each way to use an allomorph. \a has it in the spelling of alphabet.xml, with its
| environments; \u has it with its boundaries; \morph gives its id and MorphemeId.
`

func (l *lexicon) add(s *step) {
	sides := map[string][]piece{"prefix": s.left, "suffix": s.right}
	conditions := map[string]condition{}
	for kind, pieces := range sides {
		if conditions[kind] = l.conditionOf(pieces); len(conditions[kind]) == 0 {
			return
		}
	}
	rule := s.rule()
	if s.isRoot() {
		l.writeEntry(s, s.right, conditions["suffix"], l.morphnames.of(s.allomorph, s.allomorph.id),
			"root", `\c W`, `\wc Root`, `\fd `+l.rootTemplate(s)+" "+maxRootsTemplate)
		return
	}
	template := l.stepTemplate(s)
	if template == "" {
		return
	}
	roles := map[string][]string{"prefix": {`\wc Prefix`, `\fd ` + template}, "suffix": {`\wc Suffix`, `\fd ` + template}}
	if s.side() == "" {
		pair := l.pairTemplate(s)
		roles = map[string][]string{"prefix": {`\wc Opening`, `\fd ` + template + " " + pair}, "suffix": {`\wc Closing`, `\fd ` + pair}}
	}
	// Roots are told apart by name to find a bound one that is alone, and rules to find one used twice.
	name := l.morphnames.of(rule, rule.id)
	if s.nonHead != nil {
		name = l.morphnames.of(s.nonHead, s.nonHead.id)
	}
	first, last := 2*l.rank[rule], 2*l.rank[rule]
	if l.cyclic[rule] {
		last++
	}
	nulls := 0
	for _, kind := range []string{"prefix", "suffix"} {
		if sides[kind] == nil {
			continue
		}
		if len(formOf(sides[kind]).segments()) == 0 {
			nulls++
		}
		l.writeEntry(s, sides[kind], conditions[kind], name, kind, `\c W/W`, roles[kind][0], roles[kind][1], fmt.Sprintf(`\o %d %d`, first, last))
		name = l.morphnames.of([2]any{rule, "end"}, rule.id+" end")
	}
	l.nulls[rule] = max(l.nulls[rule], nulls)
}

func (l *lexicon) writeEntry(s *step, pieces []piece, where condition, name, kind string, fields ...string) {
	fields = append([]string{`\lx ` + name, `\eType ` + kind}, fields...)
	if properties := l.propertiesOf(s, pieces, kind); len(properties) > 0 {
		fields = append(fields, `\mp `+strings.Join(properties, " "))
	}
	var listed []*allomorph
	for _, piece := range pieces {
		if a := piece.allomorph; a != nil && !slices.Contains(listed, a) {
			listed = append(listed, a)
			fields = append(fields, MorphField+" "+l.morphnames.of(a, a.id)+" "+quote(a.owner.element.TextOf("MorphemeId")))
		}
	}
	if listed == nil {
		fields = append(fields, MorphField+" "+NoMorph)
	}
	if s.listedEarly {
		fields = append(fields, EarlyField)
	}
	whole := formOf(pieces)
	fields = append(fields, l.formFields(s, whole)...)
	for _, spelling := range l.spellings(s.allomorph.element, whole) {
		for _, c := range where {
			fields = append(fields, `\a `+cmp.Or(spelling, "0")+l.writeClause(c))
		}
	}
	l.entries.WriteString("\n" + strings.Join(fields, "\n") + "\n")
}

func (l *lexicon) propertiesOf(s *step, pieces []piece, kind string) (properties []string) {
	add := func(property string, has bool) {
		if has {
			properties = append(properties, property)
		}
	}
	isHost := slices.ContainsFunc(pieces, func(piece piece) bool { return piece.isGuest })
	isClosing := kind == "suffix" && s.left != nil
	add(onceProperty, !s.isRoot() && l.isCountedByTest(s.rule()) && !isClosing)
	add(turnsProperty, s.turns != nil && *s.turns)
	add(hostProperty, isHost)
	add(markerProperty, s.isInfixMarker())
	if s.guest != nil && (s.isInfixMarker() || isHost) {
		properties = append(properties, infixGroups[s.guest.number%len(infixGroups)])
	}
	add(nonHeadProperty, s.nonHead != nil)
	add(companyProperty, slices.Contains(s.variant.promises, promise{hasCompany, true}))
	add(aloneProperty, slices.Contains(s.variant.promises, promise{hasCompany, false}))
	return properties
}

// formFields give the shim what it needs for the shape, which HermitCrab writes with the character
// table of the root's stratum.
func (l *lexicon) formFields(s *step, whole form) []string {
	var spelled, shape string
	var surface []*hcxml.Character
	for _, n := range whole {
		if len(n.surfaces) > 0 {
			spelled, surface = spelled+n.surfaces[0].Spellings[0], append(surface, n.surfaces[0])
		}
	}
	shapes := map[string]bool{}
	for _, home := range l.strata[:s.rule().stratum.depth+1] {
		if len(home.roots) > 0 && (!s.isRoot() || home == s.rule().stratum) {
			shape = l.shapeOf(whole, home.table)
			shapes[shape] = true
		}
	}
	if len(shapes) > 1 {
		l.refuse(s.allomorph.element, "the character tables of different roots' strata write it differently")
	}
	again, _ := l.alphabet.Table.Segment(spelled)
	if hasBoundaries := slices.ContainsFunc(l.alphabet.Table.Characters, func(c *hcxml.Character) bool { return c.IsBoundary }); hasBoundaries && !slices.Equal(again, surface) {
		// A word with a boundary in it is checked against the form's own segments.
		l.refuse(s.allomorph.element, "its segments run together into other segments when spelled as %q", spelled)
	}
	fields := []string{`\u ` + quoteIfOdd(spelled)}
	if rendered, _ := l.alphabet.Table.Render(spelled); rendered != shape || !slices.Equal(again, surface) ||
		slices.ContainsFunc(whole, func(n *node) bool { return isSegment(n) && len(n.surfaces) > 1 }) {
		fields = append(fields, ShapeField+" "+quote(shape))
	}
	return fields
}

func (l *lexicon) shapeOf(f form, table *hcxml.Table) (shape string) {
	for _, n := range f {
		key := [2]any{n, table}
		if _, known := l.shapes[key]; !known {
			l.shapes[key] = table.ShapeOf(n.Character)
		}
		shape += l.shapes[key]
	}
	return shape
}

// quote keeps | from starting a comment.
func quote(text string) string { return strings.ReplaceAll(strconv.Quote(text), "|", `\x7c`) }

func quoteIfOdd(text string) string {
	if quoted := quote(text); text == "" || text == "0" || strings.Contains(text, " ") || quoted[1:len(quoted)-1] != text {
		return quoted
	}
	return text
}
