package output

import (
	"strings"
	"testing"

	"morphshim/internal/dev/testkit"
)

func TestNamesAreSingleDistinctTokens(t *testing.T) {
	n := newNames("Stem")
	var given []string
	for i, wanted := range []string{"3 SG", "stem", "Rule", "é", "a-b", "aB", strings.Repeat("x", 70)} {
		given = append(given, n.of(i, wanted))
	}
	testkit.Equal(t, "names", given, []string{"n3SG", "stemv2", "Rulev2", "n", "aB", "aBv2", strings.Repeat("x", 40)})
	testkit.Equal(t, "the same key", n.of(0, "other"), "n3SG")
}

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{"ka+": "ka+", "": `""`, "0": `"0"`, "a|b": `"a\x7cb"`, "s\th": `"s\th"`, `\a b`: `"\\a b"`} {
		testkit.Equal(t, text, quoteIfOdd(text), want)
	}
}

func TestMaxRootsIsCappedByTheGrammar(t *testing.T) {
	for maxRoots, want := range map[int]string{1: "n0", 3: "n2", 9: "n2"} {
		testkit.Equal(t, "the line", WithMaxRoots("Let MaxRoots be <s spare> = n1 | at most 2\n", maxRoots), "Let MaxRoots be <s spare> = "+want+" | at most 2\n")
	}
}
