package command

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
)

// toyAdapter is the example engine's adapter with one fault, which is named after the probe that finds it.
func toyAdapter(fault string) string {
	return testkit.Role("adapter", fault) + " batch {grammar} {words} {output} --morpher {morpher}"
}

// outputFaults each rewrite a right output.
var outputFaults = map[string][2]string{
	"columns":    {`(?m)-$`, "-\textra"},
	"indexes":    {`(?m)^(\d)\t`, "1$1\t"},
	"ms":         {`\t\d+\tok`, "\t0.4\tok"},
	"status":     {`\tok\t`, "\tOK\t"},
	"every-word": {`(?m)^.*SKIPPED.*\n`, ""},
	"echo":       {`"`, `""`},
	"echo-nfd":   {"e\u0301", "\u00e9"},
	"dash":       {`(?m)\t-$`, "\tnone"},
	"sort-order": {`(𝐀𝐁\|ono);(.*)`, "$2;$1"},
	"skipped":    {`SKIPPED`, "ok"},
	"shape":      {`\(sh\)`, "sh"},
	"no-plural":  {`;FISH\+PL.*`, ";FISH+DU|kalas"},
}

func playAdapter(args []string) int {
	fault, args := args[0], args[1:]
	grammar, words, output := args[1], args[2], args[3]
	read := func(path string) string {
		content, _ := os.ReadFile(path)
		return string(content)
	}
	rewrite := func(path, pattern, with string) {
		os.WriteFile(path, []byte(regexp.MustCompile(pattern).ReplaceAllString(read(path), with)), 0o666)
	}
	before := read(output)
	if code, err := strconv.Atoi(strings.TrimPrefix(fault, "exit ")); err == nil {
		return code
	}
	switch crash, _ := strconv.Atoi(strings.TrimPrefix(fault, "crash ")); {
	case crash > 0 && read(words) == "boom\n":
		return crash
	case fault == "hangs":
		time.Sleep(time.Minute)
	case fault == "runs", fault == "odd-paths" && strings.Contains(words, "%"):
		return 3
	case fault == "blank-lines":
		rewrite(words, `\n\n`, "\n?\n")
	case fault == "bom-crlf":
		rewrite(words, "\uFEFF", "?")
	case fault == "start":
		args = args[:6]
	case fault == "settings":
		rewrite(args[5], `(?s).+`, "{}")
	case fault == "missing-grammar" && read(grammar) == "", fault == "broken-grammar" && read(grammar) != "" && !strings.Contains(read(grammar), "</Language>"):
		os.WriteFile(output, nil, 0o666)
		return 0
	}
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
	if change, found := outputFaults[fault]; found && read(output) != "" {
		rewrite(output, change[0], change[1])
	} else if fault == "repeatable" {
		os.WriteFile(output, []byte(before+read(output)), 0o666)
	}
	return 0
}

// playWhyNot gives every query the same answer.
func playWhyNot(args []string) int {
	queries, _ := os.ReadFile(args[1])
	answers := strings.ReplaceAll(string(queries), "}\n", fmt.Sprintf(",%s}\n", strings.ReplaceAll(args[0], "'", `"`)))
	os.WriteFile(args[2], []byte(answers), 0o666)
	return 0
}
