package xample

import (
	"slices"
	"strconv"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/shim/batch"
	"morphshim/xample/projector/alphabet"
	"morphshim/xample/projector/output"
)

// entry is what a morph of XAmple's output stands for.
type entry struct {
	kind      kind
	morphname string  // the same on both halves of a circumfix
	morphs    []morph // what the signature lists for it
	hasTwin   bool    // another entry looks the same in the output, so two such morphs need not be a repeat
	form      *string // underlying, with its boundaries
	shape     *string
	early     bool // its morph is listed before its left neighbour's
}

// morph is an allomorph, which an analysis lists once however often it occurs.
type morph struct {
	key, id string
	before  string // for a morph with no place of its own: the key of the morph before which it is listed
}

// mapper turns XAmple's analyses into the contract's, for one process.
type mapper struct {
	*grammar
	pieces map[string]*piece // by a segment's key

	// The memory of these serves each word again.
	reader recordReader
	key    []byte
	parts  []*piece
	listed []*morph
	ids    []string
	shapes []string
	found  []batch.Analysis
}

// mostPieces bounds memory on a large dictionary. The affixes and the common roots are soon back.
const mostPieces = 12_000

// piece is what a segment adds to an analysis.
type piece struct {
	entry     // a copy, as following a pointer for each morph is felt on a long list
	letters   string
	form      string
	shape     string
	spelled   bool // the character table can write it
	continues bool // it is the rest of a morph that an infix has split
}

func (m *mapper) piece(raw *segment) (*piece, error) {
	m.key = raw.appendKey(m.key[:0])
	if p := m.pieces[string(m.key)]; p != nil {
		return p, nil
	}
	s, err := raw.decoded(m.charset)
	if err != nil {
		return nil, err
	}
	e, err := m.lexicon.entryOf(s)
	if err != nil {
		return nil, err
	}
	p := &piece{entry: *e, letters: s.letters, form: m.formOf(e, s.letters)}
	p.shape, p.spelled = m.render(p.form)
	if e.shape != nil {
		p.shape, p.spelled = *e.shape, true
	}
	if len(m.pieces) == mostPieces {
		clear(m.pieces)
	}
	m.pieces[string(m.key)] = p
	return p, nil
}

func (m *mapper) render(form string) (string, bool) {
	if m.table == nil {
		return form, true
	}
	return m.table.Render(form)
}

// formOf takes the underlying form where that is just the letters with boundaries. In many dictionaries
// it is a citation form, which is not the shape.
func (m *mapper) formOf(e *entry, letters string) string {
	switch {
	case m.alphabet != nil && e.form != nil:
		if spelled, _, _, ok := m.alphabet.Spell(*e.form); e.shape != nil || ok && spelled == letters {
			return *e.form
		}
		fallthrough
	case m.alphabet != nil:
		return m.alphabet.Unspell(letters)
	case e.form != nil && textfile.NFD(m.withoutBoundaries(*e.form)) == textfile.NFD(m.withoutBoundaries(letters)):
		return *e.form
	}
	return letters
}

var usualBoundaries = strings.NewReplacer("+", "", "^0", "", "∅", "")

func (m *mapper) withoutBoundaries(form string) string {
	if m.table == nil {
		return usualBoundaries.Replace(form)
	}
	characters, ok := m.table.Segment(form)
	if !ok {
		return form
	}
	var letters strings.Builder
	for _, c := range characters {
		if !c.IsBoundary {
			letters.WriteString(c.Spellings[0])
		}
	}
	return letters.String()
}

// analyses are good until the next call.
func (m *mapper) analyses(t token, r record) ([]batch.Analysis, error) {
	count, err := m.reader.start(r)
	if err != nil {
		return nil, err
	}
	m.found, m.ids, m.shapes = m.found[:0], m.ids[:0], m.shapes[:0]
	for number := range count {
		segments, err := m.reader.analysis(number)
		if err != nil {
			return nil, err
		}
		m.parts = m.parts[:0]
		for i := range segments {
			p, err := m.piece(&segments[i])
			if err != nil {
				return nil, err
			}
			m.parts = append(m.parts, p)
		}
		if len(t.boundaries) == 0 || m.hasBoundaries(m.parts, t.boundaries) {
			m.found = append(m.found, m.analysisOf(m.inSurfaceOrder(t.text, m.parts)))
		}
	}
	return m.found, nil
}

// hasBoundaries reports whether an analysis is of this very word: a word may spell out boundaries, but
// only those that its morphs have.
func (m *mapper) hasBoundaries(pieces []*piece, wanted []alphabet.Boundary) bool {
	before := 0
	for _, p := range pieces {
		for text := range strings.SplitSeq(p.form, output.Separator) {
			_, boundaries, segments, _ := m.alphabet.Spell(text)
			for _, b := range boundaries {
				if len(wanted) > 0 && wanted[0] == (alphabet.Boundary{After: before + b.After, Character: b.Character}) {
					wanted = wanted[1:]
				}
			}
			before += segments
		}
	}
	return len(wanted) == 0
}

func (m *mapper) analysisOf(pieces []*piece) batch.Analysis {
	shape, spelled := m.key[:0], true
	m.listed = m.listed[:0]
	for i, p := range pieces {
		shape = append(shape, p.shape...)
		spelled = spelled && p.spelled
		if p.continues || slices.ContainsFunc(pieces[:i], p.endsCircumfix) {
			continue
		}
		for j := range p.morphs {
			m.listed = append(m.listed, &p.morphs[j])
		}
		last := len(m.listed) - 1
		if p.hasTwin {
			twin := *m.listed[last]
			twin.key += strconv.Itoa(i)
			m.listed[last] = &twin
		}
		if p.early && last > 0 {
			m.listed[last-1], m.listed[last] = m.listed[last], m.listed[last-1]
		}
	}
	first := len(m.ids)
	m.key, m.ids = shape, appendInOrder(m.ids, m.listed)
	analysis := batch.Analysis{Morphs: m.ids[first:]}
	if spelled { // otherwise the morphs cut a segment, and the shape is the word's own
		m.shapes = append(m.shapes, string(shape))
		analysis.Shape = &m.shapes[len(m.shapes)-1]
	}
	return analysis
}

// appendInOrder lists each morph once, at its first place.
func appendInOrder(ids []string, morphs []*morph) []string {
	if !slices.ContainsFunc(morphs, func(m *morph) bool { return m.before != "" }) { // as is usual
		for i, m := range morphs {
			if !slices.ContainsFunc(morphs[:i], m.isSame) {
				ids = append(ids, m.id)
			}
		}
		return ids
	}
	return append(ids, idsWithGuests(morphs)...)
}

// idsWithGuests puts a morph that has no place of its own before the one that it names.
func idsWithGuests(morphs []*morph) (ids []string) {
	var done []*morph
	var list func(m *morph)
	list = func(m *morph) {
		if slices.ContainsFunc(done, m.isSame) {
			return
		}
		done = append(done, m)
		for i, other := range morphs {
			if other.before != "" && other.before == m.key && !slices.ContainsFunc(morphs[:i], other.isSame) {
				list(other)
			}
		}
		ids = append(ids, m.id)
	}
	for _, m := range morphs {
		if m.before == "" {
			list(m)
		}
	}
	for _, m := range morphs { // in an edited folder, one may name a morph that the word lacks
		list(m)
	}
	return ids
}

func (m *morph) isSame(other *morph) bool { return m.key == other.key && m.id == other.id }

// endsCircumfix reports whether p and an earlier piece are the halves of a circumfix: affixes with one
// morphname that are not both prefixes or both suffixes.
func (p *piece) endsCircumfix(earlier *piece) bool {
	if p.morphname == "" || p.morphname != earlier.morphname || p.kind == root || earlier.kind == root {
		return false
	}
	return p.kind != earlier.kind || p.kind == infix
}
