package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/adaptertest"
	"morphshim/internal/dev/testkit"
)

// toyAdapter is the example engine's adapter with one fault: one of adaptertest.OutputFaults, or "exit N".
func toyAdapter(fault string) string {
	return testkit.Role("adapter", fault) + " batch {grammar} {words} {output} --morpher {morpher}"
}

func playAdapter(args []string) int {
	fault, args := args[0], args[1:]
	if code, err := strconv.Atoi(strings.TrimPrefix(fault, "exit ")); err == nil {
		return code
	}
	output := args[3]
	lexicon := filepath.Join(testkit.Root(), "template", "example", "suite", toyID, "lexicon.txt")
	config := filepath.Join(filepath.Dir(output), "engine.yaml")
	textfile.Replace(config, []byte("command: [example]\nnormal_form: nfc\n"))
	shim := exec.Command("generic-shim", slices.Concat(args, []string{"--config", config, "--engine-grammar", lexicon})...)
	fault, ofXAmple := strings.CutPrefix(fault, "xample ")
	if ofXAmple {
		shim = exec.Command("xample-shim", args...)
	}
	shim.Stderr = os.Stderr
	if shim.Run() != nil {
		return shim.ProcessState.ExitCode()
	}
	rows, _ := os.ReadFile(output)
	if change, found := adaptertest.OutputFaults[fault]; found && len(rows) > 0 {
		os.WriteFile(output, regexp.MustCompile(change[0]).ReplaceAll(rows, []byte(change[1])), 0o666)
	}
	return 0
}
