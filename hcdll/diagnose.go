package hcdll

import (
	"regexp"
	"strings"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
)

// ending is how a script-mode process ended. Its exit status alone says little: 134 is a crash or a
// full disk, and 0 may be a help text.
type ending struct {
	status         proc.Status
	stdout, stderr string
	loaded         bool // its batch command opened the output
	inWord         bool
}

var errNoBatch = exit.Unsupported.Errorf("this build of hc has no batch command; use --mode auto or --mode host")

var (
	loadError = regexp.MustCompile(`(?ms)^(Load|IO) Error: (.*)`)
	fileError = regexp.MustCompile(`Unhandled exception\. System\.(IO\.(IO|DirectoryNotFound)|UnauthorizedAccess)Exception|Could not find file`)
)

func (e ending) diagnose() error {
	refusal := loadError.FindStringSubmatch(e.stdout)
	switch {
	case e.loaded && e.status.Code == 0:
		return nil
	case strings.Contains(e.stderr, "FailFast") && strings.Contains(e.stderr, "ICU"):
		return exit.Unavailable.Errorf(".NET found no ICU, without which hc skips every decomposed word; install libicu: %s", summary(e.stderr))
	case fileError.MatchString(e.stderr):
		return exit.BadFile.Errorf("hc could not use its temporary files; check the room in the temporary folder: %s", summary(e.stderr))
	case e.inWord:
		return exit.Crash.Errorf("hc crashed (%s): %s", e.status.Text, summary(e.stderr))
	case e.loaded:
		return exit.Unavailable.Errorf("hc ended (%s) outside any word: %s", e.status.Text, summary(e.stderr))
	case refusal != nil && (refusal[1] == "IO" && !strings.Contains(refusal[2], "assembly")):
		return exit.BadFile.Errorf("hc could not read the grammar: %s", refusal[2])
	case refusal != nil && strings.Contains(refusal[2], "Could not load file or assembly"):
		return exit.Unavailable.Errorf("this build of hc is incomplete: %s", refusal[2])
	case refusal != nil:
		return exit.Crash.Errorf("hc rejected the grammar: %s", refusal[2])
	case strings.Contains(e.stdout, "Available commands are") && !strings.Contains(e.stdout, " batch "):
		return errNoBatch
	}
	return exit.Unavailable.Errorf("hc ended (%s) before it started on the words: %s", e.status.Text, summary(e.stderr+"\n"+e.stdout))
}

// summary keeps a message and the top of its stack trace.
func summary(output string) string {
	const most = 8
	lines := strings.SplitN(strings.TrimSpace(output), "\n", most+1)
	return strings.Join(lines[:min(len(lines), most)], "\n")
}
