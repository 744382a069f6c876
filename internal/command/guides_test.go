package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"morphshim/internal/contract"
	"morphshim/internal/proc"
	"morphshim/internal/testkit"
)

// In a guide, a block with file=NAME is a file to write. A console block has commands, each with lines that it
// must print in that order; "..." stands for any others.

var (
	fencedBlock = regexp.MustCompile("(?s)```(\\w+)(?: file=(\\S+))?\n(.*?)```")
	timeTaken   = regexp.MustCompile(`\(\d+ms\)|\t\d+\t`)
)

func TestGuidesPrintWhatTheyShow(t *testing.T) {
	for page, needs := range map[string][]string{
		"getting-started.md": nil, "cases.md": nil, "guides/transducer.md": {"foma"}, "guides/xample.md": {"XAMPLE"},
		"guides/compare.md": {"HC_DLL"}, "guides/harness.md": {"HC_DLL", "HC_CONFORMANCE", contract.SuiteVariable},
	} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			g := guide{t: t, dir: t.TempDir(), env: map[string]string{}}
			for _, need := range needs {
				if need == strings.ToUpper(need) {
					g.env[need] = testkit.Need(t, need)
				} else {
					testkit.NeedTools(t, need)
				}
			}
			testkit.Must(t, install())
			g.follow(testkit.Read(t, testkit.Root(), "docs", page))
		})
	}
}

type guide struct {
	t   *testing.T
	dir string
	env map[string]string
}

func (g guide) follow(text string) {
	for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
		switch kind, file, content := block[1], block[2], block[3]; {
		case file != "":
			testkit.Must(g.t, os.WriteFile(filepath.Join(g.dir, file), []byte(content), 0o666))
		case kind == "sh" && strings.HasPrefix(content, "morphshim new"): // TestGettingStartedTakesFiveCommands runs the rest
			g.step(strings.Split(content, "\n")[0], nil)
		case kind == "console":
			for _, step := range strings.Split("\n"+content, "\n$ ")[1:] {
				lines := strings.Split(strings.TrimSuffix(step, "\n"), "\n")
				g.step(lines[0], lines[1:])
			}
		}
	}
}

func (g guide) step(command string, shown []string) {
	args, err := proc.Split(command)
	testkit.Must(g.t, err)
	printed := timeTaken.ReplaceAllString("\n"+strings.ReplaceAll(g.run(args, len(shown) > 0), "\r", ""), "")
	rest := printed
	for _, line := range shown {
		if line == "..." {
			continue
		}
		_, after, found := strings.Cut(rest, "\n"+timeTaken.ReplaceAllString(line, "")+"\n")
		if rest = "\n" + after; !found {
			g.t.Fatalf("%s\ndoes not print %q:%s", command, line, printed)
		}
	}
}

func (g guide) run(args []string, mayShowFailure bool) string {
	if args[0] == "cat" {
		return testkit.Read(g.t, g.dir, args[1])
	}
	paths := strings.NewReplacer("path/to/hc-conformance.dll", g.env["HC_CONFORMANCE"], "path/to/suite", g.env[contract.SuiteVariable])
	for i := range args {
		args[i] = paths.Replace(args[i])
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = g.dir, os.Environ()
	for name, value := range g.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	printed, err := cmd.CombinedOutput()
	if err != nil && (!mayShowFailure || cmd.ProcessState.ExitCode() != 1) {
		g.t.Fatalf("%q: %v\n%s", args, err, printed)
	}
	return string(printed)
}
