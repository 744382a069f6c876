package proc

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"github.com/google/shlex"
)

// Split cuts a command into arguments at spaces. Either quote groups; all else is literal, so that
// Windows paths survive.
func Split(command string) ([]string, error) {
	// shlex treats \ and # as syntax everywhere but in single quotes.
	var escaped strings.Builder
	var quote rune
	for _, r := range command {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote != '\'' && (r == '\\' || r == '#'):
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	if quote != 0 {
		return nil, fmt.Errorf("a %c is never closed; put a path that has one inside the other kind of quotes", quote)
	}
	args, err := shlex.Split(escaped.String())
	if err == nil && (len(args) == 0 || args[0] == "") {
		err = errors.New("the command is empty")
	}
	return args, err
}

var plainArgument = regexp.MustCompile(`^[\w./:=@+,-]+$`)

// Quote writes arguments for a user to paste into their shell: sh, or PowerShell on Windows.
func Quote(args ...string) string {
	quoteInQuotes := `'\''`
	if runtime.GOOS == "windows" {
		quoteInQuotes = "''"
	}
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = arg
		if !plainArgument.MatchString(arg) {
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", quoteInQuotes) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
