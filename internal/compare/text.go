package compare

import (
	"errors"
	"fmt"
	"strings"

	"morphshim/internal/contract"
)

// Label is the result in one word.
func (r *Result) Label() string {
	switch {
	case r.IsPartial:
		return "PART"
	case r.Verdict() == Fails:
		return "DIFF"
	case r.Verdict() == NotCompared:
		return "OPEN"
	case r.Skipped != "", r.Compared == 0 && !r.ExpectCrash:
		return "SKIP"
	}
	return "SAME"
}

// Line is the result's first line.
func (r *Result) Line() string {
	if r.Skipped != "" {
		return fmt.Sprintf("[SKIP] %s (%s)", r.ID, r.Skipped)
	}
	return fmt.Sprintf("[%s] %s (words compared: %d)", r.Label(), r.ID, r.Compared)
}

// Remarks say how the words and names were made.
func (r *Result) Remarks() (lines []string) {
	if r.IsPartial {
		lines = append(lines, "it was stopped before its end, so its findings are not confirmed")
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
	if r.Edited != nil { // the words are then the answer, and no mere examples of a fault
		return r.details(15, 20)
	}
	return r.details(15, 3)
}

func (r *Result) details(mostGroups, mostWords int) string {
	const mostUnreached = 10
	var text strings.Builder
	for _, remark := range r.Remarks() {
		fmt.Fprintf(&text, "    %s\n", remark)
	}
	if c := r.Coverage; c != nil && len(c.Unreached) > 0 {
		shown := strings.Join(c.Unreached[:min(mostUnreached, len(c.Unreached))], ", ")
		fmt.Fprintf(&text, "    no parsed word reached: %s%s\n", shown, ifAny(len(c.Unreached)-mostUnreached, ", and %d more"))
	}
	for _, g := range r.Groups[:min(mostGroups, len(r.Groups))] {
		fmt.Fprintf(&text, "    %s\n", g.Title())
		for _, f := range g.Findings[:min(mostWords, len(g.Findings))] {
			text.WriteString(f.Describe("      "))
		}
		text.WriteString(ifAny(len(g.Findings)-mostWords, "      and %d more\n"))
	}
	return text.String() + ifAny(len(r.Groups)-mostGroups, "    and %d more groups; --report writes them all\n")
}

// ifAny formats a count, unless there is none.
func ifAny(count int, format string) string {
	if count <= 0 {
		return ""
	}
	return fmt.Sprintf(format, count)
}

// Totals counts the words of several results.
type Totals struct {
	Compared int
	Skipped  int // subjects
	ByKind   map[string]int
	Verdict  Verdict // of the results that were finished

	wordFails bool
}

// Count adds results up.
func Count(results []*Result) Totals {
	t := Totals{ByKind: map[string]int{}}
	for _, r := range results {
		t.Compared += r.Compared
		if r.Skipped != "" {
			t.Skipped++
		}
		if !r.IsPartial {
			t.Verdict = max(t.Verdict, r.Verdict())
		}
		for _, f := range r.Findings {
			t.ByKind[f.Kind]++
			t.wordFails = t.wordFails || f.Verdict == Fails && f.Word != ""
		}
	}
	return t
}

// ErrDiffers is a comparison that has found a fault.
var ErrDiffers = errors.New("the sides differ")

// Err is nil only if what was asked was compared, and held.
func (t Totals) Err() error {
	switch {
	case t.Verdict == Fails && (t.Compared > 0 || t.wordFails):
		return ErrDiffers
	case t.Compared == 0:
		return errors.New("nothing was compared")
	case t.Verdict == NotCompared:
		return errors.New("no word differs, but some of what was asked has no answer from either side; leave that out, or raise --timeout")
	}
	return nil
}

func (t Totals) String() string {
	differ := t.ByKind[contract.OtherAnalyses] + t.ByKind[contract.OtherShape] + t.ByKind[contract.OtherStatus]
	return fmt.Sprintf("totals: %d words compared, %d differ", t.Compared, differ) +
		ifAny(t.ByKind[OneSided], ", %d answered by one side") + ifAny(t.ByKind[Unanswered], ", %d by neither") +
		ifAny(t.ByKind[Unstable], ", %d unstable") + ifAny(t.ByKind[contract.ExtraWord], ", %d not asked") +
		ifAny(t.ByKind[Refused], "; grammars that did not run: %d") + ifAny(t.Skipped, "; runs skipped: %d")
}
