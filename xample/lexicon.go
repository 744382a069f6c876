package xample

import (
	"cmp"
	"slices"

	"morphshim/internal/base/textfile"
)

// userLexicon is for a folder that a user wrote. XAmple reads its dictionaries as they are, and names
// the morphs. Only what the output leaves open is looked up here: which affixes are infixes, and
// whether two morphs with one name are one entry.
type userLexicon struct {
	listings map[string]listings // by morphname
	ids      map[string]string   // see morphemeIDs
	byGloss  bool                // --ids gloss
}

// listings have one morphname.
type listings []listing

// listing is an entry of a dictionary.
type listing struct {
	kind       kind
	allomorphs []string
	gloss      string
}

func newUserLexicon(dictionaries []dictionary, charset textfile.Charset, ids map[string]string) *userLexicon {
	l := &userLexicon{listings: map[string]listings{}, ids: ids}
	for _, d := range dictionaries {
		for record := range d.records() {
			names, allomorphs := make([]string, 0, 1), []string(nil)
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
	entries := l.listings[s.name]
	e := &entry{kind: entries.kindOf(s), morphname: s.name}
	if lettersOrNull(s.underlying) != "" {
		e.form = new(s.underlying)
	}
	id, known := l.ids[s.name]
	if !known {
		id = s.name
	}
	if l.byGloss {
		id = cmp.Or(l.glossOf(s.name, s.letters), id)
	}
	key := string(e.kind) + " " + s.name + " " + s.letters + " " + s.underlying
	e.morphs = []morph{{key: key, id: id}}
	e.hasTwin = entries.count(e.kind, s.letters) > 1
	return e, nil
}

// kindOf tells an infix from the prefixes or suffixes among which XAmple lists it. The halves of a
// circumfix have one name, so there the letters decide.
func (entries listings) kindOf(s segment) kind {
	hasKind := func(k kind) bool {
		return slices.ContainsFunc(entries, func(other listing) bool { return other.kind == k })
	}
	switch {
	case s.isInterfix && entries.count(prefix, s.letters) > 0 && entries.count(suffix, s.letters) == 0:
		return prefix // of the root that follows
	case s.place == root || s.isLast || !hasKind(infix): // an infix is listed before the morph that it is in
		return s.place
	case entries.count(s.place, s.letters) > 0 && entries.count(infix, s.letters) == 0:
		return s.place
	}
	return infix
}

// count is the number of entries with this kind and allomorph.
func (entries listings) count(kind kind, letters string) (count int) {
	for _, other := range entries {
		if other.kind == kind && slices.Contains(other.allomorphs, letters) {
			count++
		}
	}
	return count
}
