package xample

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"morphshim/hcdll"
	"morphshim/internal/exit"
	"morphshim/internal/testkit"
	"morphshim/internal/textfile"
	"morphshim/shims/shimtest"
)

var (
	grammars  = flag.Int("grammars", 40, "how many random grammars TestRandomGrammars compares")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first")
	keepDir   = flag.String("keep", "", "a folder in which to keep the cases that differ")
	warmHC    = flag.Bool("warm", false, "ask a resident hc in host mode, which is faster than its batch command")
)

func randomCase(seed uint64) textfile.Folder {
	g := newGenerator(seed)
	files := textfile.Folder{"grammar.xml": g.grammar(), "words.txt": strings.Join(g.words(50), "\n") + "\n"}
	if g.use("compound", 0.4) {
		files["morpher.json"] = fmt.Sprintf(`{"MaxRoots": %d}`, pick(g, []int{1, 3, 3}))
	}
	return files
}

// whyNotCompared finds a refusal, or a search that takes either engine too long for a test.
var whyNotCompared = regexp.MustCompile(`>: [^\d\n]{0,40}|no reply within --timeout`)

func TestRandomGrammarsParseAsInHermitCrab(t *testing.T) {
	hcFlags := []string{"--hc", testkit.Need(t, "HC_DLL"), "--timeout", "20s"}
	xample := testkit.Need(t, "XAMPLE")
	if *warmHC {
		hcFlags = append(hcFlags, "--keep-warm", "10s")
		defer shimtest.Run(t, &hcdll.Engine{}, "stop")
	}
	var mu sync.Mutex
	var projected, words, parsed int
	refusals := map[string]int{}
	t.Run("seed", func(t *testing.T) {
		for seed := *firstSeed; seed < *firstSeed+uint64(*grammars); seed++ {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				files := randomCase(seed)
				defer func() {
					if t.Failed() && *keepDir != "" {
						dir := filepath.Join(*keepDir, fmt.Sprint(seed))
						os.RemoveAll(dir)
						testkit.Must(t, files.Write(dir))
					}
				}()
				grammar := filepath.Join(testkit.Dir(t, files), "grammar.xml")
				got := shimtest.Batch(t, &Engine{}, grammar, files["words.txt"], "--xample", xample, "--timeout", "3s")
				want := got
				if got.Code == exit.OK {
					want = shimtest.Batch(t, &hcdll.Engine{}, grammar, files["words.txt"], hcFlags...)
				}
				if reason := whyNotCompared.FindString(want.Stderr); want.Code != exit.OK && reason != "" {
					mu.Lock()
					defer mu.Unlock()
					refusals[strings.TrimPrefix(reason, ">: ")]++
					return
				}
				want.Want(t, exit.OK)
				for i, differences := 0, 0; i < min(len(got.Rows), len(want.Rows)) && differences < 3; i++ {
					if got.Rows[i] != want.Rows[i] {
						differences++
						t.Errorf("\n    hc: %.300s\nxample: %.300s", want.Rows[i], got.Rows[i])
					}
				}
				mu.Lock()
				defer mu.Unlock()
				projected, words = projected+1, words+len(want.Rows)
				for _, row := range want.Rows {
					if strings.Contains(row, " ok ") && !strings.HasSuffix(row, " -") {
						parsed++
					}
				}
			})
		}
	})
	t.Logf("projected %d of %d grammars; %d of %d words parse; refusals: %v", projected, *grammars, parsed, words, refusals)
	if *grammars >= 500 && (projected*10 <= *grammars*9 || parsed*5 <= words) {
		t.Error("over 90% of the grammars must be projected, and over 20% of their words must parse")
	}
}
