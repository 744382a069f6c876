package lookup

import (
	"slices"
	"strings"

	"morphshim/internal/batch"
	"morphshim/internal/textfile"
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

func (m Mapping) splitPlain(text string) []string {
	if m.Separator == "" {
		return []string{text}
	}
	return strings.Split(text, m.Separator)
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

// splitAtTags reads de<pr>+el<det> as de, pr, el, det. A tag needs no separator beside it.
func (m Mapping) splitAtTags(text string, cutTag tagCutter) []string {
	ids := make([]string, 0, 8)
	for afterTag := false; ; afterTag = true {
		plain, tag, rest, beforeTag := cutTag(text)
		if plain != "" || !afterTag && !beforeTag {
			pieces := m.splitPlain(plain)
			if afterTag && pieces[0] == "" {
				pieces = pieces[1:]
			}
			if last := len(pieces) - 1; beforeTag && last >= 0 && pieces[last] == "" {
				pieces = pieces[:last]
			}
			ids = append(ids, pieces...)
		}
		if !beforeTag {
			return ids
		}
		ids, text = append(ids, tag), rest
	}
}

// SplitAtTags cuts an analysis into ids as tags: split does.
func SplitAtTags(analysis string) []string {
	return Mapping{Separator: "+"}.splitAtTags(analysis, cutAnyTag)
}

// analysis maps one result, given how the tool escapes text.
func (m Mapping) analysis(text string, unescape func(string) string) batch.Analysis {
	var analysis batch.Analysis
	if m.FormSeparator != "" {
		if ids, form, found := strings.Cut(text, m.FormSeparator); found {
			text, analysis.Form = ids, new(unescape(form))
		}
	}
	switch m.Tags {
	case SplitTags:
		analysis.Morphs = m.splitAtTags(unescape(text), cutAnyTag)
	case declaredTags:
		analysis.Morphs = m.splitAtTags(text, cutDeclaredTag)
	default:
		analysis.Morphs = m.splitPlain(unescape(text))
	}
	analysis.Morphs = slices.DeleteFunc(analysis.Morphs, func(id string) bool { return slices.Contains(m.Drop, id) })
	for i, id := range analysis.Morphs {
		if renamed, found := m.Rename[id]; found {
			analysis.Morphs[i] = renamed
		}
	}
	return analysis
}
