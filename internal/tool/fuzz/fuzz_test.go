package fuzz

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/adaptertest"
	"morphshim/internal/dev/runnertest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/randomgrammar"
)

// slots lists the faults of a side, which is adaptertest.Slots.
func slots(faults ...string) []string { return faults }

// fuzzWith returns what the command would print.
func fuzzWith(t *testing.T, code int, reference, tested []string, r *Run) string {
	t.Helper()
	var printed strings.Builder
	r.Comparer, r.Seed, r.Jobs = adaptertest.Comparer(time.Second/4, reference, tested), 1, 1
	r.Options.Without, r.Print = []randomgrammar.Construct{randomgrammar.Settings}, func(text string) { printed.WriteString(text) }
	err := r.Do(t.Context())
	done := r.Report("fuzz")
	err = cmp.Or(err, done.Err)
	fmt.Fprintln(&printed, strings.Join(done.Summary, "\n"), err)
	if got := adaptertest.Exit(err); got != code {
		t.Errorf("exit %d, want %d:\n%s", got, code, printed.String())
	}
	return printed.String()
}

func casesIn(t *testing.T, suite string) []string {
	dirs, err := filepath.Glob(filepath.Join(suite, "edge-cases", "*seed-*"))
	testkit.Must(t, err)
	return dirs
}

func TestFuzzFindsAPlantedFaultAndShrinksItToItsConstruct(t *testing.T) {
	for name, c := range map[string]struct {
		adapter []string
		left    string
	}{
		"an overlooked construct": {slots("overlook=optional slots"), "templates"},
		"a crash":                 {slots("crash-with=isBound"), "bound-roots"},
		"a hang":                  {slots("hang-with=<Slot"), "templates"},
		"a rejected grammar":      {slots("reject-with=<CompoundingRule"), "compounds"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			suite := testkit.Dir(t, textfile.Folder{"edge-cases/notes.txt": "mine"})
			printed := fuzzWith(t, 1, slots(), c.adapter, &Run{Grammars: 300, CaseDir: suite})
			testkit.Contains(t, printed, "[DIFF] seed ", "constructs left: "+c.left, "differences: 1")
			cases := casesIn(t, suite)
			testkit.Equal(t, "cases", len(cases), 1)
			small, err := hcxml.Open(filepath.Join(cases[0], "grammar.xml"))
			testkit.Must(t, err)
			if len(small.Morphemes()) > 3 {
				t.Errorf("too much is left:\n%s", small.Source)
			}
			seed := regexp.MustCompile(`\[DIFF\] seed (\d+)`).FindStringSubmatch(printed)[1]
			testkit.Contains(t, testkit.Read(t, cases[0], "words.yaml"), "requires: []", "--seed "+seed+" ", "Constructs left: "+c.left)
			runnertest.Want(t, 0, suite, adaptertest.Slots())
			runnertest.Want(t, 1, suite, adaptertest.Slots(c.adapter...))
			testkit.Equal(t, "the user's file", testkit.Read(t, suite, "edge-cases", "notes.txt"), "mine")
		})
	}
}

func TestFuzzGroupsLikeDifferencesAndOverwritesNoCase(t *testing.T) {
	t.Parallel()
	suite, faulty := t.TempDir(), slots("crash-with=isBound", "reject-with=<CompoundingRule")
	printed := fuzzWith(t, 1, slots(), faulty, &Run{Grammars: 40, KeepGoing: true, CaseDir: suite})
	testkit.Contains(t, printed, "differences: 2", "grammars that differ like seed ", "--grammars 40 --without settings --keep-going")
	testkit.Equal(t, "cases", len(casesIn(t, suite)), 2)
	fuzzWith(t, 1, slots(), faulty, &Run{Grammars: 40, CaseDir: suite})
	testkit.Equal(t, "cases after a second run", len(casesIn(t, suite)), 3)
}

func TestFuzzRaisesNoFalseAlarm(t *testing.T) {
	for fault, says := range map[string]string{
		"none":                  "30 grammars compared, 0 skipped",
		"crash-with=<Compound":  `crashed: [1-9]\d*\n +seed \d+ \(`,
		"reject-with=<Compound": `crashed: [1-9]\d*\n +seed \d+.*exit status 1`,
		"hang-with=isBound":     `too slow: [1-9]\d*\n +seed \d+ \(`,
		"flaky-with=<Compound":  `varied: [1-9]`,
		"refuse-with=<Compound": `compared, [1-9]\d* skipped`,
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			for _, adapter := range [][]string{slots(fault), slots()} {
				if printed := fuzzWith(t, 0, slots(fault), adapter, &Run{Grammars: 30}); !regexp.MustCompile(says).MatchString(printed) {
					t.Errorf("it does not say %q:\n%s", says, printed)
				}
			}
		})
	}
}

func TestFuzzHoldsAnAdapterToItsEveryAnswer(t *testing.T) {
	t.Parallel()
	testkit.Contains(t, fuzzWith(t, 1, slots(), slots("flaky-with=<Compound"), &Run{Grammars: 30}), "the adapter disagrees with itself")
	once := slots("rare-with=<Language", filepath.Join(t.TempDir(), "count"))
	testkit.Contains(t, fuzzWith(t, 1, slots(), once, &Run{Grammars: 10}), "the adapter disagrees with itself")
}

func TestFuzzSaysWhatOnlyTheAdapterCanDo(t *testing.T) {
	t.Parallel()
	run := &Run{Grammars: 10}
	testkit.Contains(t, fuzzWith(t, 0, slots("reject-with=<Compound"), slots(), run), "only the adapter could answer: ")
	first := slices.IndexFunc(run.tally.leftOut, func(f compare.Finding) bool { return f.Run == "seed 7" && f.Kind == compare.Refused })
	testkit.Equal(t, "the finding on seed 7 is the adapter's alone", run.tally.leftOut[first].IsAdapterOnly, true)
}

func TestFuzzNeverPassesWhatItDidNotCompare(t *testing.T) {
	t.Parallel()
	for says, sides := range map[string][2][]string{
		"the adapter cannot run a grammar of only roots": {slots(), slots("reject-with=<Language")},
		"gave no word an analysis with ids":              {slots("no-ids-with=<Language"), slots("no-ids-with=<Language")},
		"the reference answered no word":                 {slots("crash-at-once"), slots()},
	} {
		testkit.Contains(t, fuzzWith(t, 2, sides[0], sides[1], &Run{Grammars: 3}), says)
	}
}
