package command

import (
	"bufio"
	"context"
	"math"

	"github.com/spf13/pflag"

	"morphshim/internal/base/cli"
	"morphshim/internal/tool/gold"
)

const encodingUsage = "IANA `NAME` of the encoding of gold that is not Unicode, such as windows-1252"

func declareDiff(flags *pflag.FlagSet) action {
	diff := &gold.Diff{Most: 100}
	cli.CountVar(flags, &diff.Most, "max", 0, math.MaxInt32, "show at most `N` words (default: 100)")
	flags.BoolVar(&diff.AtLeast, "at-least", false, "allow further analyses, unless the expected file marks them as wrong")
	flags.Func("encoding", encodingUsage, diff.Charset.Set)
	return func(_ context.Context, paths []string, stdout console) error {
		out := bufio.NewWriter(stdout)
		defer out.Flush()
		return diff.Run(out, paths)
	}
}
