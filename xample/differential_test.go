package xample

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"morphshim/hcdll"
	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/tool/randomgrammar"
)

var (
	grammars   = flag.Int("grammars", 40, "how many random grammars TestRandomGrammars compares")
	firstSeed  = flag.Uint64("seed", 1, "the seed of the first")
	keepDir    = flag.String("keep", "", "a folder in which to keep the cases that differ")
	ownGrammar = flag.String("grammar", "", "a grammar for TestGrammarParsesAsInHermitCrab")
	ownWords   = flag.String("words", "", "its word list")
	warmHC     = flag.Bool("warm", false, "ask a resident hc in host mode, which is faster than its batch command")
)

// mayProject leaves out what is always refused.
var mayProject = randomgrammar.Options{Without: []randomgrammar.Construct{
	randomgrammar.Phonology, randomgrammar.Guessing, randomgrammar.AlphaVariables, randomgrammar.DefaultSymbols,
}}

func randomCase(t testing.TB, seed uint64) (files textfile.Folder, constructs []randomgrammar.Construct) {
	sample, err := randomgrammar.Make(seed, mayProject)
	testkit.Must(t, err)
	sample.Settings.MakePartialsFinal = false
	files = textfile.Folder{"grammar.xml": sample.Document.Source, "morpher.json": sample.Settings.Stated(), "words.txt": strings.Join(sample.Words, "\n") + "\n"}
	return files, randomgrammar.In(sample.Document.Model(), sample.Settings)
}

// whyNotCompared finds a refusal, or a search that takes either engine too long for a test.
var whyNotCompared = regexp.MustCompile(`>: .*|within --(load-)?timeout`)

var particulars = regexp.MustCompile(`^>: |(root|rule|compound|affix)\d+`)

func TestRandomGrammarsParseAsInHermitCrab(t *testing.T) {
	hcFlags := []string{"--hc", testkit.Need(t, "HC_DLL"), "--timeout", "20s"}
	xampleFlags := []string{"--xample", testkit.Need(t, "XAMPLE"), "--timeout", "3s", "--load-timeout", "30s"}
	if *warmHC {
		hcFlags = append(hcFlags, "--keep-warm", "10s")
		defer shimtest.Run(t, &hcdll.Engine{}, "stop")
	}
	var mu sync.Mutex
	var projected, words, parsed, lost int
	refusals, compared := map[string]int{}, map[randomgrammar.Construct]int{}
	t.Run("seed", func(t *testing.T) {
		for seed := *firstSeed; seed < *firstSeed+uint64(*grammars); seed++ {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				files, constructs := randomCase(t, seed)
				defer func() {
					if t.Failed() && *keepDir != "" {
						dir := filepath.Join(*keepDir, fmt.Sprint(seed))
						os.RemoveAll(dir)
						testkit.Must(t, files.Write(dir))
					}
				}()
				grammar := filepath.Join(testkit.Dir(t, files), "grammar.xml")
				got := shimtest.Batch(t, &Engine{}, grammar, files["words.txt"], xampleFlags...)
				want := got
				if got.Code == exit.OK {
					want = shimtest.Batch(t, &hcdll.Engine{}, grammar, files["words.txt"], hcFlags...)
				}
				if reason := whyNotCompared.FindString(want.Stderr); want.Code != exit.OK && reason != "" {
					mu.Lock()
					defer mu.Unlock()
					if got.Code == exit.OK {
						reason = "from hc: " + reason
					}
					t.Log(reason)
					refusals[particulars.ReplaceAllString(reason, "…")]++
					return
				}
				want.Want(t, exit.OK)
				confirmed := 0
				if !slices.Equal(got.Rows, want.Rows) {
					confirmed = checkDifferences(t, grammar, files["words.txt"], hcFlags, xampleFlags)
				}
				mu.Lock()
				defer mu.Unlock()
				projected, words, lost = projected+1, words+len(want.Rows), lost+confirmed
				for _, construct := range constructs {
					compared[construct]++
				}
				for _, row := range want.Rows {
					if strings.Contains(row, " ok ") && !strings.HasSuffix(row, " -") {
						parsed++
					}
				}
			})
		}
	})
	t.Logf("projected %d of %d grammars; %d of %d words parse; hc loses %d analyses", projected, *grammars, parsed, words, lost)
	t.Logf("grammars compared, by construct: %v", compared)
	for _, reason := range slices.Sorted(maps.Keys(refusals)) {
		t.Logf("%4d not compared: %s", refusals[reason], reason)
	}
	if projected*2 <= *grammars || parsed*10 <= words {
		t.Error("too little was compared: over half the grammars must be projected, and over a tenth of their words must parse")
	}
}

// TestGrammarParsesAsInHermitCrab compares on a grammar and a word list of your own.
func TestGrammarParsesAsInHermitCrab(t *testing.T) {
	hcFlags, xampleFlags := []string{"--hc", testkit.Need(t, "HC_DLL")}, []string{"--xample", testkit.Need(t, "XAMPLE")}
	if *ownGrammar == "" {
		t.Skip("-grammar and -words are not given")
	}
	t.Logf("hc loses %d analyses", checkDifferences(t, *ownGrammar, testkit.Read(t, *ownWords), hcFlags, xampleFlags))
}
