package command

import (
	"context"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
)

func fuzzWith(t *testing.T, code int, reference, adapter string, flags ...string) string {
	t.Helper()
	return morphshim(t, code, append([]string{"fuzz", "--reference", reference, "--adapter", adapter, "--seed", "1", "--jobs", "1"}, flags...)...)
}

func casesIn(t *testing.T, suite string) []string {
	dirs, err := filepath.Glob(filepath.Join(suite, "edge-cases", "*seed-*"))
	testkit.Must(t, err)
	return dirs
}

func TestFuzzFindsAPlantedFaultAndShrinksItToItsConstruct(t *testing.T) {
	for name, c := range map[string]struct{ adapter, left string }{
		"an overlooked construct": {slotsOverlooking("optional slots"), "templates"},
		"a crash":                 {slots("crash-with=isBound"), "bound-roots"},
		"a hang":                  {slots("hang-with=<Slot"), "templates"},
		"a rejected grammar":      {slots("reject-with=<CompoundingRule"), "compounds"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			suite := testkit.Dir(t, textfile.Folder{"edge-cases/notes.txt": "mine"})
			printed := fuzzWith(t, 1, slots(), c.adapter, "--grammars", "300", "--shrink", suite, "--timeout", "1s")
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
			morphshim(t, 0, "run", suite, "--adapter", slots())
			morphshim(t, 1, "run", suite, "--adapter", c.adapter, "--timeout", "1s")
			testkit.Equal(t, "the user's file", testkit.Read(t, suite, "edge-cases", "notes.txt"), "mine")
		})
	}
}

func TestFuzzGroupsLikeDifferencesAndOverwritesNoCase(t *testing.T) {
	t.Parallel()
	suite, faulty := t.TempDir(), slots("crash-with=isBound", "reject-with=<CompoundingRule")
	printed := fuzzWith(t, 1, slots(), faulty, "--grammars", "40", "--keep-going", "--shrink", suite)
	testkit.Contains(t, printed, "differences: 2", "grammars that differ like seed ", "--grammars 40 --without settings --keep-going")
	testkit.Equal(t, "cases", len(casesIn(t, suite)), 2)
	fuzzWith(t, 1, slots(), faulty, "--grammars", "40", "--shrink", suite)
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
			for _, adapter := range []string{slots(fault), slots()} {
				if printed := fuzzWith(t, 0, slots(fault), adapter, "--grammars", "30"); !regexp.MustCompile(says).MatchString(printed) {
					t.Errorf("it does not say %q:\n%s", says, printed)
				}
			}
		})
	}
}

func TestFuzzHoldsAnAdapterToItsEveryAnswer(t *testing.T) {
	t.Parallel()
	testkit.Contains(t, fuzzWith(t, 1, slots(), slots("flaky-with=<Compound"), "--grammars", "30"), "the adapter disagrees with itself")
	once := slots("rare-with=<Language", filepath.Join(t.TempDir(), "count"))
	testkit.Contains(t, fuzzWith(t, 1, slots(), once, "--grammars", "10"), "the adapter disagrees with itself")
}

func TestFuzzNeverPassesWhatItDidNotCompare(t *testing.T) {
	t.Parallel()
	for says, sides := range map[string][2]string{
		"the adapter cannot run a grammar of only roots": {slots(), slots("reject-with=<Language")},
		"the reference cannot run":                       {"no-such-program", slots()},
		"gave no word an analysis with ids":              {slots("no-ids-with=<Language"), slots("no-ids-with=<Language")},
		"the reference answered no word":                 {slots("crash-at-once"), slots()},
		"take --ids and --engine-grammar out":            {slots(), slots() + " --ids gloss"},
	} {
		testkit.Contains(t, fuzzWith(t, 2, sides[0], sides[1], "--grammars", "3"), says)
	}
	testkit.Contains(t, fuzzWith(t, 2, slots(), slots(), "--without", "phonolgy"), "choose among phonology")
	testkit.Contains(t, fuzzWith(t, 2, slots(), slots(), "--for", "1s", "--grammars", "3"), "not both")
}

func TestStoppedFuzzKeepsItsReport(t *testing.T) {
	t.Parallel()
	testkit.Must(t, install())
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Second)
	defer stop()
	report := t.TempDir()
	var printed strings.Builder
	testkit.Equal(t, "exit", Run(ctx, []string{"fuzz", "--reference", slots(), "--adapter", slots(), "--report", report}, &printed, &printed), 2)
	testkit.Contains(t, printed.String(), "repeat the run: morphshim fuzz")
	testkit.Contains(t, testkit.Read(t, report, "index.html"), "Partial", "grammars compared")
}

func TestFuzzSaysWhatOnlyTheAdapterCanDo(t *testing.T) {
	t.Parallel()
	report := t.TempDir()
	testkit.Contains(t, fuzzWith(t, 0, slots("reject-with=<Compound"), slots(), "--grammars", "10", "--report", report), "only the adapter could answer: ")
	testkit.Contains(t, testkit.Read(t, report, "findings.jsonl"), `{"run":"seed 7","kind":"refused"`, `"adapter_only":true`)
}
