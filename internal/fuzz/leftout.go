package fuzz

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/compare"
	"morphshim/internal/verdict"
)

// listLeftOut says on which grammars something was excused, so that each can be found again.
func listLeftOut(findings []compare.Finding) (lines []string) {
	const mostShown, mostNamed = 3, 100
	var titles []string
	byTitle, isListed := map[string][]compare.Finding{}, map[[2]string]bool{}
	for _, f := range findings {
		for _, title := range titlesOf(f) {
			if key := [2]string{title, f.Run}; !isListed[key] {
				isListed[key] = true
				titles, byTitle[title] = append(titles, title), append(byTitle[title], f)
			}
		}
	}
	slices.Sort(titles)
	for _, title := range slices.Compact(titles) {
		all := byTitle[title]
		slices.SortFunc(all, func(a, b compare.Finding) int { return compare.ByLength(a.Run, b.Run) })
		lines = append(lines, fmt.Sprintf("grammars on which %s: %d", title, len(all)))
		var others []string
		for i, f := range all {
			if i >= mostShown {
				others = append(others, strings.TrimPrefix(f.Run, "seed "))
				continue
			}
			f.Missing, f.Extra = nil, nil
			lines = append(lines, "    "+f.Run+", "+strings.TrimSpace(f.Describe("    ")))
		}
		if len(others) > 0 {
			lines = append(lines, "    and the seeds "+compare.Some(others, mostNamed)+"; --report has each message")
		}
	}
	return lines
}

func isUnsupported(f compare.Finding) bool {
	return f.Reason == verdict.Refused && cmp.Or(f.Ruling.Reference.Failure, f.Ruling.Adapter.Failure).IsUnsupported()
}

func titlesOf(f compare.Finding) (titles []string) {
	if f.IsAdapterOnly {
		titles = append(titles, "only the adapter could answer")
	}
	switch failure := f.Ruling.Reference.Failure; {
	case isUnsupported(f):
		return append(titles, "a side lacks a construct or setting")
	case failure != nil && failure.IsTimeout():
		return append(titles, "the reference was too slow")
	case failure != nil:
		return append(titles, "the reference crashed")
	}
	switch f.Reason {
	case verdict.ReferenceVaries, verdict.RareAnswer:
		return append(titles, "the reference varied")
	case verdict.BothFail, verdict.LoneTimeout:
		return append(titles, "the adapter failed, and was let off")
	}
	return titles
}
