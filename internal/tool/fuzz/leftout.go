package fuzz

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/verdict"
)

// listLeftOut says on which grammars something was excused, so that each can be found again.
func listLeftOut(findings []compare.Finding) (lines []string) {
	slices.SortStableFunc(findings, func(a, b compare.Finding) int { return compare.ByLength(a.Run, b.Run) })
	byTitle := map[string][]compare.Finding{}
	for _, f := range findings {
		for _, title := range titlesOf(f) {
			if listed := byTitle[title]; len(listed) == 0 || listed[len(listed)-1].Run != f.Run {
				byTitle[title] = append(listed, f)
			}
		}
	}
	for _, title := range slices.Sorted(maps.Keys(byTitle)) {
		lines = append(lines, fmt.Sprintf("grammars on which %s: %d", title, len(byTitle[title])))
		lines = append(lines, listByMessage(byTitle[title])...)
	}
	return lines
}

// listByMessage gives each message once, after the seeds that have it.
func listByMessage(findings []compare.Finding) (lines []string) {
	const mostMessages, mostSeeds, others = 5, 100, "--report has their messages"
	var messages []string
	seeds := map[string][]string{}
	for _, f := range findings {
		message, seed := f.Message, f.Run
		if failure := cmp.Or(f.Ruling.Reference.Failure, f.Ruling.Adapter.Failure); failure != nil {
			message = failure.Explain()
		}
		if seeds[message] == nil && len(messages) >= mostMessages {
			message = others
		}
		if seeds[message] == nil {
			messages = append(messages, message)
		}
		if f.Word != "" {
			seed += " (" + f.Word + ")"
		}
		seeds[message] = append(seeds[message], seed)
	}
	for _, message := range messages {
		lines = append(lines, "    "+compare.Some(seeds[message], mostSeeds)+": "+strings.ReplaceAll(message, "\n", "\n    "))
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
