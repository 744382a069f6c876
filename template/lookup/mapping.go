package lookup

import (
	"slices"
	"strings"

	"morphshim/internal/textfile"
	"morphshim/shims"
)

// Mapping turns words into the tool's input, and its analyses into morpheme ids.
type Mapping struct {
	NormalForm    textfile.NormalForm // empty for whichever form the transducer has
	SplitTags     bool                // <n> starts a new id
	Separator     string              // between ids; empty for none
	FormSeparator string              // before the segmented form, if the tool gives one
	Rename        map[string]string   // id to id
	Drop          []string            // ids, as the tool spells them
}

func (m Mapping) splitPlain(text string) []string {
	if m.Separator == "" {
		return []string{text}
	}
	return strings.Split(text, m.Separator)
}

// notation is how a tool writes its analyses.
type notation interface {
	// cutTag finds the first tag. The text before it is unescaped.
	cutTag(text string) (plain, tag, rest string, found bool)
	unescape(text string) string
}

// splitAtTags reads de<pr>+el<det> as de, pr, el, det. A tag needs no separator beside it.
func (m Mapping) splitAtTags(text string, n notation) []string {
	ids := make([]string, 0, 8)
	for afterTag := false; ; afterTag = true {
		plain, tag, rest, beforeTag := n.cutTag(text)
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

// analysis maps one result.
func (m Mapping) analysis(text string, n notation) shims.Analysis {
	var analysis shims.Analysis
	if m.FormSeparator != "" {
		if ids, form, found := strings.Cut(text, m.FormSeparator); found {
			text, analysis.Form = ids, new(n.unescape(form))
		}
	}
	if m.SplitTags {
		analysis.Morphs = m.splitAtTags(text, n)
	} else {
		analysis.Morphs = m.splitPlain(n.unescape(text))
	}
	analysis.Morphs = slices.DeleteFunc(analysis.Morphs, func(id string) bool { return slices.Contains(m.Drop, id) })
	for i, id := range analysis.Morphs {
		if renamed, found := m.Rename[id]; found {
			analysis.Morphs[i] = renamed
		}
	}
	return analysis
}
