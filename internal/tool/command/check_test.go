package command

import (
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/tool/check"
	"morphshim/template/lookup"
	"morphshim/template/lookup/lookuptest"
)

const allProbesPass = "0 failed, 0 warned, 0 skipped"

func TestCheckPrintsEachProbeAndFailsOnlyWhatIsRequired(t *testing.T) {
	testkit.Contains(t, morphshim(t, 1, "check", "--adapter", toyAdapter("ms")), "[PASS] runs", "[FAIL] ms", "fix: write whole milliseconds")
	warns := []check.Outcome{{Probe: "start", Verdict: check.Warn, Fix: "append"}}
	var printed strings.Builder
	testkit.Must(t, printOutcomes(&printed, warns))
	testkit.Contains(t, printed.String(), "[WARN] start", "fix: append")
}

// passesRunAndCheck takes a shim's name and its own flags.
func passesRunAndCheck(t *testing.T, suite, shim, flags string) {
	t.Helper()
	template := shim + " batch {grammar} {words} {output} --morpher {morpher} " + flags
	testkit.Contains(t, morphshim(t, 0, "run", suite, "--adapter", template, "--capabilities", "morpher-settings"), "0 failed, 0 skipped")
	testkit.Contains(t, morphshim(t, 0, "check", "--case", filepath.Join(suite, toyID), "--adapter", template), "0 failed, 0 warned")
}

func TestRealEnginesPass(t *testing.T) {
	for variable, shim := range map[string][2]string{"HC_DLL": {"hcdll-shim", "--hc"}, "HC_DLL_RELEASED": {"hcdll-shim", "--hc"}, "XAMPLE": {"xample-shim", "--xample"}} {
		t.Run(variable, func(t *testing.T) {
			passesRunAndCheck(t, toySuite(t, nil), shim[0], shim[1]+` "`+testkit.Need(t, variable)+`"`)
		})
	}
}

func TestPresetsPass(t *testing.T) {
	const words = `language: Toy
words:
  - {word: kalas, note: n, parses: [{signature: "FISH+GEN|kalas", rules: []}, {signature: "FISH+PL|kalas", rules: []}]}
  - {word: mishé, note: n, parses: [{signature: "CAT|mi(sh)é", rules: []}]}
  - {word: kalak, note: n, expect_fail: true}
  - {word: zebra, note: n, expect_skip: true}
`
	for _, preset := range lookup.PresetNames() {
		t.Run(preset, func(t *testing.T) {
			transducer := lookuptest.Compile(t, preset, [2]string{"kalas", "FISH+PL"}, [2]string{"kalas", "FISH+GEN"}, [2]string{"mishé", "CAT"})
			suite := toySuite(t, textfile.Folder{toyID + "/words.yaml": words, toyID + "/" + filepath.Base(transducer): testkit.Read(t, transducer)})
			passesRunAndCheck(t, suite, "generic-shim", "--preset "+preset)
		})
	}
}

func TestStartersPassUnedited(t *testing.T) {
	for language, program := range map[string]string{"go": "go", "python": "python3", "node": "node"} {
		t.Run(language, func(t *testing.T) {
			testkit.NeedTools(t, program)
			t.Setenv("PYTHONUNBUFFERED", "")
			dir := filepath.Join(t.TempDir(), "my engine")
			morphshim(t, 0, "new", dir, "--lang", language)
			passesRunAndCheck(t, filepath.Join(dir, "suite"), "generic-shim", `--config "`+filepath.Join(dir, "engine.yaml")+`"`)
			testkit.Must(t, textfile.Replace(filepath.Join(dir, "words.txt"), []byte("mine")))
			testkit.Contains(t, morphshim(t, 2, "new", dir, "--lang", language), "words.txt")
			testkit.Equal(t, "the edited file", testkit.Read(t, dir, "words.txt"), "mine")
		})
	}
}

func TestDoctorSaysHowToGetWhatIsMissing(t *testing.T) {
	testkit.Must(t, install())
	t.Setenv("PATH", t.TempDir())
	testkit.Contains(t, morphshim(t, 0, "doctor"), "[MISSING] XAmple", "[MISSING] HermitCrab, host mode", "[MISSING] foma", "to get it:")
	t.Setenv("XAMPLE", testkit.RoleProgram(t, "broken"))
	testkit.Contains(t, morphshim(t, 0, "doctor"), "[UNUSABLE] XAmple")
}
