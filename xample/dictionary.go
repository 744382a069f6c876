package xample

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// kind is the type of a morpheme, or of a dictionary.
type kind string

const (
	prefix  kind = "prefix"
	infix   kind = "infix"
	root    kind = "root"
	suffix  kind = "suffix"
	unified kind = "unified" // a dictionary whose entries state their own types
)

// XAmple's codes for the fields of an entry that the shim reads.
const (
	allomorphCode  = "A"
	elsewhereCode  = "E" // the allomorph for where no other fits
	glossCode      = "G"
	morphnameCode  = "M"
	typeCode       = "T"
	underlyingCode = "U"
)

// codeTable gives XAmple's own code for each marker of a dictionary.
type codeTable struct {
	kind         kind
	recordMarker string
	codes        map[string]string
}

var codeChange = regexp.MustCompile(`^\S(\\[^\s"']+)\S[\s>]+\S(\S)`)

func readCodeTables(text string) map[kind]*codeTable {
	tables := map[kind]*codeTable{}
	var table *codeTable
	for _, f := range readFields(text) {
		switch f.marker {
		case `\unified`, `\prefix`, `\infix`, `\suffix`, `\root`:
			table = &codeTable{kind: kind(f.marker[1:]), recordMarker: f.firstWord(), codes: map[string]string{}}
			tables[table.kind] = table
		case `\ch`:
			if change := codeChange.FindStringSubmatch(f.value()); change != nil && table != nil {
				table.recordMarker = cmp.Or(table.recordMarker, change[1])
				table.codes[change[1]] = change[2]
			}
		}
	}
	return tables
}

type dictionary struct {
	file
	*codeTable
}

// records yields the fields of each entry. The slice is reused.
func (d dictionary) records() iter.Seq[[]field] {
	return func(yield func([]field) bool) {
		var record []field
		for f := range eachField(d.text) {
			startsRecord := f.marker == d.recordMarker
			if startsRecord && len(record) > 0 {
				if !yield(record) {
					return
				}
				record = record[:0]
			}
			if startsRecord || len(record) > 0 {
				record = append(record, f)
			}
		}
		if len(record) > 0 {
			yield(record)
		}
	}
}

func (d dictionary) statesTypes() bool {
	for f := range eachField(d.text) {
		if d.codes[f.marker] == typeCode {
			return true
		}
	}
	return false
}

// kindsOf lists what a record is loaded as. A type field may name several kinds, each by its first letter.
func (d dictionary) kindsOf(record []field) []kind {
	if d.kind != unified {
		return []kind{d.kind}
	}
	at := slices.IndexFunc(record, func(f field) bool { return d.codes[f.marker] == typeCode })
	if at < 0 || record[at].value() == "" {
		return []kind{root}
	}
	var kinds []kind
	for _, word := range words(strings.ToLower(record[at].value())) {
		for _, k := range []kind{prefix, infix, root, suffix} {
			if word[0] == k[0] {
				kinds = append(kinds, k)
			}
		}
	}
	return kinds
}

// commentMarkers may stand in a dictionary whose code table we had to assume.
var commentMarkers = append([]string{`\co`, `\com`, `\id`}, glossMarkers...)

// checkMarkers is for an assumed code table: the user's own may give a meaning to a marker that it lacks.
func (d dictionary) checkMarkers() error {
	for record := range d.records() {
		for _, f := range record {
			if d.codes[f.marker] == "" && !slices.Contains(commentMarkers, f.marker) {
				return fmt.Errorf("%s, entry %q: unknown marker %s; put the cd.tab that goes with this dictionary in its folder",
					d.name, record[0].firstWord(), f.marker)
			}
		}
	}
	return nil
}

// checkHasEntries catches a dictionary and a code table that do not belong together, for which XAmple
// fails every word and says nothing.
func checkHasEntries(dictionaries []dictionary) error {
	for _, d := range dictionaries {
		for range d.records() {
			return nil
		}
	}
	last := dictionaries[len(dictionaries)-1]
	return fmt.Errorf("%s has no entry that starts with %s at the start of a line; correct it or the code table", last.name, last.recordMarker)
}
