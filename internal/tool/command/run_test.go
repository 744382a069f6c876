package command

import (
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

func TestRunsFlagsReachTheRunner(t *testing.T) {
	head := strings.Repeat("a", 40)
	suite := toySuite(t, textfile.Folder{
		"edge-cases/a/words.yaml": oneWord("kala", "budget_ms: 60000"), "edge-cases/crash/words.yaml": oneWord("boom", "expect_crash: true"),
		"status.yaml": "version: 1\nexceptions: [{case: edge-cases/a, kind: pending-upstream, ref: 'o/r#1', ref_type: pr, affects: engine, reason: r, head: " + head + "}]",
	}, "edge-cases/a", "edge-cases/crash")
	printed := run(t, 1, suite, slots(), "--shard", "1/3", "--include-pathological", "--has-commit", head)
	testkit.Equal(t, "verdicts", verdicts(printed), []string{"[FAIL] edge-cases/a"})
	testkit.Contains(t, printed, "reproduce: morphshim run", "--has-commit")
	run(t, 2, suite, "hcdll-shim batch {grammar} {words} {output} --hc absent.dll", "--filter", "crash")
}
