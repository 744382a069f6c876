package command

import (
	"context"
	"strings"
	"testing"
	"time"

	"morphshim/internal/dev/testkit"
)

func fuzzWith(t *testing.T, code int, reference, adapter string, flags ...string) string {
	t.Helper()
	return morphshim(t, code, append([]string{"fuzz", "--reference", reference, "--adapter", adapter, "--seed", "1", "--jobs", "1"}, flags...)...)
}

func TestFuzzRefusesWhatItCannotCompare(t *testing.T) {
	t.Parallel()
	for says, sides := range map[string][2]string{
		"the reference cannot run":            {"no-such-program", slots()},
		"take --ids and --engine-grammar out": {slots(), slots() + " --ids gloss"},
	} {
		testkit.Contains(t, fuzzWith(t, 2, sides[0], sides[1], "--grammars", "3"), says)
	}
	testkit.Contains(t, fuzzWith(t, 2, slots(), slots(), "--without", "phonolgy"), "choose among phonology")
	testkit.Contains(t, fuzzWith(t, 2, slots(), slots(), "--for", "1s", "--grammars", "3"), "not both")
}

func TestStoppedFuzzKeepsItsReport(t *testing.T) {
	t.Parallel()
	testkit.Must(t, install())
	ctx, stop := context.WithTimeout(t.Context(), time.Second/2)
	defer stop()
	report := t.TempDir()
	var printed strings.Builder
	testkit.Equal(t, "exit", Run(ctx, []string{"fuzz", "--reference", slots(), "--adapter", slots(), "--report", report}, &printed, &printed), 2)
	testkit.Contains(t, printed.String(), "repeat the run: morphshim fuzz")
	testkit.Contains(t, testkit.Read(t, report, "index.html"), "Partial", "grammars compared")
}

func TestFuzzWritesItsCaseAndWhatItLeftOut(t *testing.T) {
	t.Parallel()
	suite, report := t.TempDir(), t.TempDir()
	printed := morphshim(t, 1, "fuzz", "--reference", slots("reject-with=<Compound"), "--adapter", slots("other-ids-always"),
		"--seed", "7", "--grammars", "2", "--keep-going", "--shrink", suite, "--report", report)
	testkit.Contains(t, printed, "wrote the case "+suite, "--seed 7 --grammars 2 --without settings --keep-going")
	testkit.Contains(t, testkit.Read(t, report, "findings.jsonl"), `{"run":"seed 7","kind":"refused"`, `"adapter_only":true`)
}
