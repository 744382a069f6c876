package contract

import "strings"

// EmptyIDs counts analyses by how far their morphs are named. Where ids are empty, one morpheme passes for another.
type EmptyIDs struct {
	Analyses int
	Partly   int // those with an empty id
	Wholly   int // those with no other
}

// Add counts a row's analyses.
func (e *EmptyIDs) Add(row Row) {
	if !row.Parses() {
		return
	}
	for _, entry := range row.Entries() {
		e.Analyses++
		if strings.Contains(row.Word, "+") { // the word's own plus may be an id
			continue
		}
		ids := IDsOf(row.Word, entry)
		if ids == "" || ids[0] == '+' || ids[len(ids)-1] == '+' || strings.Contains(ids, "++") {
			e.Partly++
		}
		if strings.Trim(ids, "+") == "" {
			e.Wholly++
		}
	}
}

// AreAll reports whether there are analyses, and none names a morph.
func (e EmptyIDs) AreAll() bool { return e.Analyses > 0 && e.Wholly == e.Analyses }
