package xample

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/entries"
	"morphshim/xample/projector/register"
	"morphshim/xample/projector/steps"
)

// lexiconParser parses with the projector's lexicon as the written files tell XAmple to. So what the passes mean can be
// tested without XAmple or a recording of it. It leaves out the tests that only prune, and the order of ids.
type lexiconParser struct {
	*entries.Lexicon
	maxRoots  int
	steps     []*steps.Step
	entriesOf map[*steps.Step]*steps.BySide[*entries.Entry]

	word  []*hcxml.Character
	found map[string]string // each analysis, by its entries
}

// stem is a stretch of the word, with its derivation.
type stem struct {
	from, to int
	entries  []*entries.Entry // from left to right
	steps    []*steps.Step
	classes  map[*register.Register]int
	toCopy   steps.BySide[[]*steps.Copy] // what must still be spelled on each side, outwards
}

func newLexiconParser(lexicon *entries.Lexicon, maxRoots int) *lexiconParser {
	p := &lexiconParser{Lexicon: lexicon, maxRoots: maxRoots, entriesOf: map[*steps.Step]*steps.BySide[*entries.Entry]{}}
	for i, e := range lexicon.Entries {
		if p.entriesOf[e.Step] == nil {
			p.steps, p.entriesOf[e.Step] = append(p.steps, e.Step), &steps.BySide[*entries.Entry]{}
		}
		p.entriesOf[e.Step][e.Side] = &lexicon.Entries[i]
	}
	return p
}

// parse returns the analyses in the form that unordered gives. It is false for a word that has more than segments.
func (p *lexiconParser) parse(word string) (analyses []string, ok bool) {
	p.word, ok = p.Alphabet.Table.Segment(word)
	if !ok || slices.ContainsFunc(p.word, func(c *hcxml.Character) bool { return c.IsBoundary }) {
		return nil, false
	}
	p.found = map[string]string{}
	spare := strconv.Itoa(min(p.maxRoots, p.MostRoots) - 1)
	classes := map[*register.Register]int{
		p.SpareRoots: slices.IndexFunc(p.SpareRoots.Classes, func(value int) bool { return p.SpareRoots.Label(value) == spare }),
	}
	for at := range len(p.word) + 1 {
		p.grow(stem{from: at, to: at, classes: classes})
	}
	return slices.Sorted(maps.Values(p.found)), true
}

// unordered writes an analysis with its ids sorted.
func unordered(ids []string, shape string) string {
	pieces := strings.Split(strings.Join(ids, "+"), "+")
	return strings.Join(slices.Sorted(slices.Values(pieces)), "+") + "|" + shape
}

func (p *lexiconParser) grow(s stem) {
	var nextCopy *steps.Copy
	if copies := slices.Concat(s.toCopy[:]...); len(copies) > 0 {
		nextCopy = copies[0]
	} else if s.steps != nil && s.from == 0 && s.to == len(p.word) {
		p.finish(s)
	}
	for _, step := range p.steps {
		if step.IsRoot() != (s.steps == nil) || step.Spells != nextCopy {
			continue
		}
		left, right := p.entriesOf[step][steps.Left], p.entriesOf[step][steps.Right]
		from, fitsLeft := p.spell(left, s.from)
		to, fitsRight := p.spell(right, s.to)
		if !fitsLeft || !fitsRight {
			continue
		}
		next := stem{from: from, to: to, steps: append(slices.Clip(s.steps), step), toCopy: s.toCopy}
		next.entries = slices.DeleteFunc(slices.Concat([]*entries.Entry{left}, s.entries, []*entries.Entry{right}), func(e *entries.Entry) bool { return e == nil })
		own := next.entries[slices.IndexFunc(next.entries, func(e *entries.Entry) bool { return e.Step == step })]
		if next.classes = run(own.Program, s.classes); next.classes != nil && p.passesTests(next, own) {
			next.noteCopies(own)
			p.grow(next)
		}
	}
}

// spell returns the far end of an entry that starts beside the stem.
func (p *lexiconParser) spell(e *entries.Entry, at int) (end int, fits bool) {
	if e == nil {
		return at, true
	}
	length := len(steps.FormOf(e.Pieces).Segments())
	from, to, end := at, at+length, at+length
	if e.Side == steps.Left {
		from, to, end = at-length, at, at-length
	}
	if from < 0 || to > len(p.word) {
		return 0, false
	}
	spelling := ""
	for _, c := range p.word[from:to] {
		spelling += p.Alphabet.Codes[c]
	}
	before := slices.Clone(p.word[:from])
	slices.Reverse(before)
	isThere := func(c entries.Context) bool { return startsWith(before, c.Left) && startsWith(p.word[to:], c.Right) }
	isNotThere := func(c entries.Context) bool { return !isThere(c) }
	holds := func(c entries.Clause) bool {
		return !slices.ContainsFunc(c.Present, isNotThere) && !slices.ContainsFunc(c.Absent, isThere)
	}
	return end, slices.Contains(e.Spellings, spelling) && slices.ContainsFunc(e.Where, holds)
}

func startsWith(segments []*hcxml.Character, terms []entries.Term) bool {
	switch {
	case len(terms) == 0:
		return true
	case len(segments) == 0:
		return terms[0].Class == nil
	case terms[0].Class != nil && terms[0].Class.Subsumes(segments[0]) && startsWith(segments[1:], terms[1:]):
		return true
	}
	return terms[0].AfterGap && startsWith(segments[1:], terms)
}

// run returns the registers after a program, or nil if it rejects the stem.
func run(p *register.Program, before map[*register.Register]int) map[*register.Register]int {
	if p.Impossible {
		return nil
	}
	classes := maps.Clone(before)
	for _, v := range p.Start {
		classes[v.Register] = v.Class
	}
	fails := func(r register.Reading) bool { return !slices.Contains(r.Classes, classes[r.Register]) }
	for _, table := range p.Tables {
		at := slices.IndexFunc(table, func(o register.Option) bool { return !slices.ContainsFunc(o.Reads, fails) })
		if at < 0 {
			return nil
		}
		for _, v := range table[at].Writes {
			classes[v.Register] = v.Class
		}
	}
	return classes
}

// passesTests applies the control file's limit on nulls, and its test for a rule that applies once.
func (p *lexiconParser) passesTests(s stem, added *entries.Entry) bool {
	nulls := 0
	for _, e := range s.entries {
		if e.Spellings[0] == "" {
			nulls++
		}
	}
	isSameRule := func(step *steps.Step) bool { return step.Rule() == added.Step.Rule() && step.Spells == nil }
	isRepeated := slices.ContainsFunc(s.steps[:len(s.steps)-1], isSameRule)
	return nulls <= p.MostNulls && !(added.AppliesOnce && isRepeated)
}

// noteCopies takes a spelled copy off its list, and after a marker lists what its change copies.
func (s *stem) noteCopies(added *entries.Entry) {
	if added.Step.Spells != nil {
		s.toCopy[added.Side] = s.toCopy[added.Side][1:]
	}
	for _, e := range s.entries {
		for _, source := range e.Step.CopySources {
			if source.Change != added.Step.Applies || source.Entry != e.Side || source.Copy == nil {
				continue
			}
			if source.To == steps.Left {
				s.toCopy[steps.Left] = slices.Concat([]*steps.Copy{source.Copy}, s.toCopy[steps.Left])
			} else {
				s.toCopy[steps.Right] = slices.Concat(s.toCopy[steps.Right], []*steps.Copy{source.Copy})
			}
		}
	}
}

func (p *lexiconParser) finish(s stem) {
	root := s.steps[0].Allomorph
	isAlone := !slices.ContainsFunc(s.steps[1:], func(step *steps.Step) bool { return step.NonHead != root })
	isBroken := func(step *steps.Step) bool {
		return slices.Contains(step.Promises, steps.Promise{Fact: steps.NotAlone, Holds: isAlone})
	}
	if run(p.Final, s.classes) == nil || slices.ContainsFunc(s.steps, isBroken) {
		return
	}
	var ids []string
	key, shape, isListed := "", "", map[string]bool{}
	for _, e := range s.entries {
		key, shape = key+fmt.Sprintf("%p ", e), shape+e.Shape
		for _, piece := range e.Pieces {
			if a := piece.Allomorph; a != nil && !isListed[a.ID] {
				isListed[a.ID], ids = true, append(ids, a.Owner.MorphemeID)
			}
		}
	}
	p.found[key] = unordered(ids, shape)
}
