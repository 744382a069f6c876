package gold

import (
	"slices"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/template/lookup"
)

// A TSV and a GiellaLT file give each word a set of analyses, as text without a shape.

// cutWrongMark reads the ~ that starts an analysis, or a form, that must not be found.
func cutWrongMark(text string) (rest string, isWrong bool) {
	rest, isWrong = strings.CutPrefix(strings.TrimSpace(text), "~")
	return strings.TrimSpace(rest), isWrong
}

func (w *word) add(analysis string, isWrong bool) {
	if isWrong {
		w.wrong = append(w.wrong, analysis)
	} else {
		w.wanted = append(w.wanted, analysis)
	}
}

func matchSets(w *word, row contract.Row) mismatch {
	got := idsIn(row, slices.Concat(w.wanted, w.wrong))
	if len(got) == 1 && len(w.wrong) == 0 && slices.Equal(got, w.wanted) { // as most words are
		return mismatch{wanted: 1}
	}
	m := mismatch{wanted: len(without(w.wanted, nil)), missing: without(w.wanted, got)}
	m.wrong = without(got, without(got, w.wrong))
	m.extra = without(slices.Concat(m.wrong, without(got, w.wanted)), nil)
	return m
}

// analysisKey is equal for mol<n><pl> and mol+n+pl.
func analysisKey(analysis string) string {
	if strings.Contains(analysis, "<") {
		analysis = strings.Join(lookup.SplitAtTags(analysis), "+")
	}
	return textfile.NFC(analysis)
}

// without lists each analysis once that is not among the others.
func without(analyses, others []string) (rest []string) {
	isListed := map[string]bool{}
	for _, analysis := range others {
		isListed[analysisKey(analysis)] = true
	}
	for _, analysis := range analyses {
		if key := analysisKey(analysis); !isListed[key] {
			isListed[key] = true
			rest = append(rest, analysis)
		}
	}
	return rest
}

// idsIn lists a row's analyses without their shapes. An id with a bar and a semicolon, such as "he|she; it", looks
// like the end of one analysis and the start of the next. Only the gold can tell that it is not.
func idsIn(row contract.Row, known []string) (ids []string) {
	entries := row.Entries()
	for len(entries) > 0 {
		count := 1
		for _, analysis := range known {
			pieces := min(len(entries), 1+strings.Count(analysis, ";"))
			for ; pieces > count && strings.Contains(analysis, "|"); pieces-- {
				if analysisKey(contract.IDsOf(row.Word, strings.Join(entries[:pieces], ";"))) == analysisKey(analysis) {
					count = pieces
				}
			}
		}
		ids = append(ids, contract.IDsOf(row.Word, strings.Join(entries[:count], ";")))
		entries = entries[count:]
	}
	return ids
}
