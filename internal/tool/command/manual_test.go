package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"morphshim/internal/base/proc"
	"morphshim/internal/dev/testkit"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

func commandsIn(t *testing.T, page string) (commands [][]string) {
	for _, block := range shellBlock.FindAllStringSubmatch(testkit.Read(t, testkit.Root(), page), -1) {
		for line := range strings.Lines(block[1]) {
			args, err := proc.Split(line)
			testkit.Must(t, err)
			commands = append(commands, args)
		}
	}
	return commands
}

func runIn(t *testing.T, dir string, args []string) string {
	t.Helper()
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = dir
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", args, err, printed)
	}
	return string(printed)
}

func TestGettingStartedTakesFiveCommands(t *testing.T) {
	commands, bin, dir := commandsIn(t, "docs/getting-started.md"), t.TempDir(), t.TempDir()
	testkit.Equal(t, "commands", len(commands), 5)
	t.Setenv("GOBIN", bin)
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	printed := runIn(t, testkit.Root(), commands[0])
	for _, command := range commands[1:] {
		printed += runIn(t, dir, command)
	}
	testkit.Contains(t, printed, allProbesPass, "[PASS] languages/toy")
}

func TestReadmeExample(t *testing.T) {
	command, output := commandsIn(t, "README.md")[1], filepath.Join(t.TempDir(), "out.tsv")
	for i := range command {
		command[i] = strings.Replace(command[i], "out.tsv", output, 1)
	}
	runIn(t, testkit.Root(), command)
	testkit.Equal(t, "rows", testkit.Rows(t, output), []string{
		"0 kala ok FISH|kala", "1 kalas ok FISH+GEN|kala+?s;FISH+PL|kala+?s", "2 unmishe ok NEG+CAT|un+?mi(sh)e",
		"3 lumikalas ok SNOW+FISH+GEN|lumi+?kala+?s;SNOW+FISH+PL|lumi+?kala+?s", "4 kafé ok COFFEE|kafé",
		"5 tulo ok COME|tulo;INCOME|tulo", "6 kalak ok -", "7 zebra SKIPPED -",
	})
}
