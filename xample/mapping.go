package xample

import (
	"slices"
	"strconv"
	"strings"

	"morphshim/internal/batch"
	"morphshim/internal/textfile"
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
	pieces map[segment]*piece
}

// piece is what a segment adds to an analysis.
type piece struct {
	*entry
	letters   string
	form      string
	shape     string
	spelled   bool // the character table can write it
	continues bool // it is the rest of a morph that an infix has split
}

func (m *mapper) piece(s segment) (*piece, error) {
	if m.pieces[s] != nil {
		return m.pieces[s], nil
	}
	e, err := m.lexicon.entryOf(s)
	if err != nil {
		return nil, err
	}
	p := &piece{entry: e, letters: s.letters, form: m.formOf(e, s.letters)}
	p.shape, p.spelled = m.render(p.form)
	if e.shape != nil {
		p.shape, p.spelled = *e.shape, true
	}
	m.pieces[s] = p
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

func (m *mapper) analyses(t token, r record) ([]batch.Analysis, error) {
	found, err := r.analyses(m.charset)
	if err != nil {
		return nil, err
	}
	analyses := make([]batch.Analysis, 0, len(found))
	for _, segments := range found {
		pieces := make([]*piece, len(segments))
		for i, s := range segments {
			if pieces[i], err = m.piece(s); err != nil {
				return nil, err
			}
		}
		if len(t.boundaries) == 0 || m.hasBoundaries(pieces, t.boundaries) {
			analyses = append(analyses, analysisOf(m.inSurfaceOrder(t.text, pieces)))
		}
	}
	return analyses, nil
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

func analysisOf(pieces []*piece) batch.Analysis {
	var shape strings.Builder
	listed, spelled := make([]morph, 0, len(pieces)), true
	for i, p := range pieces {
		shape.WriteString(p.shape)
		spelled = spelled && p.spelled
		if p.continues || slices.ContainsFunc(pieces[:i], p.endsCircumfix) {
			continue
		}
		listed = append(listed, p.morphs...)
		last := len(listed) - 1
		if p.hasTwin {
			listed[last].key += strconv.Itoa(i)
		}
		if p.early && last > 0 {
			listed[last-1], listed[last] = listed[last], listed[last-1]
		}
	}
	analysis := batch.Analysis{Morphs: idsInOrder(listed)}
	if spelled { // otherwise the morphs cut a segment, and the shape is the word's own
		analysis.Shape = new(shape.String())
	}
	return analysis
}

// idsInOrder lists each morph once, at its first place.
func idsInOrder(morphs []morph) []string {
	ids, done := make([]string, 0, len(morphs)), make([]morph, 0, len(morphs))
	var list func(m morph)
	list = func(m morph) {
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

func (m morph) isSame(other morph) bool { return m.key == other.key && m.id == other.id }

// endsCircumfix reports whether p and an earlier piece are the halves of a circumfix: affixes with one
// morphname that are not both prefixes or both suffixes.
func (p *piece) endsCircumfix(earlier *piece) bool {
	if p.morphname == "" || p.morphname != earlier.morphname || p.kind == root || earlier.kind == root {
		return false
	}
	return p.kind != earlier.kind || p.kind == infix
}
