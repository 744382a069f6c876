package compare

import (
	"fmt"
	"strings"

	"morphshim/internal/contract"
)

// Verdict is SAME, DIFF or SKIP.
func (r *Result) Verdict() string {
	switch {
	case r.Fails():
		return "DIFF"
	case r.Compared == 0 && !r.ExpectCrash:
		return "SKIP"
	}
	return "SAME"
}

// Line is the result's first line.
func (r *Result) Line() string {
	if r.Skipped != "" {
		return fmt.Sprintf("[SKIP] %s (%s)", r.ID, r.Skipped)
	}
	return fmt.Sprintf("[%s] %s (words compared: %d)", r.Verdict(), r.ID, r.Compared)
}

// Remarks say how the words and names were made.
func (r *Result) Remarks() (lines []string) {
	if r.Named > 0 && r.Skipped == "" {
		lines = append(lines, fmt.Sprintf("morphemes without a MorphemeId, which both sides got named by their element's id: %d", r.Named))
	}
	if c := r.Coverage; c != nil {
		lines = append(lines, fmt.Sprintf("generated words: %d, of which the reference parses %d; they reach %d of %d morphemes", c.Words, c.Parsed, c.Reached, c.Morphemes))
	}
	return append(lines, r.Notes...)
}

// Title says what the group's findings have in common.
func (g Group) Title() string {
	title := g.What
	if len(g.Morphemes) > 0 {
		title += ", with " + strings.Join(g.Morphemes, " ")
	}
	if g.Findings[0].Word == "" {
		return title
	}
	return fmt.Sprintf("%s; words: %d", title, len(g.Findings))
}

// Details are the lines below Line.
func (r *Result) Details() string {
	const mostGroups, mostWords, mostUnreached = 15, 3, 10
	var text strings.Builder
	for _, remark := range r.Remarks() {
		fmt.Fprintf(&text, "    %s\n", remark)
	}
	if c := r.Coverage; c != nil && len(c.Unreached) > 0 {
		fmt.Fprintf(&text, "    no parsed word reached: %s%s\n", strings.Join(c.Unreached[:min(mostUnreached, len(c.Unreached))], ", "), more(len(c.Unreached)-mostUnreached, ", and %d more"))
	}
	for _, g := range r.Groups[:min(mostGroups, len(r.Groups))] {
		fmt.Fprintf(&text, "    %s\n", g.Title())
		for _, f := range g.Findings[:min(mostWords, len(g.Findings))] {
			text.WriteString(f.Describe("      "))
		}
		text.WriteString(more(len(g.Findings)-mostWords, "      and %d more\n"))
	}
	return text.String() + more(len(r.Groups)-mostGroups, "    and %d more groups; --report writes them all\n")
}

func more(count int, format string) string {
	if count <= 0 {
		return ""
	}
	return fmt.Sprintf(format, count)
}

// Totals counts the words of several results.
type Totals struct {
	Compared int
	ByKind   map[string]int
	Fails    bool
}

// Count adds results up.
func Count(results []*Result) Totals {
	t := Totals{ByKind: map[string]int{}}
	for _, r := range results {
		t.Compared += r.Compared
		t.Fails = t.Fails || r.Fails()
		for _, f := range r.findings {
			t.ByKind[f.Kind]++
		}
	}
	return t
}

func (t Totals) String() string {
	differ := t.ByKind[contract.OtherAnalyses] + t.ByKind[contract.OtherShape] + t.ByKind[contract.OtherStatus]
	return fmt.Sprintf("totals: %d words compared, %d differ", t.Compared, differ) +
		more(t.ByKind[OneSided], ", %d answered by one side") + more(t.ByKind[Unanswered], ", %d by neither") +
		more(t.ByKind[Unstable], ", %d unstable") + more(t.ByKind[Slower], ", %d much slower") +
		more(t.ByKind[Refused], "; grammars that did not run: %d")
}
