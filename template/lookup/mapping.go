package lookup

import (
	"slices"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/shim/batch"
)

// Mapping turns words into the tool's input, and its analyses into morpheme ids.
type Mapping struct {
	NormalForm    textfile.NormalForm // empty for whichever form the transducer has
	Tags          Tags
	Separator     string            // between ids; empty for none
	FormSeparator string            // before the segmented form, if the tool gives one
	Rename        map[string]string // id to id
	Drop          []string          // ids, as the tool spells them
}

// appendPlain splits a text at the separator.
func (m *Mapping) appendPlain(ids []string, text string) []string {
	for m.Separator != "" {
		id, rest, found := strings.Cut(text, m.Separator)
		if !found {
			break
		}
		ids, text = append(ids, id), rest
	}
	return append(ids, text)
}

// Tags says whether <n> starts a new id.
type Tags string

const (
	KeepTags  Tags = "keep"
	SplitTags Tags = "split" // at any <text>, so that every tool gives the same ids
	// declaredTags is lttoolbox's default. lt-proc escapes the <text> that its transducer spells letter by letter.
	declaredTags Tags = "declared"
)

// tagCutter finds the first tag of a text.
type tagCutter func(text string) (plain, tag, rest string, found bool)

func cutAnyTag(text string) (plain, tag, rest string, found bool) {
	start := -1
	for i := range len(text) {
		if text[i] == '<' {
			start = i
		} else if text[i] == '>' && start >= 0 && i > start+1 {
			return text[:start], text[start+1 : i], text[i+1:], true
		}
	}
	return text, "", "", false
}

// appendAtTags reads de<pr>+el<det> as de, pr, el, det. A tag needs no separator beside it.
func (m *Mapping) appendAtTags(ids []string, text string, cutTag tagCutter) []string {
	for afterTag := false; ; afterTag = true {
		plain, tag, rest, beforeTag := cutTag(text)
		if first := len(ids); plain != "" || !afterTag && !beforeTag {
			if ids = m.appendPlain(ids, plain); afterTag && ids[first] == "" {
				ids = slices.Delete(ids, first, first+1)
			}
			if last := len(ids) - 1; beforeTag && last >= first && ids[last] == "" {
				ids = ids[:last]
			}
		}
		if !beforeTag {
			return ids
		}
		ids, text = append(ids, tag), rest
	}
}

// SplitAtTags cuts an analysis into ids as tags: split does.
func SplitAtTags(analysis string) []string {
	return (&Mapping{Separator: "+"}).appendAtTags(nil, analysis, cutAnyTag)
}

// results are one word's. Their memory serves the next word again.
type results struct {
	Mapping
	analyses []batch.Analysis
	ids      []string // of all the analyses
}

func (r *results) reset() { r.analyses, r.ids = r.analyses[:0], r.ids[:0] }

// add maps one result, given how the tool escapes text.
func (r *results) add(text string, unescape func(string) string) {
	var analysis batch.Analysis
	if r.FormSeparator != "" {
		if ids, form, found := strings.Cut(text, r.FormSeparator); found {
			text, analysis.Form = ids, new(unescape(form))
		}
	}
	first := len(r.ids)
	switch r.Tags {
	case SplitTags:
		r.ids = r.appendAtTags(r.ids, unescape(text), cutAnyTag)
	case declaredTags:
		r.ids = r.appendAtTags(r.ids, text, cutDeclaredTag)
	default:
		r.ids = r.appendPlain(r.ids, unescape(text))
	}
	if analysis.Morphs = r.ids[first:]; len(r.Drop)+len(r.Rename) > 0 {
		analysis.Morphs = r.dropAndRename(analysis.Morphs)
	}
	r.analyses = append(r.analyses, analysis)
}

func (m *Mapping) dropAndRename(ids []string) []string {
	ids = slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(m.Drop, id) })
	for i, id := range ids {
		if renamed, found := m.Rename[id]; found {
			ids[i] = renamed
		}
	}
	return ids
}
