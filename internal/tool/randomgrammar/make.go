// Package randomgrammar makes small HermitCrab grammars from seeds, each with settings and words.
//
// A grammar with every construct is slow, and hardly a word parses in it. So each has a few topics, with some of the
// constructs that interact with them, and uses those densely. Nothing here knows what a word's answer is.
package randomgrammar

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/generate"
)

// Options say which grammars may be made.
type Options struct {
	Without    []Construct
	FieldWorks bool // only what FieldWorks can export
}

// Sample is a grammar with its settings and words.
type Sample struct {
	Document *hcxml.Document
	Settings contract.Settings
	Words    []string // the shortest first

	generator *generate.Generator
}

// Possible lists the constructs that the options leave.
func (o Options) Possible() (constructs []Construct) {
	without := slices.Clone(o.Without)
	if slices.Contains(without, Phonology) {
		without = append(without, phonological...)
	}
	if o.FieldWorks {
		without = append(without, notInFieldWorks...)
	}
	for _, d := range descriptions {
		isLeftOut := func(c Construct) bool { return slices.Contains(without, c) }
		if !isLeftOut(d.Construct) && !slices.ContainsFunc(d.needs, isLeftOut) {
			constructs = append(constructs, d.Construct)
		}
	}
	return constructs
}

// Make returns the same sample for the same seed and options.
func Make(seed uint64, options Options) (*Sample, error) {
	sample, err := makeGrammar(seed, options)
	if err == nil {
		sample.Words = sample.generator.Assorted()
	}
	return sample, err
}

// makeGrammar leaves the words out, which take most of the time.
func makeGrammar(seed uint64, options Options) (*Sample, error) {
	random, possible := rand.New(rand.NewPCG(seed, 0)), options.Possible()
	isImpossible := func(c Construct) bool { return !slices.Contains(possible, c) }
	for {
		m := &maker{Rand: random, isForFieldWorks: options.FieldWorks, uses: map[Construct]bool{}, counts: map[string]int{}}
		m.chooseConstructs(possible)
		sample, err := m.sample()
		// One construct can bring another with it, as a truncation that also inserts is an infix too.
		if err != nil || !slices.ContainsFunc(In(sample.Document.Model(), sample.Settings), isImpossible) {
			return sample, err
		}
	}
}

// maker holds one grammar while it is made.
type maker struct {
	*rand.Rand
	isForFieldWorks bool
	uses            map[Construct]bool
	counts          map[string]int // of the ids made, by their prefix

	language           *hcxml.Language
	vowels, consonants []letter
	table              *alphabet // of the stratum that is being made
	features           []string  // the head and foot features that this grammar's conditions are about
}

func (m *maker) chooseConstructs(possible []Construct) {
	var topics []Construct
	known := map[Construct]description{}
	for _, d := range descriptions {
		if slices.Contains(possible, d.Construct) {
			topics, known[d.Construct] = append(topics, slices.Repeat(list{d.Construct}, d.weight)...), d
		}
	}
	var add func(c Construct)
	add = func(c Construct) {
		if d, isPossible := known[c]; isPossible {
			m.uses[c] = true
			for _, needed := range d.needs {
				add(needed)
			}
		}
	}
	for count := 1 + m.IntN(3); count > 0 && len(topics) > 0; count-- {
		topic := pick(m, topics...)
		add(topic)
		for _, partner := range known[topic].goesWith {
			if m.chance(0.4) {
				add(partner)
			}
		}
	}
	for _, common := range (list{Boundaries, SegmentFeatures, Categories, Templates, Allomorphs}) {
		if m.chance(0.2) {
			add(common)
		}
	}
	if m.uses[RuleConditions] {
		add(pick(m, RuleFeatures, Categories))
	}
}

func (m *maker) sample() (*Sample, error) {
	m.language = &hcxml.Language{Name: "Random"}
	m.declareLetters()
	m.declareFeatures()
	m.addStrata()
	m.addCoOccurrence()
	if m.isForFieldWorks {
		keepToFieldWorks(m.language)
	}
	model := &hcxml.Model{HasDoctype: true, Languages: []*hcxml.Language{m.language}}
	document, err := model.Document(contract.GrammarFile)
	if err != nil {
		return nil, err
	}
	grammar, err := document.Grammar()
	if err != nil {
		return nil, err
	}
	sample := &Sample{Document: document, Settings: m.settings(), generator: generate.New(grammar, m.Uint64())}
	if m.uses[Inactive] { // the generator keeps the grammar as it is now, so that some words have what is switched off
		model = document.Model()
		m.switchOff(model)
		sample.Document, err = model.Document(contract.GrammarFile)
	}
	return sample, err
}

// settings changes those that the grammar can feel.
func (m *maker) settings() contract.Settings {
	s := contract.DefaultSettings
	s.GuessRoots = m.uses[Guessing]
	if !m.uses[Settings] {
		return s
	}
	if m.use(Compounds, 0.9) {
		s.MaxRoots = pick(m, 1, 3, 3, 3)
	}
	if m.use(Deletion, 0.7) {
		s.DelReapps = 1
	}
	s.MakePartialsFinal = m.use(Partials, 0.3)
	s.MergeAnalyses = !m.chance(0.2) && s != contract.DefaultSettings
	return s
}

// switchOff makes a few elements inactive. hc cannot load a co-occurrence rule that names one, so those stay.
func (m *maker) switchOff(model *hcxml.Model) {
	parts, isNamed := model.Parts(), map[string]bool{}
	for _, p := range parts {
		if p.IsReference && strings.HasSuffix(p.Element.Tag, "CoOccurrenceRule") {
			isNamed[p.Value] = true
		}
	}
	for _, p := range parts {
		if p.Field == "" && isNamed[p.Element.ID] {
			isNamed[p.Parent.ID] = p.Parent.ID != ""
		}
	}
	switchable := regexp.MustCompile(`^(LexicalEntry|Allomorph|AffixTemplate|Slot|.*Rule|.*Subrule|.*Group)$`)
	candidates := slices.DeleteFunc(parts, func(p hcxml.Part) bool {
		return p.Field != "" || !switchable.MatchString(p.Element.Tag) || isNamed[p.Element.ID] || isNamed[p.Parent.ID]
	})
	for _, p := range some(m, candidates, 1+m.IntN(3)) {
		p.Element.IsInactive = true
	}
}

func (m *maker) chance(p float64) bool { return m.Float64() < p }

// use decides whether to put a construct here, if the grammar has it at all.
func (m *maker) use(c Construct, p float64) bool { return m.uses[c] && m.chance(p) }

func pick[T any](m *maker, from ...T) T { return from[m.IntN(len(from))] }

// some picks up to so many different items, and keeps their order.
func some[T any](m *maker, from []T, count int) (chosen []T) {
	for _, at := range slices.Sorted(slices.Values(m.Perm(len(from))[:min(count, len(from))])) {
		chosen = append(chosen, from[at])
	}
	return chosen
}

// newID is such as root1, root2 and so on.
func (m *maker) newID(prefix string) hcxml.Element {
	m.counts[prefix]++
	return hcxml.Element{ID: fmt.Sprint(prefix, m.counts[prefix])}
}
