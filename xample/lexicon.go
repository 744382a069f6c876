package xample

import (
	"cmp"
	"slices"
	"strings"

	"morphshim/internal/textfile"
)

// userLexicon is for a folder that a user wrote. XAmple reads its dictionaries as they are, and names
// the morphs. Only what the output leaves open is looked up here: which affixes are infixes, and
// whether two morphs with one name are one entry.
type userLexicon struct {
	listings map[string][]listing // by morphname
	ids      map[string]string    // see morphemeIDs
	byGloss  bool                 // --ids gloss
}

// listing is an entry of a dictionary.
type listing struct {
	kind       kind
	allomorphs []string
	gloss      string
}

func newUserLexicon(dictionaries []dictionary, charset textfile.Charset, ids map[string]string) *userLexicon {
	l := &userLexicon{listings: map[string][]listing{}, ids: ids}
	for _, d := range dictionaries {
		for record := range d.records() {
			var names, allomorphs []string
			for _, f := range record {
				code := d.codes[f.marker]
				if code != morphnameCode && code != allomorphCode && code != elsewhereCode {
					continue
				}
				word, _ := charset.Decode(f.firstWord())
				if code == morphnameCode {
					names = append(names, word)
				} else {
					allomorphs = append(allomorphs, lettersOrNull(word))
				}
			}
			if len(names) == 0 {
				continue
			}
			gloss, _ := charset.Decode(d.glossOf(record))
			for _, kind := range d.kindsOf(record) {
				l.listings[names[0]] = append(l.listings[names[0]], listing{kind: kind, allomorphs: allomorphs, gloss: gloss})
			}
		}
	}
	return l
}

func (l *userLexicon) entryOf(s segment) (*entry, error) {
	e := &entry{kind: l.kindOf(s), morphname: s.name}
	if lettersOrNull(s.underlying) != "" {
		e.form = &s.underlying
	}
	id, known := l.ids[s.name]
	if !known {
		id = s.name
	}
	if l.byGloss {
		id = cmp.Or(l.glossOf(s.name, s.letters), id)
	}
	key := strings.Join([]string{string(e.kind), s.name, s.letters, s.underlying}, " ")
	e.morphs = []morph{{key: key, id: id}}
	e.hasTwin = l.count(s.name, e.kind, s.letters) > 1
	return e, nil
}

// kindOf tells an infix from the prefixes or suffixes among which XAmple lists it. The halves of a
// circumfix have one name, so there the letters decide.
func (l *userLexicon) kindOf(s segment) kind {
	hasKind := func(k kind) bool {
		return slices.ContainsFunc(l.listings[s.name], func(other listing) bool { return other.kind == k })
	}
	switch {
	case s.isInterfix && l.count(s.name, prefix, s.letters) > 0 && l.count(s.name, suffix, s.letters) == 0:
		return prefix // of the root that follows
	case s.place == root || s.isLast || !hasKind(infix): // an infix is listed before the morph that it is in
		return s.place
	case l.count(s.name, s.place, s.letters) > 0 && l.count(s.name, infix, s.letters) == 0:
		return s.place
	}
	return infix
}

// count is the number of entries with this name, kind and allomorph.
func (l *userLexicon) count(name string, kind kind, letters string) (count int) {
	for _, other := range l.listings[name] {
		if other.kind == kind && slices.Contains(other.allomorphs, letters) {
			count++
		}
	}
	return count
}
