package xample

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"morphshim/hcdll"
	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
)

// checkDifferences runs both engines. An analysis that only XAmple finds is right if hc's generator
// builds the word from it; it returns how many those are. One that only hc finds is our fault, unless hc
// has merely mislisted the morphs around a zero affix.
func checkDifferences(t *testing.T, grammar, words string, hcFlags, xampleFlags []string) (confirmed int) {
	t.Helper()
	ours := shimtest.Batch(t, &Engine{}, grammar, words, slices.Concat(xampleFlags, []string{"--ids=id"})...).Want(t, exit.OK).Rows
	theirs := shimtest.Batch(t, &hcdll.Engine{}, grammar, words, slices.Concat(hcFlags, []string{"--ids=id"})...).Want(t, exit.OK).Rows
	if t.Failed() || len(ours) != len(theirs) {
		t.Fatalf("%d rows against hc's %d", len(ours), len(theirs))
	}
	named := withElementIDs(t, grammar)
	source, err := named.Grammar()
	testkit.Must(t, err)
	roots, zeros := rootsAndZeros(source.Language)
	hasZero := func(entry string) bool {
		return slices.ContainsFunc(idsOf(entry), func(id string) bool { return zeros[id] })
	}
	// isListedAs reports whether hc may print our entry as its own.
	isListedAs := func(our, their string) bool {
		return our == their || hasZero(our) && shapeOf(our) == shapeOf(their) && len(minus(slices.Compact(slices.Sorted(slices.Values(idsOf(their)))), idsOf(our))) == 0
	}

	var claims []claim
	for i := range ours {
		our, their := strings.SplitN(ours[i], " ", 4), strings.SplitN(theirs[i], " ", 4)
		if !slices.Equal(our[:3], their[:3]) {
			t.Errorf("\n    hc: %.300s\nxample: %.300s", theirs[i], ours[i])
		}
		ourEntries, theirEntries := contract.Entries(our[1], our[3]), contract.Entries(their[1], their[3])
		for _, entry := range minus(theirEntries, ourEntries) {
			if len(zeros) > 0 && !slices.ContainsFunc(idsOf(entry), func(id string) bool { return roots[id] }) {
				continue // hc has dropped the root from its list, and with it the root's conditions
			}
			if slices.ContainsFunc(ourEntries, func(our string) bool { return hasZero(our) && isListedAs(our, entry) }) {
				continue
			}
			if len(zeros) == 0 || !variesInHC(t, grammar, our[1], hcFlags) {
				t.Errorf("%s: only hc finds %s\n    hc: %.300s\nxample: %.300s", our[1], entry, their[3], our[3])
			}
		}
		extra := minus(ourEntries, theirEntries)
		confirmed += len(extra)
		for _, entry := range slices.Compact(extra) {
			claims = append(claims, claim{our[1], entry, len(ourEntries) - len(minus(ourEntries, slices.Repeat([]string{entry}, len(ourEntries))))})
		}
	}
	// The generator is not told which rule joins two roots, so it counts their orders as one.
	countsCompounds := strings.Count(named.Source, "<CompoundingRule") < 2
	for i, built := range buildWithHC(t, named, claims) {
		c := claims[i]
		matches := slices.DeleteFunc(slices.Clone(built), func(their string) bool { return !isListedAs(c.entry, their) })
		if len(matches) == 0 || len(matches) < c.times && countsCompounds && !hasZero(c.entry) {
			t.Errorf("%s: XAmple finds %s %d times, but hc's generator builds %q", c.word, c.entry, c.times, built)
		}
	}
	return confirmed
}

// variesInHC is for a word in which hc drops a morph from its list now and then, and with it that morph's conditions.
func variesInHC(t *testing.T, grammar, word string, hcFlags []string) bool {
	signatures := map[string]bool{}
	for _, row := range shimtest.Batch(t, &hcdll.Engine{}, grammar, strings.Repeat(word+"\n", 50), hcFlags...).Rows {
		signatures[strings.SplitN(row, " ", 4)[3]] = true
	}
	return len(signatures) > 1
}

// claim is an analysis that XAmple finds more often than hc.
type claim struct {
	word, entry string
	times       int
}

func idsOf(entry string) []string {
	ids, _, _ := strings.Cut(entry, "|")
	return strings.FieldsFunc(ids, func(r rune) bool { return r == '+' })
}

func shapeOf(entry string) string {
	_, shape, _ := strings.Cut(entry, "|")
	return shape
}

// minus subtracts one multiset from another.
func minus(from, taken []string) []string {
	rest := slices.Clone(from)
	for _, item := range taken {
		if at := slices.Index(rest, item); at >= 0 {
			rest = slices.Delete(rest, at, at+1)
		}
	}
	return rest
}

func withElementIDs(t *testing.T, grammar string) *hcxml.Document {
	var ids hcxml.IDs
	testkit.Must(t, ids.Set("id"))
	document, err := hcxml.Open(grammar)
	testkit.Must(t, err)
	document, err = document.WithIDs(ids)
	testkit.Must(t, err)
	return document
}

// rootsAndZeros returns the entries, and the rules with a subrule that only copies parts of the stem, each once.
func rootsAndZeros(language *hcxml.Language) (roots, zeros map[string]bool) {
	roots, zeros = map[string]bool{}, map[string]bool{}
	for _, stratum := range language.Strata {
		for _, entry := range stratum.Entries {
			roots[entry.ID] = true
		}
		for _, rule := range stratum.Rules {
			for _, subrule := range rule.Subrules {
				copied := map[string]bool{}
				for _, action := range subrule.Output.Actions {
					if action.Tag == hcxml.CopyFromInput {
						copied[action.Part] = true
					}
				}
				if len(copied) == len(subrule.Output.Actions) && rule.Tag != hcxml.CompoundingRule {
					zeros[rule.ID] = true
				}
			}
		}
	}
	return roots, zeros
}

var (
	compileGenerator sync.Once
	generatorProgram string
)

// buildWithHC returns, for each claim, the entries that hc's generator builds its word with.
func buildWithHC(t *testing.T, document *hcxml.Document, claims []claim) (built [][]string) {
	t.Helper()
	if len(claims) == 0 {
		return nil
	}
	compileGenerator.Do(func() {
		libraries, _ := filepath.Glob(filepath.Join(filepath.Dir(testkit.Need(t, "HC_DLL")), "SIL.*.dll"))
		generatorProgram = testkit.CompileCSharp(t, "generate.dll", libraries, filepath.Join("testdata", "Generate.cs"))
	})
	settings := contract.DefaultSettings
	if stated, err := contract.ReadSettings(filepath.Join(filepath.Dir(document.Path), contract.SettingsFile)); err == nil {
		settings = stated
	}
	var input strings.Builder
	for _, c := range claims {
		fmt.Fprintf(&input, "%s\t%s\n", c.word, strings.Join(idsOf(c.entry), "\t"))
	}
	grammar := filepath.Join(testkit.Dir(t, textfile.Folder{"grammar.xml": document.Source}), "grammar.xml")
	cmd := exec.Command("dotnet", generatorProgram, grammar, fmt.Sprint(settings.MaxRoots))
	cmd.Stdin, cmd.Stderr = strings.NewReader(input.String()), os.Stderr
	output, err := cmd.Output()
	testkit.Must(t, err)
	for line := range strings.Lines(string(output)) {
		built = append(built, strings.FieldsFunc(line, func(r rune) bool { return r == '\t' || r == '\r' || r == '\n' }))
	}
	testkit.Equal(t, "the generator's answers", len(built), len(claims))
	return built
}
