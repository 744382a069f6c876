package proc

import (
	"path/filepath"
	"strings"

	"morphshim/internal/base/exit"
)

// Windows runs a .cmd or .bat file through cmd.exe, which splits the command line by rules of its own and
// finds commands in it (golang/go#17149).

func isBatchFile(program string) bool {
	extension := strings.ToLower(filepath.Ext(strings.TrimRight(program, ". "))) // Windows ignores those at the end
	return extension == ".cmd" || extension == ".bat"
}

// batchFileLine is what follows cmd.exe on its command line. It refuses what a batch file could take for a
// command, as no quoting survives every way in which one may use its arguments.
func batchFileLine(args []string) (string, error) {
	quoted := make([]string, len(args))
	for i, arg := range args {
		if at := strings.IndexAny(arg, "\"%!^&|<>\r\n"); at >= 0 {
			return "", exit.Unavailable.Errorf("%s is a batch file, and Windows would read the %q in %q as part of a command; "+
				"name the program that it starts, or avoid that character", args[0], arg[at], arg)
		}
		quoted[i] = arg
		if i == 0 || arg == "" || strings.ContainsAny(arg, " \t(),;=") {
			backslashes := arg[len(strings.TrimRight(arg, `\`)):] // doubled, or the last would escape the quote
			quoted[i] = `"` + arg + backslashes + `"`
		}
	}
	return `/d /v:off /s /c "` + strings.Join(quoted, " ") + `"`, nil
}
