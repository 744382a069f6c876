package hcdll

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/randomgrammar"
)

var (
	grammars   = flag.Int("grammars", 10, "how many random grammars why-not is held to batch on")
	firstSeed  = flag.Uint64("seed", 1, "the seed of the first")
	ownGrammar = flag.String("grammar", "", "a further grammar for that")
	ownWords   = flag.String("words", "", "its word list")
)

// heldFlags have --ids id, so that a row's ids lead back to the grammar's elements.
func heldFlags(t *testing.T) []string {
	return []string{"--hc", testkit.Need(t, "HC_DLL"), "--ids", "id", "--timeout", "5s"}
}

func TestWhyNotAcceptsJustWhatBatchGives(t *testing.T) {
	testkit.Need(t, "HC_DLL")
	counts := &outcomeCounts{of: map[string]int{}}
	t.Run("seed", func(t *testing.T) {
		for seed := *firstSeed; seed < *firstSeed+uint64(*grammars); seed++ {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				sample, err := randomgrammar.Make(seed, randomgrammar.Options{})
				testkit.Must(t, err)
				sample.Settings.MakePartialsFinal = false
				dir := testkit.Dir(t, textfile.Folder{"grammar.xml": sample.Document.Source, "morpher.json": sample.Settings.Stated()})
				holdToBatch(t, filepath.Join(dir, "grammar.xml"), strings.Join(sample.Words, "\n"), counts)
			})
		}
	})
	if *ownGrammar != "" {
		holdToBatch(t, *ownGrammar, testkit.Read(t, *ownWords), counts)
	}
	queries, unknown := 0, 0
	for _, outcome := range slices.Sorted(maps.Keys(counts.of)) {
		t.Logf("%7d %s", counts.of[outcome], outcome)
		if queries += counts.of[outcome]; strings.HasPrefix(outcome, contract.Unknown) {
			unknown += counts.of[outcome]
		}
	}
	if counts.of[contract.Accepted] == 0 || unknown*20 >= queries {
		t.Errorf("of %d queries, %d are accepted and %d unknown", queries, counts.of[contract.Accepted], unknown)
	}
}

type outcomeCounts struct {
	sync.Mutex
	of map[string]int
}

// claim is a word with the ids of its morphemes, joined by plus signs.
type claim struct{ word, ids string }

func batchClaims(t *testing.T, grammar, words string) (map[claim]bool, []string) {
	result := shimtest.Batch(t, &Engine{}, grammar, words, heldFlags(t)...)
	if result.Code != exit.OK {
		t.Skip("hc itself fails here: ", result.Stderr)
	}
	given := map[claim]bool{}
	var all []string
	for line := range strings.Lines(testkit.Read(t, result.Output)) {
		if row, err := contract.ParseRow(strings.TrimRight(line, "\r\n")); err == nil && row.Status != contract.Started {
			all = append(all, row.Word)
			for _, entry := range row.Entries() {
				given[claim{row.Word, contract.IDsOf(row.Word, entry)}] = true
			}
		}
	}
	return given, all
}

func holdToBatch(t *testing.T, grammar, words string, counts *outcomeCounts) {
	const mostChoices = 8
	document, err := hcxml.Load(grammar)
	testkit.Must(t, err)
	allomorphs := allomorphsOf(document.Language)
	given, all := batchClaims(t, grammar, words)
	var queries []string
	var asked []claim
	for _, c := range withNearMisses(given, all, slices.Sorted(maps.Keys(allomorphs))) {
		choices := spellOut(strings.Split(c.ids, "+"), allomorphs)
		if !given[c] { // a long word has thousands
			choices = choices[:min(mostChoices, len(choices))]
		}
		for _, morphs := range choices {
			queries, asked = append(queries, query(c.word, morphs...)), append(asked, c)
		}
	}
	result, verdicts := askWhyNot(t, grammar, queries, heldFlags(t)...)
	result.Want(t, exit.OK)
	isAccepted := map[claim]bool{}
	counts.Lock()
	for i, v := range verdicts {
		isAccepted[asked[i]] = isAccepted[asked[i]] || v.Result == contract.Accepted
		kind, _ := v.Failure["kind"].(string)
		reason, _ := v.Failure["hc_reason"].(string)
		counts.of[strings.Join(slices.Compact(strings.Fields(v.Result+" "+v.Stop.Reason+" "+kind+" "+reason)), " ")]++
		if reason := v.Stop.Reason; reason == "engine_failure" || reason == "unsupported_build" || kind == "lost_by_search" {
			t.Log(queries[i], v)
		}
	}
	counts.Unlock()
	for c, accepted := range isAccepted {
		if accepted != given[c] && !batchEverGives(t, grammar, c, accepted) {
			t.Errorf("%s as %s: why-not accepts it: %v; batch gives it: %v", c.word, c.ids, accepted, given[c])
		}
	}
	for c := range given {
		if _, wasAsked := isAccepted[c]; !wasAsked && c.ids != "" {
			t.Errorf("%s as %s: no query could be made", c.word, c.ids)
		}
	}
}

// batchEverGives is for a word on which hc itself varies.
func batchEverGives(t *testing.T, grammar string, c claim, wanted bool) bool {
	for range 40 {
		if given, _ := batchClaims(t, grammar, c.word); given[c] == wanted {
			t.Logf("hc varies on %s as %s", c.word, c.ids)
			return true
		}
	}
	return false
}

// allomorphsOf has the ids of each morpheme's allomorphs. Under "" are the patterns, from which roots are guessed.
func allomorphsOf(language *hcxml.Language) map[string][]string {
	ids := map[string][]string{}
	for _, stratum := range language.Strata {
		for _, entry := range stratum.Entries {
			for _, allomorph := range entry.Allomorphs {
				ids[entry.ID] = append(ids[entry.ID], allomorph.ID)
				if strings.ContainsAny(allomorph.Shape, "*(") {
					ids[""] = []string{allomorph.ID}
				}
			}
		}
		for _, rule := range stratum.Rules {
			for _, subrule := range rule.Subrules {
				if subrule.ID != "" {
					ids[rule.ID] = append(ids[rule.ID], subrule.ID)
				}
			}
		}
	}
	return ids
}

// withNearMisses adds, for each analysis, others with a morpheme added, dropped or moved, and the same one for another word.
func withNearMisses(given map[claim]bool, words, morphemes []string) (claims []claim) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range slices.SortedFunc(maps.Keys(given), func(a, b claim) int { return strings.Compare(a.word+" "+a.ids, b.word+" "+b.ids) }) {
		ids := strings.Split(c.ids, "+")
		at := random.IntN(len(ids))
		dropped := slices.Delete(slices.Clone(ids), at, at+1)
		added := slices.Insert(slices.Clone(ids), random.IntN(len(ids)+1), morphemes[random.IntN(len(morphemes))])
		for _, other := range [][]string{ids, dropped, added, append(slices.Clone(dropped), ids[at])} {
			claims = append(claims, claim{c.word, strings.Join(other, "+")})
		}
		claims = append(claims, claim{words[random.IntN(len(words))], c.ids})
	}
	return claims
}

// spellOut gives each choice of allomorphs, as "morpheme:allomorph".
func spellOut(morphemes []string, allomorphs map[string][]string) (choices [][]string) {
	if len(morphemes) == 0 {
		return [][]string{nil}
	}
	own, isKnown := allomorphs[morphemes[0]]
	if !isKnown {
		own = allomorphs[""]
	}
	if morphemes[0] == "" {
		return nil
	}
	for _, rest := range spellOut(morphemes[1:], allomorphs) {
		for _, id := range own {
			choices = append(choices, append([]string{morphemes[0] + ":" + id}, rest...))
		}
	}
	return choices
}
