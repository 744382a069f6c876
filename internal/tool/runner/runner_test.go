package runner

import (
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/adaptertest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/report"
	"morphshim/internal/tool/suite"
)

const toyID = adaptertest.ToyID

var toy, toySuite, oneWord = adaptertest.Toy, adaptertest.ToySuite, adaptertest.OneWord

// request is what a command line would say.
type request struct {
	Runner
	selection        suite.Selection
	baseline, report string
}

type option = func(*request)

func reportTo(dir string) option     { return func(r *request) { r.report = dir } }
func against(baseline string) option { return func(r *request) { r.baseline = baseline } }
func only(pattern string) option     { return func(r *request) { r.selection.Filters = []string{pattern} } }
func shard(part, of int) option {
	return func(r *request) { r.selection.Shard, r.selection.Shards = part, of }
}

// explainedBy gives every why-not query the same answer.
func explainedBy(answer string) option {
	return func(r *request) {
		r.Capabilities = append(r.Capabilities, suite.WhyNot)
		r.WhyNot = new(adapter.InProcess("explain {queries} {output}", func(_ context.Context, args []string) int {
			queries, _ := os.ReadFile(args[0])
			os.WriteFile(args[1], []byte(strings.ReplaceAll(string(queries), "}\n", ","+strings.ReplaceAll(answer, "'", `"`)+"}\n")), 0o666)
			return 0
		}))
	}
}

// run returns what the command would print.
func run(t *testing.T, code int, path string, tested adapter.Adapter, options ...option) string {
	t.Helper()
	r := &request{Runner: Runner{Adapter: tested, Capabilities: []string{suite.Settings}, Jobs: 2}}
	for _, option := range options {
		option(r)
	}
	var printed strings.Builder
	err := r.do(t.Context(), path, &printed)
	if got := adaptertest.Exit(err); got != code {
		t.Errorf("exit %d, want %d: %v\n%s", got, code, err, printed.String())
	} else if code == 2 {
		return err.Error()
	}
	return printed.String()
}

func (r *request) do(ctx context.Context, path string, out io.Writer) (err error) {
	var baseline Baseline
	if r.baseline != "" {
		baseline, err = ReadBaseline(r.baseline)
	}
	folder, claimErr := report.Claim(r.report)
	if err := cmp.Or(err, claimErr, r.Load(path, r.selection)); err != nil {
		return err
	}
	done, err := r.RunSuite(ctx, baseline, func(result *Result) { io.WriteString(out, result.Text()) })
	fmt.Fprintf(out, "\n%s\n", strings.Join(done.Summary(), "\n"))
	return cmp.Or(err, folder.Write(done.Files), done.Err())
}

func accept(t *testing.T, code int, report, path string) string {
	t.Helper()
	baseline, err := Accept(report, nil)
	if testkit.Equal(t, "accept's exit", adaptertest.Exit(err), code); err != nil {
		return err.Error()
	}
	testkit.Must(t, baseline.Write(path))
	return ""
}

func TestCasesAreChosenAndGated(t *testing.T) {
	head := strings.Repeat("a", 40)
	root := toySuite(t, textfile.Folder{
		"edge-cases/a/words.yaml": oneWord("kalak", "generated_no_parse: [{alphabet: [k, sh], max_length: 3, note: n}]"),
		"edge-cases/b/words.yaml": oneWord("kalak", "budget_ms: 300"),
		"edge-cases/c/words.yaml": oneWord("kala", ""),
		"status.yaml":             "version: 1\nexceptions: [{case: edge-cases/c, kind: pending-upstream, ref: 'o/r#1', ref_type: pr, affects: engine, reason: r, head: " + head + "}]",
	}, "edge-cases/a", "edge-cases/b", "edge-cases/c")
	verdicts := func(printed string) []string {
		return regexp.MustCompile(`(?m)^\[\w+\] [^(]*[^ (]`).FindAllString(printed, -1)
	}
	good := toy("none")
	testkit.Equal(t, "verdicts", verdicts(run(t, 0, root, good, func(r *request) { r.Capabilities = nil })),
		[]string{"[PASS] edge-cases/a", "[SKIP] edge-cases/c", "[SKIP] languages/toy", "[SKIP] languages/toy [variant one-root]"})
	testkit.Equal(t, "shard", verdicts(run(t, 1, root, good, shard(2, 2), func(r *request) { r.Commits = []string{head} })), []string{"[FAIL] edge-cases/c"})
	testkit.Contains(t, run(t, 1, root, toy("hangs"), only("edge-cases/b"), func(r *request) { r.selection.Pathological = true }), "budget_ms")
	testkit.Contains(t, run(t, 2, root, good, only("edge-cases/c")), "nothing was compared")
	testkit.Contains(t, run(t, 2, root, good, only("absent")), "matches no case")
	testkit.Contains(t, run(t, 1, root, adaptertest.Slots(), only("toy")), "no {morpher}")
	testkit.Contains(t, run(t, 1, toySuite(t, textfile.Folder{toyID + "/words.yaml": oneWord("k", "requires: [phonology]")}), good), "metadata error")
}

func TestFailureIsExplained(t *testing.T) {
	root, report := toySuite(t, nil), t.TempDir()
	testkit.Contains(t, run(t, 1, root, toy("shape")), "[FAIL] languages/toy [variant one-root]", "only the shape")
	testkit.Contains(t, run(t, 1, root, toy("ms")), "ms column")
	testkit.Contains(t, run(t, 1, root, toy("exit 0")), "without writing")
	testkit.Contains(t, run(t, 1, root, toy("no-plural"), reportTo(report)), "missing FISH+PL|kala+?s", "FISH+DU|kalas")
	testkit.Contains(t, testkit.Read(t, report, "findings.jsonl"), `"word":"kalas"`, `"extra":["FISH+DU|kalas"]`)
	testkit.Contains(t, testkit.Read(t, report, "summary.md"), "0 passed, 2 failed")
	var junit struct {
		Failures []string `xml:"testcase>failure"`
	}
	testkit.Must(t, xml.Unmarshal([]byte(testkit.Read(t, report, "junit.xml")), &junit))
	testkit.Equal(t, "JUnit failures", len(junit.Failures), 2)
}

func TestOnlyARealCrashMatchesExpectCrash(t *testing.T) {
	root := toySuite(t, textfile.Folder{"edge-cases/crash/words.yaml": oneWord("boom", "expect_crash: true")}, "edge-cases/crash")
	for fault, code := range map[string]int{"crash 1": 0, "crash 134": 0, "none": 1, "exit 1": 1, "exit 0": 1,
		"crash 64": 2, "crash 65": 1, "crash 69": 2, "crash 127": 2, "crash 75": 1, "crash 76": 1, "crash 78": 1} {
		run(t, code, root, toy(fault), only("crash"))
	}

	alone := testkit.Dir(t, textfile.Folder{"grammar.xml": testkit.Read(t, root, toyID, "grammar.xml"), "words.yaml": oneWord("boom", "expect_crash: true")})
	run(t, 0, alone, toy("crash 1"))
	testkit.Contains(t, run(t, 1, alone, toy("exit 1")), "also fails on an empty word list")
}

func TestBaselineOnlyShrinks(t *testing.T) {
	root, report, baseline := toySuite(t, nil), t.TempDir(), filepath.Join(t.TempDir(), "known.yaml")
	run(t, 1, root, toy("shape"), reportTo(report), only("toy"), shard(1, 2))
	testkit.Contains(t, accept(t, 2, report, baseline), "filtered")
	run(t, 1, root, toy("shape"), reportTo(report))
	accept(t, 0, report, baseline)
	const pinned = `# Known failures, written by morphshim accept.
version: 2
known_failures:
  - run: "languages/toy"
    answers:
      "unmishe": "ok NEG+CAT|un+?mishe"
  - run: "languages/toy [variant one-root]"
    answers:
      "unmishe": "ok NEG+CAT|un+?mishe"
`
	testkit.Equal(t, "baseline", testkit.Read(t, baseline), pinned)
	testkit.Must(t, textfile.Replace(baseline, []byte(strings.Replace(pinned, "NEG+CAT", "NEG+DOG", 1))))
	testkit.Contains(t, run(t, 1, root, toy("shape"), against(baseline)), "another wrong answer", "NEG+DOG", "1 known to fail")
	for _, saved := range testkit.AsUsersSave(pinned) {
		testkit.Must(t, textfile.Replace(baseline, []byte(saved)))
		testkit.Contains(t, run(t, 0, root, toy("shape"), against(baseline)), "2 known to fail")
	}
	testkit.Must(t, textfile.Replace(baseline, []byte(strings.ReplaceAll(pinned, `"ok `, `"`)))) // as people write it
	testkit.Contains(t, run(t, 0, root, toy("shape"), against(baseline)), "2 known to fail")
	testkit.Contains(t, run(t, 1, root, toy("none"), against(baseline)), "no longer fails")
	testkit.Contains(t, run(t, 1, root, toy("no-plural"), against(baseline)), "kalas")
	run(t, 2, root, toy("exit 69"), against(baseline))

	testkit.Must(t, os.Truncate(filepath.Join(report, "findings.jsonl"), 10))
	testkit.Contains(t, accept(t, 2, report, baseline), "partial")
	testkit.Must(t, textfile.Replace(baseline, []byte("version: 3\nother: 1\n")))
	testkit.Contains(t, run(t, 2, root, toy("none"), against(baseline)), "version")
}

func TestWhyNotIsScored(t *testing.T) {
	root := toySuite(t, textfile.Folder{toyID + "/whynot.yaml": `rows:
  - {word: kalak, status: asserted, expect: [{morpheme: FISH, allomorph: kala}], result: rejected, failure: {kind: stem_name, hc_reason: BoundRoot}}
  - {word: kala, status: pending, expect: [{morpheme: FISH, allomorph: kala}], result: accepted}
`})
	for answer, says := range map[string]string{
		"'result':'rejected','failure':{'kind':'stem_name','hc_reason':'BoundRoot','more':1}": "3 passed",
		"'result':'rejected','failure':{'kind':'stem_name','hc_reason':'RequiredStemName'}":   "the failure is",
		"'result':'accepted'":                        "accepted, expected rejected",
		"'result':'unknown','stop':{'reason':'cap'}": "engine limitation",
	} {
		code := map[bool]int{false: 1}[says == "3 passed"]
		testkit.Contains(t, run(t, code, root, toy("none"), explainedBy(answer)), says)
	}
}

func TestRunScoresWordsAndRanksWhatToFix(t *testing.T) {
	root, report := toySuite(t, textfile.Folder{toyID + "/words.yaml": adaptertest.LabelledWords}), t.TempDir()
	printed := run(t, 1, root, adaptertest.Slots(), reportTo(report))
	testkit.Contains(t, printed, "note    Two <b>roots</b>.\n")
	const end = "words that should parse: 3 of 5 pass (60.0%)\nto fix next, by the failing words that each would fix:\n     2  compounds (2 of its 2 words fail)\n"
	if !strings.HasSuffix(printed, end) {
		t.Errorf("it does not end with the score:\n%s", printed)
	}
	html := testkit.Read(t, report, "index.html")
	testkit.Contains(t, html, "Two &lt;b&gt;roots", "<bdi>compounds</bdi>", "<bdi>unkala</bdi>", "3 of 5",
		`<a href="#construct-0"><bdi>compounds`, `id="construct-0"`, `<a href="#word-0-1"`, `<tr id="word-0-1"><th><bdi>lumikala`, "adapter: ")

	baseline := filepath.Join(t.TempDir(), "known.yaml")
	accept(t, 0, report, baseline)
	for _, path := range []string{root, filepath.Join(root, toyID)} {
		printed = run(t, 0, path, adaptertest.Slots(), against(baseline))
		if !strings.HasPrefix(printed, "[KNOWN] languages/toy (known: in the baseline)\n\n") || strings.Contains(printed, "FAIL") {
			t.Errorf("a known failure does not take one line:\n%s", printed)
		}
	}
	testkit.Contains(t, run(t, 1, root, toy("exit 3")), "should parse: 0 of 5", "5  in runs that failed as a whole")
}

func TestWhatIsFixedIsCountedApartAndALongRankingSaysWhatItLeavesOut(t *testing.T) {
	words := "language: Toy\nwords:\n"
	for i := range 12 {
		words += fmt.Sprintf("  - {word: w%d, note: n, expect_fail: true, exercises: [c%[1]d]}\n", i)
	}
	root, report := toySuite(t, textfile.Folder{toyID + "/words.yaml": words}), t.TempDir()
	roots, baseline := adaptertest.Slots("other-ids-always"), filepath.Join(t.TempDir(), "known.yaml")
	testkit.Contains(t, run(t, 1, root, roots, reportTo(report)), "2  in 2 more constructs")
	accept(t, 0, report, baseline)
	testkit.Contains(t, run(t, 1, root, adaptertest.Slots(), against(baseline)), "[FIXED] "+toyID, "0 failed, 0 skipped, 1 fixed")
}
