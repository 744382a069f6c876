package command

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"

	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"

	"morphshim/internal/cli"
	"morphshim/internal/contract"
)

func declareDiff(flags *pflag.FlagSet) action {
	most := 100
	cli.CountVar(flags, &most, "max", 0, math.MaxInt32, "show at most `N` words (default: 100)")
	return func(_ context.Context, paths []string, stdout io.Writer) error {
		var outputs [2]contract.Output
		var reading errgroup.Group
		for i, path := range paths {
			reading.Go(func() (err error) {
				outputs[i], err = contract.ReadOutput(path)
				return err
			})
		}
		if err := reading.Wait(); err != nil {
			return err
		}
		expected, actual := outputs[0], outputs[1]
		out := bufio.NewWriter(stdout)
		defer out.Flush()
		for i, output := range outputs {
			if lines := output.Malformed; len(lines) > 0 {
				fmt.Fprintf(out, "%s: malformed lines, which are no rows: %d; %s\n", paths[i], len(lines), lines[0].Describe())
			}
		}
		if len(expected.Rows)+len(expected.Unanswered) == 0 {
			return fmt.Errorf("nothing was compared: %s has no rows", paths[0])
		}
		if contract.HasNoIDs(expected.Rows) && contract.HasNoIDs(actual.Rows) {
			fmt.Fprintln(out, "every id is empty, so only shapes and counts were compared; name the morphemes, as with --ids id")
		}
		differences := contract.CompareOutputs(expected, actual, paths[0], paths[1])
		for _, difference := range differences[:min(most, len(differences))] {
			out.WriteString(difference.Describe(""))
		}
		if len(differences) > most {
			fmt.Fprintf(out, "and %d more; raise --max to see them\n", len(differences)-most)
		}
		fmt.Fprintf(out, "rows expected: %d; words that differ: %d\n", len(expected.Rows), len(differences))
		if len(differences) > 0 {
			return errFailed
		}
		return nil
	}
}
