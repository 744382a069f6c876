package fuzz

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"morphshim/internal/compare"
	"morphshim/internal/contract"
	"morphshim/internal/randomgrammar"
)

// tally is what the grammars so far have come to.
type tally struct {
	tried, compared int // grammars
	words, parsed   int
	troubles        map[compare.Trouble]int
	isReached       map[randomgrammar.Construct]bool // by a word that parsed
}

func (r *Run) count(result *compare.Result, sample *randomgrammar.Sample) {
	// Rows without ids would be equal whatever the analyses.
	parsed := slices.DeleteFunc(result.Parsed(), func(ids []string) bool { return len(ids) == 0 })
	var reached []randomgrammar.Construct
	if len(parsed) > 0 {
		reached = constructsAround(sample, slices.Concat(parsed...))
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	t := &r.tally
	if t.tried == 0 {
		t.troubles, t.isReached = map[compare.Trouble]int{}, map[randomgrammar.Construct]bool{}
	}
	t.tried++
	t.troubles[result.Trouble]++
	t.compared += min(1, result.Compared)
	t.words += result.Compared
	t.parsed += len(parsed)
	for _, c := range reached {
		t.isReached[c] = true
	}
}

// Status is the line of progress.
func (r *Run) Status() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.started.IsZero() {
		return "starting both sides"
	}
	return fmt.Sprintf("%v: %d grammars, %d words, %d differences", time.Since(r.started).Round(time.Second), r.tally.tried, r.tally.words, len(r.groups))
}

// Results has one for each group of differences.
func (r *Run) Results() (results []*compare.Result) {
	for _, g := range r.groups {
		if g.Alike > 0 {
			g.Notes = append(g.Notes, fmt.Sprintf("further grammars that differ like this one: %d", g.Alike))
		}
		results = append(results, g.Result)
	}
	return results
}

// Summary is the lines with which a run ends. The command is its own, up to the flags that choose the grammars.
func (r *Run) Summary(command string) (lines []string) {
	t := r.tally
	add := func(isWanted bool, format string, args ...any) {
		if isWanted {
			lines = append(lines, fmt.Sprintf(format, args...))
		}
	}
	add(true, "totals: %d grammars compared, %d skipped; %d words, of which %s parse; differences: %d",
		t.compared, t.troubles[compare.Unsupported], t.words, contract.Percent(t.parsed, t.words), len(r.groups))
	crashed, hung, varied := t.troubles[compare.ReferenceCrashed], t.troubles[compare.ReferenceHung], t.troubles[compare.ReferenceVaried]
	add(crashed+hung+varied > 0, "grammars on which the reference crashed: %d; was too slow: %d; varied: %d", crashed, hung, varied)
	add(len(r.doubts) > 0, "grammars on which the adapter varied, too seldom to tell it from the reference: %d, such as %s", len(r.doubts), r.firstDoubt())
	unreached := slices.DeleteFunc(r.Options.Possible(), func(c randomgrammar.Construct) bool { return t.isReached[c] })
	add(len(unreached) > 0, "constructs that no parsed word reached: %s", randomgrammar.Join(unreached, ", "))
	for _, g := range r.groups {
		add(g.Alike > 0, "grammars that differ like %s: %d more", g.ID, g.Alike)
		add(g.sample != nil, "repeat %s: %s %s", g.ID, command, r.flags(g.Seed, 1))
	}
	add(true, "repeat the run: %s %s", command, r.flags(r.Seed, max(1, r.made)))
	return lines
}

func (r *Run) firstDoubt() string {
	if len(r.doubts) == 0 {
		return ""
	}
	return r.doubts[0].ID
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

// Err is nil only if words were parsed and compared, and none differed.
func (r *Run) Err() error {
	switch t := r.tally; {
	case len(r.groups) > 0:
		return compare.ErrDiffers
	case t.compared == 0 && t.troubles[compare.Unsupported] > 0:
		return errors.New("nothing was compared, as a side refused the grammars; leave out what it lacks, as with --without phonology")
	case t.compared == 0:
		return errors.New("nothing was compared, as the reference answered no word; try it with morphshim check")
	case t.parsed == 0:
		return errors.New("nothing was compared but rejections: the reference gave no word an analysis with ids; it must read the grammar.xml that it is given")
	}
	return nil
}
