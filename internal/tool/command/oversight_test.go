package command

import (
	"flag"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/dev/adaptertest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
)

// These tests need the real hc.dll and the suite.

var allOversights = flag.Bool("oversights", false, "try every oversight on the real hc.dll, and not only one")

func realHC(t *testing.T, grammar string) string {
	return "hcdll-shim batch " + grammar + ` {words} {output} --hc "` + testkit.Need(t, "HC_DLL") + `"`
}

func suiteLanguages(t *testing.T) []string {
	grammars, err := filepath.Glob(filepath.Join(testkit.Need(t, contract.SuiteVariable), "languages", "*", contract.GrammarFile))
	testkit.Must(t, err)
	slices.SortFunc(grammars, func(a, b string) int { return len(testkit.Read(t, a)) - len(testkit.Read(t, b)) })
	return grammars
}

func TestOversightsOfHermitCrabAreCaughtAndShrunk(t *testing.T) {
	reference, harness := realHC(t, "{grammar}"), testkit.Need(t, "HC_CONFORMANCE")
	testkit.Must(t, install())
	constructs := []string{"metathesis"}
	if *allOversights {
		constructs = slices.Sorted(maps.Keys(adaptertest.Oversights))
		isOnlyInEdgeCases := func(name string) bool { return name == "bound roots" || name == "rule direction" }
		constructs = slices.DeleteFunc(constructs, isOnlyInEdgeCases)
	}
	for _, construct := range constructs {
		t.Run(construct, func(t *testing.T) {
			root, faulty := t.TempDir(), testkit.Role("overlook", construct, "{grammar}")+" "+realHC(t, "@")
			dir := filepath.Join(root, "edge-cases", "found")
			isCaught := slices.ContainsFunc(suiteLanguages(t), func(grammar string) bool {
				if text := testkit.Read(t, grammar); adaptertest.Overlook(construct, text) == text {
					return false
				}
				var printed strings.Builder
				started := time.Now()
				code := Run(t.Context(), []string{"compare", grammar, "--reference", reference, "--adapter", faulty, "--generate", "300", "--shrink", dir}, &printed, &printed)
				t.Logf("%s: exit %d in %.0fs; %s", filepath.Base(filepath.Dir(grammar)), code, time.Since(started).Seconds(), regexp.MustCompile(`word: .*|cannot.*`).FindString(printed.String()))
				return code == 1
			})
			small, err := hcxml.Open(filepath.Join(dir, contract.GrammarFile))
			if !isCaught || err != nil || len(small.Morphemes()) > 4 {
				t.Fatalf("caught: %v; the case: %v", isCaught, err)
			}
			for _, side := range []struct {
				flags []string
				code  int
			}{{[]string{"--adapter", reference}, 0}, {[]string{"--adapter", faulty}, 1}, {nil, 0}} { // the last is upstream's self-check
				official := exec.Command("dotnet", append([]string{harness, "--fixtures", root, "--capabilities", "phonology"}, side.flags...)...)
				if printed, _ := official.CombinedOutput(); official.ProcessState.ExitCode() != side.code {
					t.Errorf("the official harness with %q did not exit %d:\n%s", side.flags, side.code, printed)
				}
			}
			exec.Command("hcdll-shim", "stop").Run()
		})
	}
}

func TestGeneratedWordsReachTheSuitesMorphemes(t *testing.T) {
	hc := realHC(t, "{grammar}")
	if !*allOversights {
		t.Skip("-oversights is not set")
	}
	allWords, allParsed := 0, 0
	for _, grammar := range suiteLanguages(t) {
		printed := morphshim(t, 0, "compare", grammar, "--reference", hc, "--adapter", hc, "--generate", "300")
		var words, parsed, reached, morphemes int
		_, figures, _ := strings.Cut(printed, "generated words: ")
		fmt.Sscanf(figures, "%d, of which the reference parses %d; they reach %d of %d", &words, &parsed, &reached, &morphemes)
		t.Logf("%s: %d of %d parse, and reach %d of %d", filepath.Base(filepath.Dir(grammar)), parsed, words, reached, morphemes)
		allWords, allParsed = allWords+words, allParsed+parsed
		if words == 0 || 10*reached < 9*morphemes {
			t.Error("under 90% of the morphemes")
		}
	}
	if 10*allParsed < allWords {
		t.Errorf("%d of %d words parse", allParsed, allWords)
	}
}

// labels are how the suite's exercises begin, for the constructs that have one of their own.
var labels = map[string]string{
	"obligatory slots": "Affix template slots", "optional slots": "Affix template slots", "co-occurrence": "MorphemeCoOccurrenceRule",
	"stem names": "Stem names", "rule features": "MPR features", "head features": "Syntactic feature agreement",
	"compounds": "CompoundingRule", "metathesis": "MetathesisRule", "simultaneous rules": "RewriteRule Simultaneous",
	"alpha variables": "Alpha-variable", "rule direction": "RewriteRule direction", "realizational rules": "RealizationalAffixProcessRule",
}

func TestOverlookedConstructIsRankedFirst(t *testing.T) {
	root, hc := testkit.Need(t, contract.SuiteVariable), realHC(t, "@")
	if !*allOversights {
		t.Skip("-oversights is not set")
	}
	for construct, label := range labels {
		faulty := testkit.Role("overlook", construct, "{grammar}") + " " + hc
		_, ranking, _ := strings.Cut(morphshim(t, 1, "run", root, "--capabilities", "phonology", "--adapter", faulty), "would fix:\n")
		if first, _, _ := strings.Cut(ranking, "\n"); !strings.Contains(first, "  "+label) {
			t.Errorf("%s:\n%s", construct, ranking)
		}
	}
}
