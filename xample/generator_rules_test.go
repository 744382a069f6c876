package xample

import (
	"maps"
	"slices"
	"strings"

	hc "morphshim/internal/hctest"
)

func (g *generator) stratum(depth int) string {
	s := &randomStratum{}
	g.clitics = depth > 0 && g.chance(0.5)
	g.strata = append(g.strata, s)
	var definitions, templates, entries string
	var listed []string
	infixes := 0
	rule := func(inSlot bool) randomRule {
		mayInfix := depth == 0 && infixes == 0 || g.uses["infixes"]
		r, xml, infixed := g.affixRule(inSlot, mayInfix)
		if definitions += xml; infixed {
			infixes++
		}
		return r
	}
	for range g.IntN(4 - min(depth, 1)) {
		s.rules = append(s.rules, rule(false))
	}
	for g.use("compound", 0.6) && len(s.rules) < 4 && depth == 0 {
		r, xml := g.compoundingRule(s)
		s.rules, definitions = slices.Insert(s.rules, g.IntN(len(s.rules)+1), r), definitions+xml
	}
	for _, r := range s.rules {
		listed = append(listed, r.id)
	}
	for range g.IntN(3 - min(depth, 1)) {
		var slots [][]randomRule
		var xml string
		for range 1 + g.IntN(3) {
			slot := []randomRule{rule(true)}
			if len(s.templates) > 0 && g.chance(0.07) {
				slot = pick(g, s.templates[0])
			} else if g.chance(0.4) {
				slot = append(slot, rule(true))
			}
			var ids []string
			for _, r := range slot {
				ids = append(ids, r.id)
			}
			slots, xml = append(slots, slot), xml+hc.Tag("Slot", hc.Attr("morphologicalRules", strings.Join(ids, " "))+g.maybe(0.85, ` optional="true"`), hc.Name)
		}
		s.templates = append(s.templates, slots)
		templates += hc.Tag("AffixTemplate", g.maybe(map[bool]float64{false: 0.8}[g.clitics], hc.Attr("requiredPartsOfSpeech", g.requiredPOS()))+g.maybe(0.2, ` final="false"`), hc.Name, xml) + "\n"
	}
	for range map[bool]int{true: 3 + g.IntN(3), false: g.IntN(2)}[depth == 0] {
		entries += g.entry(s)
	}
	attrs := ` characterDefinitionTable="table"` + g.maybe(0.6, ` morphologicalRuleOrder="unordered"`)
	if listed != nil {
		attrs += hc.Attr("morphologicalRules", strings.Join(listed, " "))
	}
	return hc.Tag("Stratum", attrs, hc.Name, hc.Wrap("MorphologicalRuleDefinitions", definitions), hc.Wrap("AffixTemplates", templates), hc.Wrap("LexicalEntries", entries))
}

func (g *generator) entry(s *randomStratum) string {
	id := g.newID("root")
	var allomorphs string
	count := pick(g, []int{1, 1, 2, 2, 3})
	for range count {
		letters := g.spell("CV", "CVC", "CVC", "VC", "CVCV", "CCV", "V", "C")
		if g.uses["family"] {
			letters = g.spell("CVCC", "CVV", "VCVC")
		}
		written := strings.Join(letters, "")
		s.roots = append(s.roots, strings.Join(letters, "\n"))
		if g.use("rootPattern", 0.15) {
			written += pick(g, []string{"[Vowel]", "[Vowel]", "([Vowel])", "[Consonant]*"}[:2+2/(count*count)])
			s.roots[len(s.roots)-1] += "\n" + pick(g, g.vowels)
		}
		g.allomorphs = append(g.allomorphs, g.newID("allo"))
		allomorphs += hc.Tag("Allomorph", hc.Attr("id", g.allomorphs[len(g.allomorphs)-1])+g.maybeFor("bound", 0.3, ` isBound="true"`)+
			g.maybeFor("stemNames", 0.3, hc.Attr("stemName", pick(g, []string{"stem1", "stem2"}))), hc.Shape(written), g.environments())
	}
	g.morphemes = append(g.morphemes, id)
	head, foot := g.features("Assigned", 0.3)
	return hc.Tag("LexicalEntry", hc.Attr("id", id)+g.maybe(0.95, hc.Attr("partOfSpeech", g.pos()))+g.ruleFeatures("ruleFeatures", 0.6)+
		g.maybeFor("partial", 0.25, ` partial="true"`)+g.maybeFor("family", 0.4, ` family="family"`),
		hc.Wrap("Allomorphs", allomorphs), head, foot, g.morphemeID(id)) + "\n"
}

// input is an input part, and the action that copies it.
func (g *generator) input(items ...string) (sequence, copying string) {
	id := g.newID("part")
	return hc.Tag("PhoneticSequence", hc.Attr("id", id), items...), hc.Tag("CopyFromInput", hc.Attr("index", id))
}

func (g *generator) stemPattern() (sequence, copying string) {
	some, rest := hc.Repeat(1, -1, hc.InClass("Any")), hc.Repeat(0, -1, hc.InClass("Any"))
	items := some
	if g.use("pattern", 0.35) {
		items = pick(g, []string{g.segmentItem() + rest, rest + g.segmentItem(), rest + g.segmentItem() + g.segmentItem(), hc.Repeat(2, 4, hc.InClass("Any")),
			rest + g.segmentItem() + hc.Repeat(0, -1, hc.InClass("Consonant"))})
	}
	return g.input(g.nulls("null", "plus"), items, g.nulls("plus", "null"))
}

func insert(text string) string { return hc.Tag("InsertSegments", "", hc.Shape(text)) }

func (g *generator) affixRule(inSlot, mayInfix bool) (rule randomRule, xml string, infixed bool) {
	rule.id = g.newID("rule")
	kind := pick(g, []string{"prefix", "suffix", "suffix"})
	if mayInfix && g.use("infix", 0.4) {
		kind, infixed = "infix", true
	} else if g.use("circumfix", 0.25) {
		kind = "circumfix"
	}
	for _, construct := range slices.Sorted(maps.Keys(changes)) {
		if g.use(construct, 0.2) {
			kind = construct
		}
	}
	var subrules string
	for range pick(g, []int{1, 1, 1, 2, 2, 3}) {
		change, xml := g.subrule(pick(g, []string{kind, kind, kind, kind, kind, kind, kind, "suffix"}))
		rule.changes, subrules = append(rule.changes, change), subrules+xml
	}
	g.morphemes = append(g.morphemes, rule.id)
	requiredHead, requiredFoot := g.features("Required", 0.25)
	requiredPOS := g.maybe(0.7, hc.Attr("requiredPartsOfSpeech", g.requiredPOS()))
	if g.clitics {
		requiredHead, requiredFoot, requiredPOS = "", "", ""
	}
	if g.use("realizational", map[bool]float64{true: 0.3, false: 0.1}[inSlot]) {
		realizes := g.maybe(0.15, hc.Wrap("RealizationalFeatures", hc.Value("tense", pick(g, []string{"past", "future"}))))
		return rule, hc.Tag("RealizationalRule", hc.Attr("id", rule.id), hc.Name, hc.Wrap("MorphologicalSubrules", subrules), realizes, requiredHead, g.morphemeID(rule.id)), infixed
	}
	changesPOS := map[bool]float64{true: 0.05, false: 0.5}[inSlot]
	attrs := hc.Attr("id", rule.id) + requiredPOS + g.maybe(changesPOS, hc.Attr("outputPartOfSpeech", g.pos())) +
		g.maybeFor("partial", 0.3, ` partial="true"`) + g.maybeFor("stemNames", 0.1, ` requiredStemName="stem1"`) +
		g.maybeFor("features", 0.08, hc.Attr("outputObligatoryFeatures", g.some("num", "agr"))) + g.maybeFor("family", 0.2, ` blockable="false"`)
	if !infixed || g.uses["infixes"] {
		attrs += g.maybeFor("repeat", 0.35, hc.Attr("multipleApplication", pick(g, []string{"2", "2", "2", "0"})))
	}
	outputHead, outputFoot := g.features("Output", 0.4)
	return rule, hc.Tag("MorphologicalRule", attrs, hc.Name, hc.Wrap("MorphologicalSubrules", subrules),
		outputHead, outputFoot, requiredHead, requiredFoot, g.morphemeID(rule.id)) + "\n", infixed
}

func (g *generator) subrule(kind string) (change func([]string) []string, xml string) {
	first, second := g.spell("C", "V", "CV", "VC"), g.spell("C", "V", "CV")
	plus := ""
	if g.boundaries {
		plus = g.maybe(0.7, "+")
	}
	written := strings.Join(first, "")
	if kind != "infix" && g.use("null", 0.2) {
		first, written = nil, "^0"
	}
	input, stem := g.stemPattern()
	environments := g.environments()
	var output, outputAttrs string
	switch {
	case changes[kind] != nil:
		input, output, outputAttrs, change = g.change(kind)
	case kind != "infix" && g.use("zero", 0.12):
		output, environments, change = stem, "", func(word []string) []string { return word }
	case kind == "prefix":
		output, change = insert(written+plus)+stem, func(word []string) []string { return slices.Concat(first, word) }
	case kind == "suffix":
		output, change = stem+insert(plus+written), func(word []string) []string { return slices.Concat(word, first) }
	case kind == "circumfix":
		output = insert(written+plus) + stem + insert(plus+strings.Join(second, ""))
		change = func(word []string) []string { return slices.Concat(first, word, second) }
	default:
		var left, right string
		var place func(word []string) int
		input, left, right, place = g.infixPattern()
		output = left + insert(plus+written+plus) + right
		change = func(word []string) []string {
			return slices.Insert(slices.Clone(word), min(max(place(word), 0), len(word)), first...)
		}
	}
	g.allomorphs = append(g.allomorphs, g.newID("allo"))
	requiredHead, _ := g.features("Required", 0.15)
	return change, hc.Tag("MorphologicalSubrule", hc.Attr("id", g.allomorphs[len(g.allomorphs)-1]),
		hc.Tag("MorphologicalInput", g.ruleFeatures("requiredMPRFeatures", 0.25)+g.ruleFeatures("excludedMPRFeatures", 0.15), input),
		hc.Tag("MorphologicalOutput", outputAttrs+g.ruleFeatures("MPRFeatures", 0.25), output), requiredHead, environments) + "\n"
}

func (g *generator) infixPattern() (input, copyLeft, copyRight string, place func([]string) int) {
	some, rest := hc.Repeat(1, -1, hc.InClass("Any")), hc.Repeat(0, -1, hc.InClass("Any"))
	var left, right string
	switch g.IntN(5) {
	case 0:
		left, right, place = hc.InClass("Consonant"), pick(g, []string{some, rest}), func([]string) int { return 1 }
	case 1:
		left, right, place = hc.InClass("Consonant")+hc.InClass("Vowel"), pick(g, []string{some, rest}), func([]string) int { return 2 }
	case 2:
		left, right, place = some, hc.InClass("Consonant"), func(word []string) int { return len(word) - 1 }
	case 3:
		left, right, place = hc.InClass("Any"), hc.InClass("Vowel")+rest, func([]string) int { return 1 }
	default:
		left, right = hc.Repeat(g.IntN(2), -1, hc.InClass("Consonant")), hc.InClass("Vowel")+rest
		place = func(word []string) int {
			return slices.IndexFunc(word, func(letter string) bool { return slices.Contains(g.vowels, letter) })
		}
	}
	left, copyLeft = g.input(g.nulls("null", "plus"), left)
	right, copyRight = g.input(right, g.nulls("plus", "null"))
	return left + right, copyLeft, copyRight, place
}

func (g *generator) compoundingRule(s *randomStratum) (rule randomRule, xml string) {
	rule.id = g.newID("compound")
	var subrules string
	for range pick(g, []int{1, 1, 2}) {
		head, copyHead := g.stemPattern()
		nonHead, copyNonHead := g.stemPattern()
		var linker []string
		link := ""
		if g.chance(0.3) {
			linker = g.spell("V", "C")
			link = insert(linker[0])
		} else if g.boundaries {
			link = g.maybe(0.7, insert("+"))
		}
		headFirst := g.chance(0.5)
		rule.changes = append(rule.changes, func(word []string) []string {
			if other := strings.Split(pick(g, s.roots), "\n"); !headFirst {
				return slices.Concat(other, linker, word)
			} else {
				return slices.Concat(word, linker, other)
			}
		})
		subrules += hc.Wrap("CompoundingSubrule", hc.Tag("HeadMorphologicalInput", g.ruleFeatures("requiredMPRFeatures", 0.2), head), hc.Wrap("NonHeadMorphologicalInput", nonHead),
			hc.Tag("MorphologicalOutput", g.ruleFeatures("MPRFeatures", 0.2), map[bool]string{true: copyHead + link + copyNonHead, false: copyNonHead + link + copyHead}[headFirst]))
	}
	outputHead, _ := g.features("Output", 0.2)
	ofHead, _ := g.features("HeadRequired", 0.2)
	ofNonHead, _ := g.features("NonHeadRequired", 0.2)
	return rule, hc.Tag("CompoundingRule", hc.Attr("id", rule.id)+g.maybe(0.6, hc.Attr("headPartsOfSpeech", g.requiredPOS()))+g.maybe(0.5, hc.Attr("nonHeadPartsOfSpeech", g.requiredPOS()))+
		g.maybe(0.3, hc.Attr("outputPartOfSpeech", g.pos()))+g.maybe(0.3, ` multipleApplication="2"`)+g.ruleFeatures("headProdRestrictionsMprFeatures", 0.2)+
		g.ruleFeatures("nonHeadProdRestrictionsMprFeatures", 0.2)+g.ruleFeatures("outputProdRestrictionsMprFeatures", 0.2),
		hc.Name, hc.Wrap("CompoundingSubrules", subrules), outputHead, ofHead, ofNonHead) + "\n"
}

// words follows the strata loosely, heeding none of the conditions.
func (g *generator) words(count int) []string {
	var words []string
	for range 2 * count {
		depth := pick(g, []int{0, 0, 0, 0, g.IntN(len(g.strata))})
		if len(g.strata[depth].roots) == 0 {
			continue
		}
		word := strings.Split(pick(g, g.strata[depth].roots), "\n")
		for _, s := range g.strata[depth:] {
			derive := func(p float64) {
				for i := 0; i < 3 && len(s.rules) > 0 && g.chance(p); i++ {
					word = pick(g, pick(g, s.rules).changes)(word)
				}
			}
			if derive(0.35); len(s.templates) > 0 && g.chance(0.85) {
				for _, slot := range pick(g, s.templates) {
					if g.chance(0.45) {
						word = pick(g, pick(g, slot).changes)(word)
					}
				}
				derive(0.07)
			}
		}
		if g.chance(0.06) {
			word = slices.Insert(slices.Clone(word), g.IntN(len(word)+1), pick(g, []string{"+", "+", "+", "∅", "?", pick(g, g.letters())}))
		}
		if text := strings.Join(word, ""); len(word) <= 11 && len(words) < count && !slices.Contains(words, text) {
			words = append(words, text)
		}
	}
	return words
}
