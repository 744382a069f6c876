package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/tool/verdict"

	"github.com/spf13/pflag"
)

// failedDespite is a failure that stands, though something else has gone wrong too.
type failedDespite struct{ trouble error }

func (f failedDespite) Error() string { return f.trouble.Error() }

func isFailure(err error) bool {
	_, isDespite := err.(failedDespite)
	return err == verdict.ErrFailed || isDespite
}

// ending is a command's error. A failure is exit 1, whatever else goes wrong. Otherwise the trouble comes first, as it
// is likely to be why nothing could be judged.
func ending(judged, trouble error) error {
	if isFailure(judged) && troubleIn(trouble) != nil {
		return failedDespite{trouble}
	}
	return cmp.Or(trouble, judged)
}

// troubleIn is what has still to be printed of a command's error.
func troubleIn(err error) error {
	if err == verdict.ErrFailed {
		return nil
	}
	return err
}

// usageError is a mistake in the command line, which no other commit would mend.
type usageError struct {
	error
	meansBisect bool // the mistake is in the spelling of --bisect
}

func usagef(format string, args ...any) error { return usageError{error: fmt.Errorf(format, args...)} }

const (
	bisectFlag = "bisect"
	// What git bisect run takes for a commit to skip, and for an order to stop.
	cannotBeTested, stopsBisect = 125, 128
)

func declareBisect(flags *pflag.FlagSet) {
	flags.Bool(bisectFlag, false, "for git bisect run: exit 125 to skip a commit that cannot be tested, and 128 for a mistake in the command")
}

// statusOf reads --bisect from the arguments, as a mistake before it stops the parsing of flags.
func statusOf(err error, args []string) int {
	usage, isUsage := errors.AsType[usageError](err)
	isBisecting := usage.meansBisect || slices.ContainsFunc(args, func(arg string) bool { return strings.TrimSuffix(arg, "=true") == "--"+bisectFlag })
	switch {
	case err == nil:
		return 0
	case isFailure(err):
		return 1
	case !isBisecting:
		return 2
	case isUsage:
		return stopsBisect
	}
	return cannotBeTested
}
