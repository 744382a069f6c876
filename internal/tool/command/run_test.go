package command

import (
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
)

func run(t *testing.T, code int, suite, adapter string, flags ...string) string {
	t.Helper()
	return morphshim(t, code, append([]string{"run", suite, "--adapter", adapter, "--capabilities", "morpher-settings"}, flags...)...)
}

// oneWord is a words.yaml with further top-level lines.
func oneWord(word, more string) string {
	return "language: T\n" + more + "\nwords: [{word: " + word + ", note: n, expect_fail: true}]\n"
}

func TestFailureIsExplained(t *testing.T) {
	suite, report := toySuite(t, nil), t.TempDir()
	testkit.Contains(t, run(t, 1, suite, toyAdapter("shape")), "[FAIL] languages/toy [variant one-root]", "only the shape", "reproduce: morphshim run")
	testkit.Contains(t, run(t, 1, suite, toyAdapter("ms")), "ms column")
	testkit.Contains(t, run(t, 1, suite, toyAdapter("exit 0")), "without writing")
	testkit.Contains(t, run(t, 1, suite, toyAdapter("no-plural"), "--report", report), "missing FISH+PL|kala+?s", "FISH+DU|kalas")
	testkit.Contains(t, testkit.Read(t, report, "findings.jsonl"), `"word":"kalas"`, `"extra":["FISH+DU|kalas"]`)
	testkit.Contains(t, testkit.Read(t, report, "summary.md"), "0 passed, 2 failed")
	var junit struct {
		Failures []string `xml:"testcase>failure"`
	}
	testkit.Must(t, xml.Unmarshal([]byte(testkit.Read(t, report, "junit.xml")), &junit))
	testkit.Equal(t, "JUnit failures", len(junit.Failures), 2)
}

func TestOnlyARealCrashMatchesExpectCrash(t *testing.T) {
	suite := toySuite(t, textfile.Folder{"edge-cases/crash/words.yaml": oneWord("boom", "expect_crash: true")}, "edge-cases/crash")
	for fault, code := range map[string]int{"crash 1": 0, "crash 134": 0, "none": 1, "exit 1": 1, "exit 0": 1,
		"crash 64": 2, "crash 65": 1, "crash 69": 2, "crash 127": 2, "crash 75": 1, "crash 76": 1, "crash 78": 1} {
		run(t, code, suite, toyAdapter(fault), "--filter", "crash")
	}
	run(t, 2, suite, "hcdll-shim batch {grammar} {words} {output} --hc absent.dll", "--filter", "crash")

	alone := testkit.Dir(t, textfile.Folder{"grammar.xml": testkit.Read(t, suite, toyID, "grammar.xml"), "words.yaml": oneWord("boom", "expect_crash: true")})
	run(t, 0, alone, toyAdapter("crash 1"))
	testkit.Contains(t, run(t, 1, alone, toyAdapter("exit 1")), "also fails on an empty word list")
}

func TestCasesAreChosenAndGated(t *testing.T) {
	head := strings.Repeat("a", 40)
	suite := toySuite(t, textfile.Folder{
		"edge-cases/a/words.yaml": oneWord("kalak", "generated_no_parse: [{alphabet: [k, sh], max_length: 3, note: n}]"),
		"edge-cases/b/words.yaml": oneWord("kalak", "budget_ms: 300"),
		"edge-cases/c/words.yaml": oneWord("kala", ""),
		"status.yaml":             "version: 1\nexceptions: [{case: edge-cases/c, kind: pending-upstream, ref: 'o/r#1', ref_type: pr, affects: engine, reason: r, head: " + head + "}]",
	}, "edge-cases/a", "edge-cases/b", "edge-cases/c")
	good := toyAdapter("none")
	testkit.Equal(t, "verdicts", verdicts(morphshim(t, 0, "run", suite, "--adapter", good)), []string{"[PASS] edge-cases/a", "[SKIP] edge-cases/c", "[SKIP] languages/toy", "[SKIP] languages/toy [variant one-root]"})
	testkit.Equal(t, "shard", verdicts(run(t, 1, suite, good, "--shard", "2/2", "--has-commit", head)), []string{"[FAIL] edge-cases/c"})
	testkit.Contains(t, run(t, 1, suite, toyAdapter("hangs"), "--filter", "edge-cases/b", "--include-pathological"), "budget_ms")
	testkit.Contains(t, run(t, 2, suite, good, "--filter", "edge-cases/c"), "nothing was compared")
	testkit.Contains(t, run(t, 2, suite, good, "--filter", "absent"), "matches no case")
	testkit.Contains(t, run(t, 1, suite, strings.TrimSuffix(good, "--morpher {morpher}"), "--filter", "toy"), "no {morpher}")
	testkit.Contains(t, run(t, 1, toySuite(t, textfile.Folder{toyID + "/words.yaml": oneWord("k", "requires: [phonology]")}), good), "metadata error")
}

func TestBaselineOnlyShrinks(t *testing.T) {
	suite, report, baseline := toySuite(t, nil), t.TempDir(), filepath.Join(t.TempDir(), "known.yaml")
	run(t, 1, suite, toyAdapter("shape"), "--report", report, "--filter", "toy", "--shard", "1/2")
	testkit.Contains(t, morphshim(t, 2, "accept", report, "--baseline", baseline), "filtered")
	run(t, 1, suite, toyAdapter("shape"), "--report", report)
	morphshim(t, 0, "accept", report, "--baseline", baseline)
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
	testkit.Contains(t, run(t, 1, suite, toyAdapter("shape"), "--baseline", baseline), "another wrong answer", "NEG+DOG", "1 known to fail")
	for _, saved := range testkit.AsUsersSave(pinned) {
		testkit.Must(t, textfile.Replace(baseline, []byte(saved)))
		testkit.Contains(t, run(t, 0, suite, toyAdapter("shape"), "--baseline", baseline), "2 known to fail")
	}
	testkit.Must(t, textfile.Replace(baseline, []byte(strings.ReplaceAll(pinned, `"ok `, `"`)))) // as people write it
	testkit.Contains(t, run(t, 0, suite, toyAdapter("shape"), "--baseline", baseline), "2 known to fail")
	testkit.Contains(t, run(t, 1, suite, toyAdapter("none"), "--baseline", baseline), "no longer fails")
	testkit.Contains(t, run(t, 1, suite, toyAdapter("no-plural"), "--baseline", baseline), "kalas")
	run(t, 2, suite, toyAdapter("exit 69"), "--baseline", baseline)

	testkit.Must(t, os.Truncate(filepath.Join(report, "findings.jsonl"), 10))
	testkit.Contains(t, morphshim(t, 2, "accept", report, "--baseline", baseline), "partial")
	testkit.Must(t, textfile.Replace(baseline, []byte("version: 3\nother: 1\n")))
	testkit.Contains(t, run(t, 2, suite, toyAdapter("none"), "--baseline", baseline), "version")
}

func TestWhyNotIsScored(t *testing.T) {
	suite := toySuite(t, textfile.Folder{toyID + "/whynot.yaml": `rows:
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
		testkit.Contains(t, run(t, code, suite, toyAdapter("none"), "--capabilities", "morpher-settings,why-not", "--why-not", testkit.Role("why-not", answer)+" {queries} {output}"), says)
	}
}

func TestExportThenDiff(t *testing.T) {
	dir := t.TempDir()
	morphshim(t, 0, "export", filepath.Join(toySuite(t, nil), toyID), dir, "--variant", "one-root")
	testkit.Equal(t, "morpher.json", testkit.Read(t, dir, "morpher.json"), `{"MaxRoots": 1}`+"\n")
	expected := testkit.Read(t, dir, "expected.tsv")
	diff := func(code int, expected, actual string) string {
		t.Helper()
		dir := testkit.Dir(t, textfile.Folder{"a": expected, "b": actual})
		return morphshim(t, code, "diff", filepath.Join(dir, "a"), filepath.Join(dir, "b"))
	}
	for _, saved := range testkit.AsUsersSave(expected) {
		diff(0, expected, saved)
	}
	diff(0, "0\tw\t1\tok\tA|w;B|w\n", "7\tw\tSTARTED\n7\tw\t9\tok\tB|w;A|w\n")
	testkit.Contains(t, diff(1, "0\tw\t1\tok\tA|w\n", "0\tw\t1\tok\tA|w;A|w\n"), "extra")
	diff(1, expected, strings.Replace(expected, "SKIPPED", "ok", 1))
	diff(1, expected, expected+"8\tmore\t0\tok\t-\n")
	testkit.Contains(t, diff(2, "", ""), "nothing was compared")

	const good, crashed = "0\tv\t1\tok\tA|v\n", "1\tw\tSTARTED\n"
	testkit.Contains(t, diff(1, good+crashed, good+crashed), "w: no answer in ", "a or in ")
	testkit.Contains(t, diff(1, good+crashed, good), "w: no answer in ")
	testkit.Contains(t, diff(1, good+"1\tw\t1\tTIMEOUT\t-\n", good+"1\tw\t1\tTIMEOUT\t-\n"), "w: no answer in ")
	testkit.Contains(t, diff(1, "0\tw\t1\tok\ta;N;PL|w;b;V;SG|w\n", "0\tw\t1\tok\ta;V;PL|w;b;N;SG|w\n"), "missing a;N;PL|w")
	diff(0, "0\t;\t1\tok\t;+A|;;B|;\n", "0\t;\t1\tok\tB|;;;+A|;\n")
	testkit.Contains(t, diff(0, "0\tw\t1\tok\t+|w\n", "0\tw\t1\tok\t+|w\n"), "only shapes and counts")
	testkit.Contains(t, diff(0, "0\tw\t1\tok\tA+|w\n", "0\tw\t1\tok\tA+|w\n"), "an id is empty")
	diff(1, "0\tw\t1\tok\tAGR[1>3]|w\n", "0\tw\t1\tok\tAGR[3>1]|w\n")
	diff(0, "0\tw\t1\tok\tAGR[1>3]|[w(ch)]\n", "0\tw\t1\tok\tAGR[1>3]|[(ch)w]\n")
}

func TestAMissingEngineIsOneMessageAndNoVerdict(t *testing.T) {
	suite := toySuite(t, nil, "edge-cases/a", "edge-cases/b")
	for _, missing := range []string{"no-such-program {output} {morpher}", toyAdapter("exit 69"), toyAdapter("exit 127")} {
		printed := run(t, 2, suite, missing)
		if strings.Count(printed, "the adapter cannot run") != 1 || len(verdicts(printed)) > 0 {
			t.Errorf("%s:\n%s", missing, printed)
		}
		testkit.Contains(t, morphshim(t, 2, "check", "--adapter", missing), "the adapter cannot run")
	}
}

func TestTimeoutOfZeroIsNone(t *testing.T) {
	run(t, 0, toySuite(t, nil), toyAdapter("none"), "--timeout", "0")
}

func TestEachCaseUsesItsOwnFiles(t *testing.T) {
	config := filepath.Join(testkit.Dir(t, textfile.Folder{"engine.yaml": "command: [example]\ngrammar: lexicon.txt\nnormal_form: nfc\n"}), "engine.yaml")
	shim := `generic-shim batch {grammar} {words} {output} --morpher {morpher} --config "` + config + `"`
	suite := toySuite(t, textfile.Folder{"edge-cases/twin/lexicon.txt": "\n", "edge-cases/twin/words.yaml": oneWord("kala", "")}, "edge-cases/twin")
	testkit.Contains(t, run(t, 0, suite, shim), "3 passed")
	testkit.Must(t, os.Remove(filepath.Join(suite, "edge-cases/twin/lexicon.txt")))
	testkit.Contains(t, run(t, 1, suite, shim, "--filter", "twin"), "lexicon.txt is neither")

	// Under the official harness only the content of grammar.xml is known.
	dir := testkit.Dir(t, textfile.Folder{"grammar.xml": testkit.Read(t, suite, toyID, "grammar.xml"), "words.txt": "kala"})
	cmd := exec.Command("generic-shim", "batch", "grammar.xml", "words.txt", "out.tsv", "--config", config, "--suite", suite)
	cmd.Dir = dir
	printed, _ := cmd.CombinedOutput()
	testkit.Equal(t, "the exit", cmd.ProcessState.ExitCode(), 65)
	testkit.Contains(t, string(printed), "several cases")
}

func TestVerdictsEqualTheOfficialHarness(t *testing.T) {
	harness, suite := testkit.Need(t, "HC_CONFORMANCE"), testkit.Need(t, contract.SuiteVariable)
	t.Setenv("HC_DLL", testkit.Need(t, "HC_DLL"))
	t.Setenv("XAMPLE", testkit.Need(t, "XAMPLE"))
	testkit.Must(t, install())
	const batch = " batch {grammar} {words} {output}"
	spoiled := func(fault string) string { return testkit.Role("adapter", "xample "+fault) + batch + " --for-harness" }
	for template, passes := range map[string]int{
		"hcdll-shim" + batch: 33, "xample-shim" + batch + " --for-harness": 17, "hcdll-shim" + batch + " --hc absent.dll --for-harness": 0,
		testkit.Role("adapter", "exit 0") + batch: 0,
		spoiled("ms"): 0, spoiled("skipped"): 1, spoiled("columns"): 1, spoiled("indexes"): 17, spoiled("dash"): 1,
	} {
		flags := []string{"--adapter", template, "--capabilities", "phonology", "--include-pathological"}
		official, _ := exec.Command("dotnet", append([]string{harness, "--fixtures", suite}, flags...)...).Output()
		ours := verdicts(morphshim(t, map[bool]int{false: 1}[passes == 33], append([]string{"run", suite}, flags...)...))
		testkit.Equal(t, template, slices.Sorted(slices.Values(ours)), slices.Sorted(slices.Values(verdicts(string(official)))))
		if got := strings.Count(strings.Join(ours, ""), "[PASS]"); got < passes || passes == 0 && got > 0 {
			t.Errorf("%s: %d cases pass, want %d", template, got, passes)
		}
	}
}

func TestAnEngineThatReloadsStaysForAllOfARun(t *testing.T) {
	pids := filepath.Join(t.TempDir(), "pids")
	t.Setenv("TEST_PIDS", pids)
	shim := "generic-shim batch {grammar} {words} {output} --morpher {morpher} '" + shimtest.Fake() + "'"
	run(t, 1, toySuite(t, nil, "edge-cases/a"), shim, "--jobs", "1")
	testkit.Equal(t, "processes", strings.Count(testkit.Read(t, pids), "\n"), 1)
}

func TestRunsShareAWarmEngine(t *testing.T) {
	config := filepath.Join(testkit.Dir(t, textfile.Folder{"engine.yaml": "command: [example]\ngrammar: lexicon.txt\nnormal_form: nfc\n"}), "engine.yaml")
	run(t, 0, toySuite(t, nil), `generic-shim batch {grammar} {words} {output} --morpher {morpher} --keep-warm 20s --config "`+config+`"`, "--jobs", "1")
	testkit.Contains(t, runIn(t, ".", []string{"generic-shim", "stop"}), "stopped: 1")
}
