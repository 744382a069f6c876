package xample

import (
	"fmt"
	"html"
	"math/rand/v2"
	"slices"
	"strings"

	hc "morphshim/internal/hctest"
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
	"ruleFeatures stemNames bound partial rootPattern strata repeat family realizational phonologicalFeatures " +
	"mutation truncation reduplication infixes changedCircumfix")

func newGenerator(seed uint64) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), uses: map[string]bool{}}
	for _, construct := range constructs {
		g.uses[construct] = g.chance(0.3)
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

func (g *generator) grammar() string {
	strata := 1
	if g.uses["strata"] {
		strata = 2 + g.IntN(2)
	}
	var body string
	for depth := range strata {
		body += g.stratum(depth)
	}
	return "<!DOCTYPE HermitCrabInput SYSTEM \"HermitCrabInput.dtd\">\n" + hc.Wrap("HermitCrabInput", hc.Wrap("Language", hc.Name,
		hc.PartsOfSpeech,
		g.phonologicalFeatures(),
		hc.Wrap("HeadFeatures", hc.Symbolic("num", "sg", "pl"), hc.Symbolic("per", "p1", "p2", "p3"), hc.Symbolic("tense", "past", "future"), hc.Tag("ComplexFeature", ` id="agr"`, hc.Name)),
		hc.Wrap("FootFeatures", hc.Symbolic("wh", "whYes", "whNo")),
		g.ruleFeatureSystem(), g.stemNames(), g.characterTable(), g.classes(),
		hc.Wrap("Families", hc.Tag("Family", ` id="family"`, "f")),
		hc.Wrap("Strata", body),
		hc.Wrap("MorphemeCoOccurrenceRules", g.coOccurrence("Morpheme", g.morphemes)),
		hc.Wrap("AllomorphCoOccurrenceRules", g.coOccurrence("Allomorph", g.allomorphs))))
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
	return hc.Wrap("PhonologicalFeatureSystem", hc.Symbolic("syllabic", "vowel", "consonant"), hc.Symbolic("quality", qualities...))
}

func (g *generator) characterTable() string {
	var segments, boundaries string
	for i, letter := range g.letters() {
		spellings, features := hc.Tag("Representation", "", html.EscapeString(letter)), ""
		if i == 0 && g.chance(0.15) {
			spellings += hc.Tag("Representation", "", "ä")
		}
		if g.uses["phonologicalFeatures"] {
			quality := i
			if i == len(g.letters())-1 && g.chance(0.3) { // two letters for one sound
				quality--
			}
			features = hc.Value("syllabic", map[bool]string{true: "vowel", false: "consonant"}[i < len(g.vowels)]) + hc.Value("quality", fmt.Sprint("q", quality))
		}
		segments += hc.Tag("SegmentDefinition", hc.Attr("id", fmt.Sprint("c", i)), hc.Wrap("Representations", spellings), features)
	}
	if g.boundaries {
		boundaries = hc.Tag("BoundaryDefinition", ` id="plus"`, hc.Wrap("Representations", "<Representation>+</Representation>")) +
			hc.Tag("BoundaryDefinition", ` id="null"`, hc.Wrap("Representations", "<Representation>^0</Representation><Representation>∅</Representation>"))
	}
	return hc.Tag("CharacterDefinitionTable", ` id="table"`, hc.Name, hc.Wrap("SegmentDefinitions", segments), hc.Wrap("BoundaryDefinitions", boundaries))
}

func (g *generator) classes() string {
	class := func(id string, from, to int) string {
		var members string
		for i := from; i < to; i++ {
			members += hc.Tag("Segment", hc.Attr("segment", fmt.Sprint("c", i)))
		}
		return hc.Tag("SegmentNaturalClass", hc.Attr("id", id), hc.Tag("Name", "", id), members)
	}
	vowels := class("Vowel", 0, len(g.vowels))
	if g.uses["phonologicalFeatures"] {
		vowels = hc.Tag("FeatureNaturalClass", ` id="Vowel"`, "<Name>Vowel</Name>", hc.Value("syllabic", "vowel"))
	}
	var singles string
	for i := range g.letters() {
		singles += class(fmt.Sprint("Only", i), i, i+1)
	}
	return hc.Wrap("NaturalClasses", hc.Tag("FeatureNaturalClass", ` id="Any"`, hc.Name), vowels, singles,
		class("Consonant", len(g.vowels), len(g.letters())), class("Mixed", 1, len(g.vowels)+2))
}

func (g *generator) ruleFeatureSystem() string {
	var features string
	for _, id := range []string{"m1", "m2", "m3"} {
		features += hc.Tag("MorphologicalPhonologicalRuleFeature", hc.Attr("id", id), id)
	}
	group := hc.Tag("MorphologicalPhonologicalRuleFeatureGroup",
		` features="m1 m2"`+hc.Attr("matchType", pick(g, []string{"any", "all"}))+hc.Attr("outputType", pick(g, []string{"overwrite", "append"})), hc.Name)
	return hc.Wrap("MorphologicalPhonologicalRuleFeatures", features, g.maybe(0.6, group))
}

func (g *generator) ruleFeatures(attribute string, p float64) string {
	return g.maybeFor("ruleFeatures", p, hc.Attr(attribute, g.some("m1", "m2", "m3")))
}

func (g *generator) stemNames() string {
	var names string
	for _, id := range []string{"stem1", "stem2"} {
		regions := hc.Tag("Region", "", hc.Wrap("AssignedHeadFeatures", g.headValues())) + g.maybe(0.3, hc.Tag("Region", "", hc.Wrap("AssignedHeadFeatures", g.headValues())))
		names += hc.Tag("StemName", hc.Attr("id", id)+hc.Attr("partsOfSpeech", pick(g, []string{"N", "N V"})), hc.Name, hc.Wrap("Regions", regions))
	}
	return hc.Wrap("StemNames", names)
}

func (g *generator) headValues() string {
	number, person := hc.Value("num", pick(g, []string{"sg", "pl"})), hc.Value("per", g.some("p1", "p2", "p3"))
	if g.use("realizational", 0.15) {
		return hc.Value("tense", pick(g, []string{"past", "future"}))
	}
	return pick(g, []string{number, number, person, number + person, hc.Tag("FeatureValue", ` feature="agr"`, number)})
}

// features writes the head and foot elements of a kind, such as "Required".
func (g *generator) features(kind string, p float64) (head, foot string) {
	if !g.uses["features"] && !g.uses["stemNames"] {
		return "", ""
	}
	return g.maybe(p, hc.Wrap(kind+"HeadFeatures", g.headValues())), g.maybe(p/4, hc.Wrap(kind+"FootFeatures", hc.Value("wh", pick(g, []string{"whYes", "whNo"}))))
}

func (g *generator) pos() string { return pick(g, []string{"N", "N", "N", "N", "N", "V"}) }

func (g *generator) requiredPOS() string { return pick(g, []string{g.pos(), g.pos(), "N V", "N A"}) }

func (g *generator) morphemeID(id string) string {
	odd := []string{"*" + id, "A/" + id, "3 " + id, id + strings.Repeat("o", 75), "a|%<" + id, "é" + id, `"\` + id, "", "SAME"}
	if g.chance(0.25) {
		id = pick(g, odd)
	}
	return g.maybe(0.95, hc.Tag("MorphemeId", "", html.EscapeString(id)))
}

// spell fills a skeleton of C and V.
func (g *generator) spell(skeletons ...string) (letters []string) {
	for _, slot := range pick(g, skeletons) {
		letters = append(letters, pick(g, map[rune][]string{'C': g.consonants, 'V': g.vowels}[slot]))
	}
	return letters
}

func (g *generator) segmentItem() string {
	return pick(g, []string{hc.InClass("Vowel"), hc.InClass("Consonant"), hc.InClass("Mixed"), hc.InClass("Any"),
		hc.Tag("Segment", hc.Attr("segment", fmt.Sprint("c", g.IntN(len(g.letters()))))), hc.Tag("Segments", "", hc.Shape(strings.Join(g.spell("C", "V", "CV"), "")))})
}

// nulls is how FieldWorks lets a pattern pass over null affixes.
func (g *generator) nulls(first, second string) string {
	if !g.boundaries {
		return ""
	}
	return g.maybe(0.5, hc.Repeat(0, -1, hc.Tag("BoundaryMarker", hc.Attr("boundary", first))+hc.Tag("BoundaryMarker", hc.Attr("boundary", second))))
}

func (g *generator) environments() string {
	side := func(element, edge string, outwards func([]string)) string {
		items := pick(g, [][]string{
			{g.segmentItem()}, {g.segmentItem()}, {g.segmentItem()}, {g.segmentItem(), g.segmentItem()}, {},
			{hc.Repeat(0, 1, g.segmentItem()), g.segmentItem()}, {hc.Repeat(0, -1, hc.InClass("Any")), g.segmentItem()},
			{hc.Repeat(0, -1, hc.InClass("Consonant")), g.segmentItem()}, {hc.Repeat(1, 2, hc.InClass("Consonant"))},
		})
		attrs := ""
		if len(items) == 0 || g.chance(0.1) {
			attrs = hc.Attr(edge, "true")
		}
		outwards(items)
		return hc.Wrap(element, hc.Tag("PhoneticTemplate", attrs, hc.Tag("PhoneticSequence", "", items...)))
	}
	one := func() string {
		left := side("LeftEnvironment", "initialBoundaryCondition", slices.Reverse)
		right := side("RightEnvironment", "finalBoundaryCondition", func([]string) {})
		return hc.Wrap("Environment", pick(g, []string{left, right, left, right, left + right}))
	}
	return g.maybeFor("environment", 0.3, hc.Wrap("RequiredEnvironments", one(), g.maybe(0.2, one()))) + g.maybeFor("environment", 0.1, hc.Wrap("ExcludedEnvironments", one()))
}

func (g *generator) coOccurrence(kind string, ids []string) (rules string) {
	for len(ids) > 1 && g.use("cooccurrence", 0.55) {
		chosen := g.sample(ids, pick(g, []int{2, 2, 2, 3}))
		rules += hc.Tag(kind+"CoOccurrenceRule", hc.Attr("type", pick(g, []string{"exclude", "exclude", "require"}))+
			hc.Attr("primary"+kind, chosen[0])+hc.Attr("other"+kind+"s", strings.Join(chosen[1:], " "))+
			hc.Attr("adjacency", pick(g, []string{"anywhere", "anywhere", "somewhereToLeft", "somewhereToRight", "adjacentToLeft", "adjacentToRight"})))
	}
	return rules
}
