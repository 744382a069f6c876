package compare

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/tool/verdict"
)

// Label is the result in one word.
func (r *Result) Label() string {
	switch {
	case r.Tally.Verdict == verdict.Different:
		return "DIFF"
	case r.IsPartial:
		return "PART"
	case r.Tally.Verdict == verdict.NotCompared:
		return "OPEN"
	case r.Tally.Compared() == 0:
		return "SKIP"
	}
	return "SAME"
}

// Line is the result's first line.
func (r *Result) Line() string {
	if r.Skipped != "" {
		return fmt.Sprintf("[SKIP] %s (%s)", r.ID, r.Skipped)
	}
	return fmt.Sprintf("[%s] %s (words compared: %d)", r.Label(), r.ID, r.Tally.Compared())
}

// Remarks say how the words and names were made.
func (r *Result) Remarks() (lines []string) {
	if r.IsPartial {
		lines = append(lines, "it was stopped before its end, so not all its findings are confirmed")
	}
	if len(r.Named) > 0 && r.Skipped == "" {
		lines = append(lines, fmt.Sprintf("morphemes without a MorphemeId, which both sides got named by their element's id: %d", len(r.Named)))
	}
	if c := r.Coverage; c != nil {
		format := "generated words: %d, of which the reference parses %d; they reach %d of %d morphemes"
		if r.Edited != nil {
			format = "words were generated from both grammars; of the new one's %d, it parses %d; they reach %d of %d morphemes"
		}
		lines = append(lines, fmt.Sprintf(format, c.Words, c.Parsed, c.Reached, c.Morphemes))
	}
	return append(lines, r.Notes...)
}

// Sides are the words for the reference and the adapter.
func (s *Subject) Sides() (reference, tested string) {
	if s.Edited != nil {
		return "the old grammar", "the new grammar"
	}
	return "the reference", "the adapter"
}

// reasonText puts a reason in a few words.
func (s *Subject) reasonText(reason verdict.Reason) string {
	reference, tested := s.Sides()
	return strings.NewReplacer("{1}", reference, "{2}", tested).Replace(reasons[reason].text)
}

// What says what a group's findings have in common.
func (s *Subject) What(g *Group) string {
	choose := func(ofEngines, ofEdit string) string {
		if s.Edited != nil {
			return ofEdit
		}
		return ofEngines
	}
	switch {
	case g.Verdict == verdict.Same:
		return "let off: " + s.reasonText(g.Reason)
	case g.Verdict != verdict.Different:
		return "not compared: " + s.reasonText(g.Reason)
	case g.Kind == contract.OtherStatus:
		return "only one side skips the word"
	case g.Kind == contract.OtherShape:
		return "only the shapes differ"
	case g.Lacks && g.Adds:
		return choose("the adapter has other analyses", "words whose analyses changed")
	case g.Lacks:
		return choose("the adapter lacks analyses", "words that lost analyses")
	case g.Adds:
		return choose("the adapter has extra analyses", "words that gained analyses")
	}
	return s.reasonText(g.Reason)
}

func (r *Result) title(g *Group) string {
	title := r.What(g)
	if len(g.Morphemes) > 0 {
		title += ", with " + strings.Join(g.Morphemes, " ")
	}
	if g.finding(0).Word == "" {
		return title
	}
	return fmt.Sprintf("%s; words: %d", title, g.Count())
}

// Details are the lines below Line.
func (r *Result) Details() string {
	if r.Edited != nil { // the words are then the answer, and no mere examples of a fault
		return r.details("    ", 15, 20)
	}
	return r.details("    ", 15, 3)
}

func (r *Result) details(indent string, mostGroups, mostWords int) string {
	const mostUnreached = 10
	var text strings.Builder
	for _, remark := range r.Remarks() {
		fmt.Fprintln(&text, indent+remark)
	}
	if c := r.Coverage; c != nil && len(c.Unreached) > 0 {
		fmt.Fprintln(&text, indent+"no parsed word reached:", Some(c.Unreached, mostUnreached))
	}
	for _, g := range r.Groups[:min(mostGroups, len(r.Groups))] {
		fmt.Fprintln(&text, indent+r.title(g))
		for _, f := range g.Shown(mostWords) {
			text.WriteString(f.Describe(indent + "  "))
		}
		text.WriteString(ifAny(g.Count()-mostWords, indent+"  and %d more\n"))
	}
	return text.String() + ifAny(len(r.Groups)-mostGroups, indent+"and %d more groups; --report writes them all\n")
}

// Some joins the first items of a list, and counts the others.
func Some(items []string, most int) string {
	return strings.Join(items[:min(most, len(items))], ", ") + ifAny(len(items)-most, ", and %d more")
}

// ifAny formats a count, unless there is none.
func ifAny(count int, format string) string {
	if count <= 0 {
		return ""
	}
	return fmt.Sprintf(format, count)
}

// Totals is the line with which a comparison ends.
func Totals(results []*Result) string {
	t, subject, skipped := Count(results), &Subject{}, 0
	for _, r := range results {
		if subject = r.Subject; r.Skipped != "" {
			skipped++
		}
	}
	return fmt.Sprintf("totals: %d words compared, %d differ", t.Compared(), t.Different) + subject.NotCompared(t) + ifAny(skipped, "; runs skipped: %d")
}

// NotCompared accounts for the words that are neither the same nor different. It is empty if there are none.
func (s *Subject) NotCompared(t verdict.Tally) string {
	var reasons []string
	total := 0
	for _, reason := range slices.Sorted(maps.Keys(t.NotCompared)) {
		total += t.NotCompared[reason]
		reasons = append(reasons, fmt.Sprintf("%s: %d", s.reasonText(reason), t.NotCompared[reason]))
	}
	if total == 0 {
		return ""
	}
	return fmt.Sprintf("; %d not compared (%s)", total, strings.Join(reasons, "; "))
}
