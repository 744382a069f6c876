package fuzz

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/randomgrammar"
	"morphshim/internal/tool/verdict"
)

// tally is what the grammars so far have come to.
type tally struct {
	words           verdict.Tally
	tried, compared int                              // grammars
	parsed          int                              // words with an analysis that has ids
	leftOut         []compare.Finding                // all that was excused
	isReached       map[randomgrammar.Construct]bool // by a word that parsed
}

func (r *Run) count(result *compare.Result, sample *randomgrammar.Sample) {
	parsed, ids := 0, []string{}
	for word, own := range result.Parsed() {
		if len(own) > 0 && result.Pair.Rule(word).SoFar != verdict.LeftOut { // rows without ids would be equal whatever the analyses
			parsed, ids = parsed+1, append(ids, own...)
		}
	}
	var reached []randomgrammar.Construct
	if parsed > 0 {
		reached = constructsAround(sample, ids)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	t := &r.tally
	if t.tried == 0 {
		t.isReached = map[randomgrammar.Construct]bool{}
	}
	t.tried++
	t.compared += min(1, result.Tally.Compared())
	t.parsed += parsed
	t.words.Add(result.Tally)
	for _, c := range reached {
		t.isReached[c] = true
	}
	switch {
	case result.Tally.Verdict <= verdict.LeftOut:
		t.leftOut = slices.AppendSeq(t.leftOut, result.Findings())
	case result.Label() == "OPEN" && len(r.groups) == 0: // after a difference, some are not settled, and none matters
		r.doubts = append(r.doubts, result)
		r.Print(result.Line() + "\n" + result.Details())
	}
}

// Status is the line of progress.
func (r *Run) Status() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.started.IsZero() {
		return "starting both sides"
	}
	return fmt.Sprintf("%v: %d grammars, %d words, %d differences", time.Since(r.started).Round(time.Second), r.tally.tried, r.tally.words.Compared(), len(r.groups))
}

// Report has one result for each group of differences. The command is the run's own, up to the flags that choose
// the grammars.
func (r *Run) Report(command string) compare.Report {
	report := compare.Report{Summary: r.summary(command), LeftOut: r.tally.leftOut, Err: r.err()}
	for _, g := range r.groups {
		if g.Alike > 0 {
			g.Note(fmt.Sprintf("further grammars that differ like this one: %d", g.Alike))
		}
		report.Results = append(report.Results, g.Result)
	}
	report.Results = append(report.Results, r.doubts...)
	return report
}

func (r *Run) summary(command string) (lines []string) {
	t := r.tally
	add := func(isWanted bool, format string, args ...any) {
		if isWanted {
			lines = append(lines, fmt.Sprintf(format, args...))
		}
	}
	add(true, "totals: %d grammars compared, %d skipped; %d words, of which %s parse; differences: %d",
		t.compared, t.tried-t.compared, t.words.Compared(), contract.Percent(t.parsed, t.words.Compared()), len(r.groups))
	add(len(t.words.NotCompared) > 0, "words: %d the same, %d different%s", t.words.Same, t.words.Different, new(compare.Subject).NotCompared(t.words))
	lines = append(lines, listLeftOut(t.leftOut)...)
	unreached := slices.DeleteFunc(r.Options.Possible(), func(c randomgrammar.Construct) bool { return t.isReached[c] })
	add(len(unreached) > 0, "constructs that no parsed word reached: %s", randomgrammar.Join(unreached, ", "))
	for _, g := range r.groups {
		add(g.Alike > 0, "grammars that differ like %s: %d more", g.ID, g.Alike)
		add(g.sample != nil, "repeat %s: %s %s", g.ID, command, r.flags(g.Seed, 1))
	}
	add(true, "repeat the run: %s %s", command, r.flags(r.Seed, max(1, r.made)))
	return lines
}

// flags are those that make the same grammars again.
func (r *Run) flags(seed uint64, grammars int) string {
	words := []string{"--seed", fmt.Sprint(seed), "--grammars", fmt.Sprint(grammars)}
	if len(r.Options.Without) > 0 {
		words = append(words, "--without", randomgrammar.Join(r.Options.Without, ","))
	}
	if r.Options.FieldWorks {
		words = append(words, "--fieldworks")
	}
	if r.KeepGoing && grammars > 1 {
		words = append(words, "--keep-going")
	}
	return strings.Join(words, " ")
}

// err is nil only if words were parsed and compared, and none differed.
func (r *Run) err() error {
	t := r.tally
	switch err := compare.Err(t.words); {
	case errors.Is(err, verdict.ErrFailed):
		return err
	case t.compared == 0 && slices.ContainsFunc(t.leftOut, isUnsupported):
		return errors.New("nothing was compared, as a side refused the grammars; leave out what it lacks, as with --without phonology")
	case t.compared == 0:
		return errors.New("nothing was compared, as the reference answered no word; try it with morphshim check")
	case t.parsed == 0:
		return errors.New("nothing was compared but rejections: the reference gave no word an analysis with ids; it must read the grammar.xml that it is given")
	default:
		return err
	}
}
