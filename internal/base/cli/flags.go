// Package cli has the flag handling that all the commands share.
package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
)

// NewFlags returns a flag set that prints nothing itself and lists flags as declared.
func NewFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	flags.Usage = func() {}
	return flags
}

// Guard makes the declared flags refuse an empty value, which is what an unset shell variable leaves, but for those
// named. A FILE or DIR may not be a dash.
func Guard(flags *pflag.FlagSet, mayBeEmpty ...string) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if kind, _ := pflag.UnquoteUsage(flag); flag.NoOptDefVal == "" {
			flag.Value = guarded{Value: flag.Value, mayBeEmpty: slices.Contains(mayBeEmpty, flag.Name), isPath: kind == "FILE" || kind == "DIR"}
			flag.DefValue = "" // the usage says it in words
		}
	})
}

type guarded struct {
	pflag.Value
	mayBeEmpty, isPath bool
}

func (g guarded) Set(value string) error {
	switch {
	case value == "" && !g.mayBeEmpty:
		return errors.New("it has an empty value")
	case value == "-" && g.isPath:
		return errDash
	}
	return g.Value.Set(value)
}

// String is empty, as pflag would otherwise print a default.
func (guarded) String() string { return "" }

var errDash = errors.New("- does not stand for stdin or stdout here; name a file or folder, as ./- if that is its name")

// CheckPaths refuses a dash among a command's arguments.
func CheckPaths(args []string) error {
	if slices.Contains(args, "-") {
		return errDash
	}
	return nil
}

// CountVar declares a decimal flag within a range; pflag's own reads 010 as 8.
func CountVar(flags *pflag.FlagSet, target *int, name string, least, most int, usage string) {
	flags.Func(name, usage, func(text string) error {
		value, err := strconv.Atoi(text)
		if err != nil || value < least || value > most {
			return fmt.Errorf("write a whole number from %d to %d", least, most)
		}
		*target = value
		return nil
	})
}

// DurationVar declares a flag for a time that is not negative.
func DurationVar(flags *pflag.FlagSet, target *time.Duration, name, usage string) {
	flags.Func(name, usage, func(text string) error {
		value, err := time.ParseDuration(text)
		if err != nil || value < 0 {
			return errors.New("write a time with its unit, such as 500ms, 30s or 10m")
		}
		*target = value
		return nil
	})
}

// Usages lists the flags, without the values that a switch may take.
func Usages(flags *pflag.FlagSet) string {
	const values = "[=true|false]"
	return strings.ReplaceAll(flags.FlagUsages(), values, strings.Repeat(" ", len(values)))
}
