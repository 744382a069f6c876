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
		var rows [2][]contract.Row
		var malformed [2][]contract.Line
		var reading errgroup.Group
		for i, path := range paths {
			reading.Go(func() (err error) {
				rows[i], malformed[i], err = contract.ReadRows(path)
				return err
			})
		}
		if err := reading.Wait(); err != nil {
			return err
		}
		out := bufio.NewWriter(stdout)
		defer out.Flush()
		for i, lines := range malformed {
			if len(lines) > 0 {
				fmt.Fprintf(out, "%s: malformed lines, which do not count: %d; %s\n", paths[i], len(lines), lines[0].Describe())
			}
		}
		if len(rows[0]) == 0 {
			return fmt.Errorf("nothing was compared: %s has no rows", paths[0])
		}
		differences := contract.Compare(rows[0], rows[1])
		for _, difference := range differences[:min(most, len(differences))] {
			out.WriteString(difference.Describe(""))
		}
		if len(differences) > most {
			fmt.Fprintf(out, "and %d more; raise --max to see them\n", len(differences)-most)
		}
		fmt.Fprintf(out, "rows expected: %d; words that differ: %d\n", len(rows[0]), len(differences))
		if len(differences) > 0 {
			return errFailed
		}
		return nil
	}
}
