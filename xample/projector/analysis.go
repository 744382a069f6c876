package projector

import (
	"fmt"
	"slices"
	"strings"
)

// Before HermitCrab builds a word, it strips the affixes from the outside in, gathering what they
// require of each feature, and gives up when an inner rule's output or a template's part of speech
// does not fit what it has gathered. That test never rejects a word that can be built, unless a rule
// overwrites the feature without asking for it. An analysisFilter then repeats the test.
type analysisFilter struct {
	path     string
	all      symbols
	gathered []symbols // every value that can have been gathered, starting with none
	register *register
}

const maxGathered = 40

// home is where a rule applies. Templates of one stratum and part of speech act alike.
type home struct {
	inTemplate bool
	stratum    int
	pos        symbols
}

func homesOf(rule *morpheme) (homes []home) {
	if slices.Contains(rule.stratum.rules, rule) {
		homes = append(homes, home{})
	}
	for _, t := range rule.templates {
		if h := (home{true, rule.stratum.depth, t.pos}); !slices.Contains(homes, h) {
			homes = append(homes, h)
		}
	}
	return homes
}

// withTemplates adds, for the part of speech, what the rule's templates require.
func withTemplates(rule *morpheme, path string, own symbols) (values []symbols) {
	if own != "" && rule.kind != realizationalRule {
		values = append(values, own)
	}
	for _, t := range rule.templates {
		if path == posPath && t.pos != "" {
			values = append(values, t.pos)
		}
	}
	return values
}

// gathers is what stripping a rule adds, and tests is what that is tested against.
func gathers(rule *morpheme, path string) []symbols {
	return withTemplates(rule, path, rule.required[path])
}
func tests(rule *morpheme, path string) []symbols {
	return withTemplates(rule, path, rule.output[path])
}

// clashes reports whether stripping outer can gather a value that inner's test rejects.
func clashes(inner, outer *morpheme, path string) bool {
	return slices.ContainsFunc(tests(inner, path), func(tested symbols) bool {
		return slices.ContainsFunc(gathers(outer, path), func(gathered symbols) bool { return !tested.unifies(gathered) })
	})
}

func (p *projection) planAnalysisFilters() {
	p.checkTradedLetters()
	for _, path := range p.features.used.paths() {
		culprit := p.overwriter(path)
		if culprit != nil {
			p.addAnalysisFilter(path, culprit)
		}
		p.checkSharedRules(path, culprit != nil)
		for _, s := range p.strata[1:] {
			p.checkMerging(s, path, culprit != nil)
		}
	}
}

// overwriter returns a rule across which a clash can reject a word that could be built.
func (p *projection) overwriter(path string) *morpheme {
	vaguePOS := slices.ContainsFunc(p.control.states, func(s controlState) bool { return len(s.pos.ids()) != 1 })
	for _, rule := range p.control.used {
		output, required := rule.output[path], rule.required[path]
		escapesTemplate := path == posPath && len(rule.templates) > 0 && (vaguePOS || output != "" && output != required)
		if !escapesTemplate && (output == "" || required != "") {
			continue
		}
		for _, inner := range p.control.used {
			if inner != rule && !p.control.before(inner, rule) {
				continue
			}
			if slices.ContainsFunc(p.control.used, func(outer *morpheme) bool {
				return p.control.before(rule, outer) && (inner != rule || escapesTemplate || p.control.before(rule, rule)) && clashes(inner, outer, path)
			}) {
				return rule
			}
		}
	}
	return nil
}

// The register holds the home of the last rule and, for each value gathered here and each gathered
// outside the current template, whether the rules so far pass.

func (p *projection) addAnalysisFilter(path string, culprit *morpheme) {
	f := &analysisFilter{path: path, all: p.features.used[path], gathered: []symbols{""}}
	for at := 0; at < len(f.gathered) && len(f.gathered) <= maxGathered; at++ {
		var next []symbols
		for _, rule := range p.control.used {
			for _, value := range gathers(rule, path) {
				common, _ := value.unify(f.gathered[at])
				next = append(next, f.gather(f.gathered[at], value), common)
			}
		}
		for _, other := range f.gathered[:at+1] {
			next = append(next, f.gather(f.gathered[at], other))
		}
		for _, value := range next {
			if !slices.Contains(f.gathered, value) {
				f.gathered = append(f.gathered, value)
			}
		}
	}
	if len(f.gathered) > maxGathered {
		p.refuse(culprit.element, "it overwrites %s without requiring it, and following HermitCrab's search then takes too many states", path)
	}
	for _, rule := range p.control.used {
		if rule.kind == realizationalRule && len(rule.templates) > 0 {
			p.refuse(culprit.element, "it overwrites %s without requiring it, in a grammar with realizational slots", path)
		}
	}
	f.register = p.machine.add(culprit.element, "search for "+path, f.encode(home{}, func(_, _ symbols) bool { return true }))
	p.filters = append(p.filters, f)
}

// gather is a union, which HermitCrab forgets once it has every symbol.
func (f *analysisFilter) gather(a, b symbols) symbols {
	if union := a.union(b); union != f.all {
		return union
	}
	return ""
}

type passes func(here, outside symbols) bool

func (f *analysisFilter) encode(h home, ok passes) string {
	table := make([]byte, 0, len(f.gathered)*len(f.gathered))
	for _, here := range f.gathered {
		for _, outside := range f.gathered {
			table = append(table, yesNo(ok(here, outside))[0])
		}
	}
	return fmt.Sprintf("%s %t %d %q", table, h.inTemplate, h.stratum, h.pos)
}

func (f *analysisFilter) decode(value string) (h home, ok passes) {
	table, rest, _ := strings.Cut(value, " ")
	fmt.Sscanf(rest, "%t %d %q", &h.inTemplate, &h.stratum, &h.pos)
	return h, func(here, outside symbols) bool {
		return table[slices.Index(f.gathered, here)*len(f.gathered)+slices.Index(f.gathered, outside)] == 'y'
	}
}

func (f *analysisFilter) templatePOS(h home) symbols {
	if f.path == posPath {
		return h.pos
	}
	return ""
}

// move leaves one home and enters another.
func (f *analysisFilter) move(from, to home, inner passes) passes {
	if from == to {
		return inner
	}
	between := func(here symbols) bool { return here.unifies(f.templatePOS(from)) && inner(here, here) }
	if !to.inTemplate {
		return func(here, _ symbols) bool { return between(here) }
	}
	return func(here, outside symbols) bool {
		restored, _ := outside.unify(f.templatePOS(to))
		return between(f.gather(here, restored))
	}
}

func (f *analysisFilter) pass(rule *morpheme) action {
	h, output, required := homesOf(rule)[0], rule.output[f.path], rule.required[f.path]
	forgets := len(rule.required)+len(rule.output) == 0
	if rule.kind == realizationalRule {
		required, forgets = "", false
	}
	return f.register.update(fmt.Sprint(h, output, "/", required, forgets), func(value string) (string, bool) {
		last, inner := f.decode(value)
		inner = f.move(last, h, inner)
		return f.encode(h, func(here, outside symbols) bool {
			if forgets {
				return inner("", outside)
			}
			return here.unifies(output) && inner(f.gather(here, required), outside)
		}), true
	})
}

func (f *analysisFilter) finish() action {
	return f.register.update("end", func(value string) (string, bool) {
		_, inner := f.decode(value)
		return value, inner("", "")
	})
}
