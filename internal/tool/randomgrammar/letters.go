package randomgrammar

import (
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// letter is a segment, with its symbol for each of segmentFeatures, or a dash where it has none.
type letter struct {
	name, symbols string
	spellings     []string
}

var (
	segmentFeatures = []struct{ id, symbols string }{{"syllabic", "yn"}, {"back", "yn"}, {"high", "yn"}, {"voice", "yn"}, {"manner", "sfn"}}

	allVowels = []letter{{name: "a", symbols: "yyny-"}, {name: "i", symbols: "ynyy-"}, {name: "u", symbols: "yyyy-"}, {name: "e", symbols: "ynny-"}}
	// The first four are closed under voice and back.
	allConsonants = []letter{
		{name: "t", symbols: "nn-ns"}, {name: "k", symbols: "ny-ns"}, {name: "d", symbols: "nn-ys"}, {name: "g", symbols: "ny-ys"},
		{name: "s", symbols: "nn-nf"}, {name: "n", symbols: "nn-yn"},
	}

	// These have several characters, need normalising or two UTF-16 units, or mean something to some engine.
	oddVowels     = []string{"é", "o\u0308", "A", "aa", "𝜊", "ы"}
	oddConsonants = []string{"sh", "ng", "ts", "-", "'", "1", "K", "ŋ", "ш", "|", "%", `\`, "#", "_", "<", "한"}
)

// The ids of what every grammar declares.
const (
	anyClass       = "Any"
	vowelClass     = "Vowel"
	consonantClass = "Consonant"
	mixedClass     = "Mixed"

	plusBoundary = "plus"
	nullBoundary = "null"
	nullSpelling = "^0"
)

// alphabet is a character table. Its id also starts the ids of its characters.
type alphabet struct {
	id        string
	spellings map[string]string // by the letter's name
}

func (a *alphabet) idOf(name string) string { return a.id + "-" + name }

func (m *maker) letters() []letter { return slices.Concat(m.vowels, m.consonants) }

func (m *maker) declareLetters() {
	m.vowels = slices.Clone(allVowels[:2+m.IntN(3)])
	m.consonants = slices.Clone(allConsonants[:3+m.IntN(4)])
	for i, letters := range [][]letter{m.vowels, m.consonants} {
		odd := some(m, [][]string{oddVowels, oddConsonants}[i], len(letters))
		for j := range letters {
			switch letters[j].spellings = []string{letters[j].name}; {
			case m.use(OddLetters, 0.5):
				letters[j].spellings = odd[j : j+1]
			case m.use(OddLetters, 0.2):
				letters[j].spellings = []string{letters[j].name, odd[j]}
			}
		}
	}
	if m.uses[SegmentFeatures] {
		m.declareSegmentFeatures()
	}
	m.table = m.declareTable("main", m.letters())
	m.declareClasses()
}

func (m *maker) declareSegmentFeatures() {
	system := &hcxml.FeatureSystem{}
	for _, f := range segmentFeatures {
		var symbols []string
		for _, symbol := range f.symbols {
			symbols = append(symbols, fmt.Sprintf("%s-%c", f.id, symbol))
		}
		system.Features = append(system.Features, m.symbolic(f.id, symbols...))
	}
	m.language.FeatureSystems = []*hcxml.FeatureSystem{system}
	if m.chance(0.1) { // two letters for one sound
		m.consonants[len(m.consonants)-1].symbols = m.consonants[0].symbols
	}
}

func segmentValue(feature string, symbol byte) *hcxml.FeatureValue {
	return &hcxml.FeatureValue{Feature: feature, Symbols: []string{fmt.Sprintf("%s-%c", feature, symbol)}}
}

func (m *maker) declareTable(id string, letters []letter) *alphabet {
	a := &alphabet{id: id, spellings: map[string]string{}}
	table := &hcxml.TableDefinition{Element: hcxml.Element{ID: id}, Name: id}
	for _, l := range letters {
		a.spellings[l.name] = l.spellings[0]
		segment := &hcxml.CharacterDefinition{Element: hcxml.Element{ID: a.idOf(l.name)}, Spellings: l.spellings}
		for i, f := range segmentFeatures {
			if m.uses[SegmentFeatures] && l.symbols[i] != '-' {
				segment.Values = append(segment.Values, segmentValue(f.id, l.symbols[i]))
			}
		}
		table.Segments = append(table.Segments, segment)
	}
	if m.uses[Boundaries] {
		table.Boundaries = []*hcxml.CharacterDefinition{
			{Element: hcxml.Element{ID: a.idOf(plusBoundary)}, Spellings: []string{"+"}},
			{Element: hcxml.Element{ID: a.idOf(nullBoundary)}, Spellings: []string{nullSpelling, "∅"}},
		}
	}
	m.language.Tables = append(m.language.Tables, table)
	return a
}

// declareLowerTable spells one letter otherwise, if features tell which letter that is.
func (m *maker) declareLowerTable() *alphabet {
	letters := m.letters()
	if m.uses[SegmentFeatures] {
		letters[m.IntN(len(letters))].spellings = []string{"q"}
	}
	return m.declareTable("lower", letters)
}

// declareClasses declares a class for each letter, with the letter's name, and one such as "back-y" for each symbol.
func (m *maker) declareClasses() {
	byFeatures := func(id string, values ...*hcxml.FeatureValue) {
		m.language.Classes = append(m.language.Classes, &hcxml.NaturalClass{Element: hcxml.Element{Tag: hcxml.FeatureClass, ID: id}, Name: id, Values: values})
	}
	byMembers := func(id string, letters ...letter) {
		class := &hcxml.NaturalClass{Element: hcxml.Element{Tag: hcxml.SegmentClass, ID: id}, Name: id}
		for _, l := range letters {
			class.Members = append(class.Members, m.segment(l))
		}
		m.language.Classes = append(m.language.Classes, class)
	}
	byFeatures(anyClass)
	if m.use(SegmentFeatures, 0.8) {
		byFeatures(vowelClass, segmentValue("syllabic", 'y'))
		byFeatures(consonantClass, segmentValue("syllabic", 'n'))
	} else {
		byMembers(vowelClass, m.vowels...)
		byMembers(consonantClass, m.consonants...)
	}
	byMembers(mixedClass, m.vowels[0], m.consonants[0], m.consonants[1])
	for _, l := range m.letters() {
		byMembers(l.name, l)
	}
	for _, f := range segmentFeatures[1:] {
		for _, symbol := range []byte(f.symbols) {
			if m.uses[SegmentFeatures] {
				byFeatures(fmt.Sprintf("has-%s-%c", f.id, symbol), segmentValue(f.id, symbol))
			}
		}
	}
}

// letterOf picks a letter for C or V.
func (m *maker) letterOf(kind byte) letter {
	if kind == 'V' {
		return pick(m, m.vowels...)
	}
	return pick(m, m.consonants...)
}

// spell fills one of some skeletons of C and V.
func (m *maker) spell(skeletons ...string) string {
	var text strings.Builder
	for _, kind := range []byte(pick(m, skeletons...)) {
		text.WriteString(m.table.spellings[m.letterOf(kind).name])
	}
	return text.String()
}

// changeOf picks a class that can change a C or a V: one feature, or a whole letter.
func (m *maker) changeOf(kind byte) *hcxml.Item {
	if !m.use(SegmentFeatures, 0.7) {
		return inClass(m.letterOf(kind).name)
	}
	if kind == 'V' {
		return inClass(pick(m, "has-back-y", "has-back-n", "has-high-y", "has-high-n"))
	}
	return inClass(pick(m, "has-voice-y", "has-voice-n", "has-back-y", "has-back-n", "has-manner-s"))
}
