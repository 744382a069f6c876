package command

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"morphshim/internal/base/proc"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/testkit"
)

// In a guide, a block with file=NAME is a file to write. A console block has commands, each with lines that it must
// print; "..." stands for any others. Every command must succeed but, in a block marked fails, the last.
// The blocks become a script for testscript, so the guides keep commands that a reader can paste.

var (
	fencedBlock = regexp.MustCompile("(?s)```(\\w+)(?: file=(\\S+)| (fails))?\n(.*?)```")
	timeTaken   = regexp.MustCompile(`\\\(\d+ms\\\)|\t\d+\t`)
)

func TestGuidesPrintWhatTheyShow(t *testing.T) {
	for page, needs := range map[string][]string{
		"getting-started.md": nil, "cases.md": nil, "guides/edit.md": nil, "guides/transducer.md": {"foma"}, "guides/xample.md": {"XAMPLE"},
		"guides/compare.md": {"HC_DLL"}, "guides/harness.md": {"HC_DLL", "HC_CONFORMANCE", contract.SuiteVariable},
		"guides/ci.md#A pull request": {"HC_DLL", contract.SuiteVariable}, "guides/ci.md#Which commit": {"git"},
		"../README.md": {"HC_DLL", contract.SuiteVariable},
	} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			testkit.Must(t, install())
			env := os.Environ()
			for _, need := range needs {
				if need == strings.ToUpper(need) {
					env = append(env, need+"="+testkit.Need(t, need))
				} else {
					testkit.NeedTools(t, need)
				}
			}
			file, heading, _ := strings.Cut(page, "#")
			script := scriptOf(t, sectionOf(testkit.Read(t, testkit.Root(), "docs", file), heading))
			if slices.Contains(needs, "git") {
				script = history + script + "-- .no-suffixes --\nroot FISH kala\n"
			}
			testscript.Run(t, testscript.Params{
				Dir:   testkit.Dir(t, textfile.Folder{"guide.txtar": script}),
				Setup: func(e *testscript.Env) error { e.Vars = append(e.Vars, env...); return nil },
			})
		})
	}
}

// history has a commit that does not build in its middle, where bisect looks first.
const history = `env GIT_CONFIG_GLOBAL=$WORK/none GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test
exec morphshim new myengine --lang go
exec git init
exec git add myengine
exec git commit -m Start
exec git tag v1
exec git commit --allow-empty -m Wait
cp myengine/words.txt myengine/engine.go
exec git commit -am 'Break the build'
exec git revert --no-edit HEAD
cp .no-suffixes myengine/suite/languages/toy/lexicon.txt
exec git commit -am 'Drop the suffixes'
exec git commit --allow-empty -m 'Wait again'
`

// sectionOf is the whole page if no heading is given.
func sectionOf(page, heading string) string {
	for section := range strings.SplitSeq(page, "\n## ") {
		if heading != "" && strings.HasPrefix(section, heading) {
			return section
		}
	}
	return page
}

func scriptOf(t *testing.T, page string) string {
	var script, files strings.Builder
	for number, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		switch kind, file, fails, content := block[1], block[2], block[3] != "", block[4]; {
		case file != "":
			fmt.Fprintf(&files, "-- .blocks/%d --\n%s", number, content)
			fmt.Fprintf(&script, "cp $WORK/.blocks/%d %s\n", number, file)
		case kind == "sh" && strings.HasPrefix(content, "morphshim new"): // TestGettingStartedTakesFiveCommands runs the rest
			fmt.Fprintln(&script, "exec", strings.Split(content, "\n")[0])
		case kind == "console":
			steps := strings.Split("\n"+content, "\n$ ")[1:]
			for i, step := range steps {
				lines := strings.Split(strings.TrimSuffix(step, "\n"), "\n")
				fmt.Fprintln(&script, stepOf(t, lines[0], lines[1:], fails && i == len(steps)-1))
			}
		}
	}
	return script.String() + files.String()
}

func stepOf(t *testing.T, command string, shown []string, fails bool) string {
	pattern := "(?s)"
	for _, line := range shown {
		if line != "..." {
			pattern += "^" + timeTaken.ReplaceAllLiteralString(regexp.QuoteMeta(line), `\W\w+\W`) + `\r?$.*`
		}
	}
	command, _, _ = strings.Cut(command, "  # ")
	args, err := proc.Split(command)
	testkit.Must(t, err)
	switch args[0] {
	case "cat":
		return "grep " + quoted(pattern, args[1])
	case "cd", "cp":
		return quoted(args...)
	}
	paths := strings.NewReplacer("path/to/hc-conformance.dll", "'$HC_CONFORMANCE'", "path/to/suite", "'$"+contract.SuiteVariable+"'",
		"path/to/hc.dll", "'$HC_DLL'", "main/hc.dll", "'$HC_DLL'", "pr/hc.dll", "'$HC_DLL'")
	step := "exec " + paths.Replace(quoted(args...)) + "\nstdout " + quoted(pattern)
	if fails {
		return "! " + step
	}
	return step
}

func quoted(words ...string) (line string) {
	for _, word := range words {
		line += "'" + strings.ReplaceAll(word, "'", "''") + "' "
	}
	return line
}
