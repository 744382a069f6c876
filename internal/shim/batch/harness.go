package batch

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"morphshim/internal/base/exit"
)

// The official harness takes every exit but 0 for an engine's crash, so a missing engine would pass the case
// that expects one. It always fails a missing output. For it, any other failure is exit 0 with no output.

var harnessOutput = regexp.MustCompile(`^hc-conformance-[0-9a-fA-F]{32}\.tsv$`)

func isHarnessOutput(path string) bool { return harnessOutput.MatchString(filepath.Base(path)) }

// outputArgument finds the output, even in a command line with a fault. It is empty if that cannot be told.
func (c *command) outputArgument(args []string, isParsed bool) string {
	const position = 3
	isWhole := isParsed && c.flags.NArg() == position+1
	if at := slices.IndexFunc(args, isHarnessOutput); at >= 0 && !isWhole {
		return args[at]
	}
	if c.flags.NArg() != position+1 {
		return ""
	}
	return c.flags.Arg(position)
}

// checkForHarness refuses a call whose exit 0 could let the harness read what an earlier run left.
func (c *command) checkForHarness(output string) error {
	if c.flags.Changed("start") || c.resume || output == "" || exists(output) {
		return c.usageErrorf("a run for the official harness needs a new output file, and takes neither --start nor --resume")
	}
	return nil
}

func (c *command) exitForHarness(code exit.Code, output string) exit.Code {
	if code == exit.OK || code == exit.Crash {
		return code
	}
	if c.wroteOutput {
		os.Remove(output)
	}
	if exists(output) {
		return code
	}
	return exit.OK
}
