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

// Parse also refuses an empty value, which is what an unset shell variable leaves, for every flag but
// those named.
func Parse(flags *pflag.FlagSet, args []string, mayBeEmpty ...string) error {
	return flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		if value == "" && !slices.Contains(mayBeEmpty, flag.Name) {
			return fmt.Errorf("--%s has an empty value", flag.Name)
		}
		return flags.Set(flag.Name, value)
	})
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
