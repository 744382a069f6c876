package lookup

import (
	"slices"
	"strings"

	"morphshim/internal/textfile"
	"morphshim/shims"
)

// Mapping turns words into the tool's input, and its analyses into morpheme ids.
type Mapping struct {
	NormalForm    textfile.NormalForm
	Separator     string            // between ids; empty for none
	FormSeparator string            // before the segmented form, if the tool gives one
	Rename        map[string]string // id to id
	Drop          []string          // ids, as the tool spells them
}

func (m Mapping) splitPlain(text string) []string {
	if m.Separator == "" {
		return []string{text}
	}
	return strings.Split(text, m.Separator)
}

// analysis maps one result, given how the tool's format splits ids and escapes text.
func (m Mapping) analysis(text string, split func(string) []string, unescape func(string) string) shims.Analysis {
	var analysis shims.Analysis
	if m.FormSeparator != "" {
		if ids, form, found := strings.Cut(text, m.FormSeparator); found {
			text, analysis.Form = ids, new(unescape(form))
		}
	}
	analysis.Morphs = slices.DeleteFunc(split(text), func(id string) bool { return slices.Contains(m.Drop, id) })
	for i, id := range analysis.Morphs {
		if renamed, found := m.Rename[id]; found {
			analysis.Morphs[i] = renamed
		}
	}
	return analysis
}
