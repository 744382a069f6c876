package xample

import (
	"slices"
	"strconv"
	"strings"

	"morphshim/internal/exit"
	"morphshim/internal/textfile"
	"morphshim/shims"
	"morphshim/xample/projector"
)

// request is a word as XAmple gets it.
type request struct {
	token      string
	boundaries []projector.Boundary // written in the word, but not in a projected dictionary
}

// spell gives a word that no entry could match the filler as its token.
func (g *grammar) spell(word string) request {
	var r request
	if g.alphabet == nil {
		r.token = g.normalize(word)
	} else if token, boundaries, _, ok := g.alphabet.Spell(word); ok {
		r = request{token, boundaries}
	}
	if !isToken(r.token) {
		return request{token: filler}
	}
	return r
}

// mapper turns XAmple's analyses into the contract's, for one process.
type mapper struct {
	*grammar
	pieces map[segment]*piece
}

// piece is what a segment adds to an analysis.
type piece struct {
	*entry
	letters string
	morphs  []morph
	form    string
	shape   string
	spelled bool // the character table can write it
}

func (m *mapper) piece(s segment) *piece {
	if m.pieces[s] != nil {
		return m.pieces[s]
	}
	e := m.entries[s.entry]
	p := &piece{entry: e, letters: s.letters, morphs: e.morphs, form: m.formOf(e, s.letters)}
	if p.morphs == nil {
		p.morphs = []morph{{strconv.Itoa(s.entry) + " " + s.letters, e.id}}
	}
	p.shape, p.spelled = m.render(p.form)
	if e.shape != nil {
		p.shape, p.spelled = *e.shape, true
	}
	m.pieces[s] = p
	return p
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

func (m *mapper) analyses(r request, found [][]segment) ([]shims.Analysis, error) {
	analyses := make([]shims.Analysis, 0, len(found))
	for _, segments := range found {
		pieces, nulls := make([]*piece, len(segments)), 0
		for i, s := range segments {
			if s.entry >= len(m.entries) {
				return nil, exit.Protocol.Errorf("XAmple answered with entry %d, which the dictionary does not have", s.entry)
			}
			if pieces[i] = m.piece(s); s.letters == "" {
				nulls++
			}
		}
		if m.nullLimit > 0 && nulls >= m.nullLimit {
			return nil, exit.Protocol.Errorf(`an analysis has %d null morphs, so XAmple's search was cut short; limit them with tests, or state \maxnull`, nulls)
		}
		if len(r.boundaries) == 0 || m.hasBoundaries(pieces, r.boundaries) {
			analyses = append(analyses, analysisOf(m.inSurfaceOrder(r.token, pieces)))
		}
	}
	return analyses, nil
}

// hasBoundaries reports whether an analysis is of this very word: a word may spell out boundaries, but
// only those that its morphs have.
func (m *mapper) hasBoundaries(pieces []*piece, wanted []projector.Boundary) bool {
	before := 0
	for _, p := range pieces {
		_, boundaries, segments, _ := m.alphabet.Spell(p.form)
		for _, b := range boundaries {
			if len(wanted) > 0 && wanted[0] == (projector.Boundary{After: before + b.After, Character: b.Character}) {
				wanted = wanted[1:]
			}
		}
		before += segments
	}
	return len(wanted) == 0
}

func analysisOf(pieces []*piece) shims.Analysis {
	var shape strings.Builder
	listed, spelled := make([]morph, 0, len(pieces)), true
	for i, p := range pieces {
		shape.WriteString(p.shape)
		spelled = spelled && p.spelled
		// A circumfix is a prefix and a suffix with one morphname.
		if p.entry.morphs == nil && p.kind == 's' && p.morphname != "" && slices.ContainsFunc(pieces[:i], func(other *piece) bool {
			return other.kind == 'p' && other.morphname == p.morphname
		}) {
			continue
		}
		listed = append(listed, p.morphs...)
		if last := len(listed) - 1; p.early && last > 0 {
			listed[last-1], listed[last] = listed[last], listed[last-1]
		}
	}
	analysis := shims.Analysis{Morphs: make([]string, 0, len(listed))}
	for i, m := range listed {
		if !slices.Contains(listed[:i], m) {
			analysis.Morphs = append(analysis.Morphs, m.id)
		}
	}
	if spelled { // otherwise the morphs cut a segment, and the shape is the word's own
		analysis.Shape = new(shape.String())
	}
	return analysis
}
