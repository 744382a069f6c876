package xample

import (
	"fmt"
	"html"
	"math/rand/v2"
	"slices"
	"strings"
)

// generator makes a random HermitCrab grammar without phonology, and words that it might parse.
type generator struct {
	*rand.Rand
	vowels, consonants []string
	boundaries         bool
	ids                int
	clitics            bool // the current stratum's affixes take any stem
	strata             []*randomStratum
	morphemes          []string
	allomorphs         []string

	// Each grammar draws on some constructs only, so that its words have a chance to parse.
	uses map[string]bool
}

type randomStratum struct {
	roots     []string
	rules     []randomRule
	templates [][][]randomRule
}

// randomRule has, for each allomorph, how it might change a word.
type randomRule struct {
	id      string
	changes []func(word []string) []string
}

var constructs = strings.Fields("infix circumfix null zero compound environment pattern cooccurrence features " +
	"ruleFeatures stemNames bound partial rootPattern strata repeat family realizational phonologicalFeatures")

func newGenerator(seed uint64) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), uses: map[string]bool{}}
	for _, construct := range constructs {
		g.uses[construct] = g.chance(0.3)
	}
	for _, rare := range []string{"family", "realizational"} {
		g.uses[rare] = g.uses[rare] && g.chance(0.15)
	}
	// The projector refuses most grammars that have these pairs, so they are drawn seldom.
	for _, pair := range [][2]string{{"rootPattern", "environment"}, {"rootPattern", "family"}, {"cooccurrence", "compound"}} {
		if g.uses[pair[0]] && g.uses[pair[1]] && g.chance(0.7) {
			g.uses[pair[g.IntN(2)]] = false
		}
	}
	g.vowels = g.sample([]string{"a", "i", "u", "é", "o\u0308", "A", "aa", "𝜊", "ы"}, 2+g.IntN(2))
	g.consonants = g.sample([]string{"k", "t", "s", "h", "sh", "ng", "n", "g", "-", "'", "1", "0", "K", "ŋ", "ш", "|", "%", `\`, "#", "_", "<", "한"}, 3+g.IntN(4))
	g.boundaries = g.uses["null"] || g.chance(0.5)
	return g
}

func (g *generator) chance(p float64) bool { return g.Float64() < p }

func (g *generator) use(construct string, p float64) bool { return g.uses[construct] && g.chance(p) }

func pick[T any](g *generator, from []T) T { return from[g.IntN(len(from))] }

func (g *generator) sample(from []string, count int) []string {
	from = slices.Clone(from)
	g.Shuffle(len(from), func(i, j int) { from[i], from[j] = from[j], from[i] })
	return from[:min(count, len(from))]
}

func (g *generator) some(from ...string) string {
	return strings.Join(g.sample(from, 1+g.IntN(2)), " ")
}

func (g *generator) newID(prefix string) string {
	g.ids++
	return fmt.Sprint(prefix, g.ids)
}

func tag(name, attrs string, content ...string) string {
	return "<" + name + attrs + ">" + strings.Join(content, "") + "</" + name + ">"
}

// wrap is tag for an element that may not be empty.
func wrap(name string, content ...string) string {
	if strings.Join(content, "") == "" {
		return ""
	}
	return tag(name, "", content...) + "\n"
}

func attr(name, value string) string { return fmt.Sprintf(" %s=%q", name, value) }

func (g *generator) maybe(p float64, text string) string {
	if g.chance(p) {
		return text
	}
	return ""
}

func (g *generator) maybeFor(construct string, p float64, text string) string {
	if !g.uses[construct] {
		return ""
	}
	return g.maybe(p, text)
}

const nameTag = "<Name>n</Name>"

func (g *generator) grammar() string {
	strata := 1
	if g.uses["strata"] {
		strata = 2 + g.IntN(2)
	}
	var body string
	for depth := range strata {
		body += g.stratum(depth)
	}
	return "<!DOCTYPE HermitCrabInput SYSTEM \"HermitCrabInput.dtd\">\n" + wrap("HermitCrabInput", wrap("Language", nameTag,
		wrap("PartsOfSpeech", tag("PartOfSpeech", ` id="N"`, nameTag), tag("PartOfSpeech", ` id="V"`, nameTag), tag("PartOfSpeech", ` id="A"`, nameTag)),
		g.phonologicalFeatures(),
		wrap("HeadFeatures", symbolic("num", "sg", "pl"), symbolic("per", "p1", "p2", "p3"), symbolic("tense", "past", "future"), tag("ComplexFeature", ` id="agr"`, nameTag)),
		wrap("FootFeatures", symbolic("wh", "whYes", "whNo")),
		g.ruleFeatureSystem(), g.stemNames(), g.characterTable(), g.classes(),
		wrap("Families", tag("Family", ` id="family"`, "f")),
		wrap("Strata", body),
		wrap("MorphemeCoOccurrenceRules", g.coOccurrence("Morpheme", g.morphemes)),
		wrap("AllomorphCoOccurrenceRules", g.coOccurrence("Allomorph", g.allomorphs))))
}

func symbolic(id string, symbols ...string) string {
	var list string
	for _, symbol := range symbols {
		list += tag("Symbol", attr("id", symbol), symbol)
	}
	return tag("SymbolicFeature", attr("id", id), nameTag, wrap("Symbols", list))
}

func value(feature, symbols string) string {
	return tag("FeatureValue", attr("feature", feature)+attr("symbolValues", symbols))
}

func (g *generator) letters() []string { return slices.Concat(g.vowels, g.consonants) }

func (g *generator) phonologicalFeatures() string {
	if !g.uses["phonologicalFeatures"] {
		return ""
	}
	var qualities []string
	for i := range g.letters() {
		qualities = append(qualities, fmt.Sprint("q", i))
	}
	return wrap("PhonologicalFeatureSystem", symbolic("syllabic", "vowel", "consonant"), symbolic("quality", qualities...))
}

func (g *generator) characterTable() string {
	var segments, boundaries string
	for i, letter := range g.letters() {
		spellings, features := tag("Representation", "", html.EscapeString(letter)), ""
		if i == 0 && g.chance(0.15) {
			spellings += tag("Representation", "", "ä")
		}
		if g.uses["phonologicalFeatures"] {
			quality := i
			if i == len(g.letters())-1 && g.chance(0.3) { // two letters for one sound
				quality--
			}
			features = value("syllabic", map[bool]string{true: "vowel", false: "consonant"}[i < len(g.vowels)]) + value("quality", fmt.Sprint("q", quality))
		}
		segments += tag("SegmentDefinition", attr("id", fmt.Sprint("c", i)), wrap("Representations", spellings), features)
	}
	if g.boundaries {
		boundaries = tag("BoundaryDefinition", ` id="plus"`, wrap("Representations", "<Representation>+</Representation>")) +
			tag("BoundaryDefinition", ` id="null"`, wrap("Representations", "<Representation>^0</Representation><Representation>∅</Representation>"))
	}
	return tag("CharacterDefinitionTable", ` id="table"`, nameTag, wrap("SegmentDefinitions", segments), wrap("BoundaryDefinitions", boundaries))
}

func (g *generator) classes() string {
	class := func(id string, from, to int) string {
		var members string
		for i := from; i < to; i++ {
			members += tag("Segment", attr("segment", fmt.Sprint("c", i)))
		}
		return tag("SegmentNaturalClass", attr("id", id), tag("Name", "", id), members)
	}
	vowels := class("Vowel", 0, len(g.vowels))
	if g.uses["phonologicalFeatures"] {
		vowels = tag("FeatureNaturalClass", ` id="Vowel"`, "<Name>Vowel</Name>", value("syllabic", "vowel"))
	}
	return wrap("NaturalClasses", tag("FeatureNaturalClass", ` id="Any"`, nameTag), vowels,
		class("Consonant", len(g.vowels), len(g.letters())), class("Mixed", 1, len(g.vowels)+2))
}

func (g *generator) ruleFeatureSystem() string {
	var features string
	for _, id := range []string{"m1", "m2", "m3"} {
		features += tag("MorphologicalPhonologicalRuleFeature", attr("id", id), id)
	}
	group := tag("MorphologicalPhonologicalRuleFeatureGroup",
		` features="m1 m2"`+attr("matchType", pick(g, []string{"any", "all"}))+attr("outputType", pick(g, []string{"overwrite", "append"})), nameTag)
	return wrap("MorphologicalPhonologicalRuleFeatures", features, g.maybe(0.6, group))
}

func (g *generator) ruleFeatures(attribute string, p float64) string {
	return g.maybeFor("ruleFeatures", p, attr(attribute, g.some("m1", "m2", "m3")))
}

func (g *generator) stemNames() string {
	var names string
	for _, id := range []string{"stem1", "stem2"} {
		regions := tag("Region", "", wrap("AssignedHeadFeatures", g.headValues())) + g.maybe(0.3, tag("Region", "", wrap("AssignedHeadFeatures", g.headValues())))
		names += tag("StemName", attr("id", id)+attr("partsOfSpeech", pick(g, []string{"N", "N V"})), nameTag, wrap("Regions", regions))
	}
	return wrap("StemNames", names)
}

func (g *generator) headValues() string {
	number, person := value("num", pick(g, []string{"sg", "pl"})), value("per", g.some("p1", "p2", "p3"))
	return pick(g, []string{number, number, person, number + person, tag("FeatureValue", ` feature="agr"`, number)})
}

// features writes the head and foot elements of a kind, such as "Required".
func (g *generator) features(kind string, p float64) (head, foot string) {
	if !g.uses["features"] && !g.uses["stemNames"] {
		return "", ""
	}
	return g.maybe(p, wrap(kind+"HeadFeatures", g.headValues())), g.maybe(p/4, wrap(kind+"FootFeatures", value("wh", pick(g, []string{"whYes", "whNo"}))))
}

func (g *generator) pos() string { return pick(g, []string{"N", "N", "N", "N", "N", "V"}) }

func (g *generator) requiredPOS() string { return pick(g, []string{g.pos(), g.pos(), "N V", "N A"}) }

func (g *generator) morphemeID(id string) string {
	odd := []string{"*" + id, "A/" + id, "3 " + id, id + strings.Repeat("o", 75), "a|%<" + id, "é" + id, `"\` + id, "", "SAME"}
	if g.chance(0.25) {
		id = pick(g, odd)
	}
	return g.maybe(0.95, tag("MorphemeId", "", html.EscapeString(id)))
}

// spell fills a skeleton of C and V.
func (g *generator) spell(skeletons ...string) (letters []string) {
	for _, slot := range pick(g, skeletons) {
		letters = append(letters, pick(g, map[rune][]string{'C': g.consonants, 'V': g.vowels}[slot]))
	}
	return letters
}

func shape(text string) string { return tag("PhoneticShape", "", html.EscapeString(text)) }

func inClass(class string) string { return tag("SimpleContext", attr("naturalClass", class)) }

func repeat(least, most int, content string) string {
	return tag("OptionalSegmentSequence", attr("min", fmt.Sprint(least))+attr("max", fmt.Sprint(most)), content)
}

func (g *generator) segmentItem() string {
	return pick(g, []string{inClass("Vowel"), inClass("Consonant"), inClass("Mixed"), inClass("Any"),
		tag("Segment", attr("segment", fmt.Sprint("c", g.IntN(len(g.letters()))))), tag("Segments", "", shape(strings.Join(g.spell("C", "V", "CV"), "")))})
}

// nulls is how FieldWorks lets a pattern pass over null affixes.
func (g *generator) nulls(first, second string) string {
	if !g.boundaries {
		return ""
	}
	return g.maybe(0.5, repeat(0, -1, tag("BoundaryMarker", attr("boundary", first))+tag("BoundaryMarker", attr("boundary", second))))
}

func (g *generator) environments() string {
	side := func(element, edge string, outwards func([]string)) string {
		items := pick(g, [][]string{
			{g.segmentItem()}, {g.segmentItem()}, {g.segmentItem()}, {g.segmentItem(), g.segmentItem()}, {},
			{repeat(0, 1, g.segmentItem()), g.segmentItem()}, {repeat(0, -1, inClass("Any")), g.segmentItem()},
			{repeat(0, -1, inClass("Consonant")), g.segmentItem()}, {repeat(1, 2, inClass("Consonant"))},
		})
		attrs := ""
		if len(items) == 0 || g.chance(0.1) {
			attrs = attr(edge, "true")
		}
		outwards(items)
		return wrap(element, tag("PhoneticTemplate", attrs, tag("PhoneticSequence", "", items...)))
	}
	one := func() string {
		left := side("LeftEnvironment", "initialBoundaryCondition", slices.Reverse)
		right := side("RightEnvironment", "finalBoundaryCondition", func([]string) {})
		return wrap("Environment", pick(g, []string{left, right, left, right, left + right}))
	}
	return g.maybeFor("environment", 0.3, wrap("RequiredEnvironments", one(), g.maybe(0.2, one()))) + g.maybeFor("environment", 0.1, wrap("ExcludedEnvironments", one()))
}

func (g *generator) coOccurrence(kind string, ids []string) (rules string) {
	for len(ids) > 1 && g.use("cooccurrence", 0.55) {
		chosen := g.sample(ids, pick(g, []int{2, 2, 2, 3}))
		rules += tag(kind+"CoOccurrenceRule", attr("type", pick(g, []string{"exclude", "exclude", "require"}))+
			attr("primary"+kind, chosen[0])+attr("other"+kind+"s", strings.Join(chosen[1:], " "))+
			attr("adjacency", pick(g, []string{"anywhere", "anywhere", "somewhereToLeft", "somewhereToRight", "adjacentToLeft", "adjacentToRight"})))
	}
	return rules
}
