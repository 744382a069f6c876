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
	"morphshim/internal/gold"
)

type diffOptions struct {
	most    int
	atLeast bool
}

func declareDiff(flags *pflag.FlagSet) action {
	o := &diffOptions{most: 100}
	cli.CountVar(flags, &o.most, "max", 0, math.MaxInt32, "show at most `N` words (default: 100)")
	flags.BoolVar(&o.atLeast, "at-least", false, "allow further analyses, unless the expected file marks them as wrong")
	return o.run
}

func (o *diffOptions) run(_ context.Context, paths []string, stdout io.Writer) error {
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
	if gold.IsGold(expected) {
		g, err := gold.Read(paths[0])
		if err != nil {
			return err
		}
		noteMalformed(out, paths[1], actual)
		score := g.Compare(actual, o.atLeast)
		return o.show(out, score.Differences, score.Describe())
	}

	noteMalformed(out, paths[0], expected)
	noteMalformed(out, paths[1], actual)
	if len(expected.Rows)+len(expected.Unanswered) == 0 {
		return fmt.Errorf("nothing was compared: %s has no rows", paths[0])
	}
	if contract.HasNoIDs(expected.Rows) && contract.HasNoIDs(actual.Rows) {
		fmt.Fprintln(out, "every id is empty, so only shapes and counts were compared; name the morphemes, as with --ids id")
	}
	if o.atLeast {
		score := gold.FromOutput(expected).Compare(actual, true)
		unanswered := contract.CompareOutputs(contract.Output{Unanswered: expected.Unanswered}, contract.Output{}, paths[0], paths[1])
		score.Differences = append(unanswered, score.Differences...)
		return o.show(out, score.Differences, score.Describe())
	}
	differences := contract.CompareOutputs(expected, actual, paths[0], paths[1])
	return o.show(out, differences, fmt.Sprintf("rows expected: %d; words that differ: %d\n", len(expected.Rows), len(differences)))
}

func noteMalformed(out io.Writer, path string, output contract.Output) {
	if lines := output.Malformed; len(lines) > 0 {
		fmt.Fprintf(out, "%s: malformed lines, which are no rows: %d; %s\n", path, len(lines), lines[0].Describe())
	}
}

func (o *diffOptions) show(out io.Writer, differences []contract.Difference, totals string) error {
	for _, difference := range differences[:min(o.most, len(differences))] {
		io.WriteString(out, difference.Describe(""))
	}
	if len(differences) > o.most {
		fmt.Fprintf(out, "and %d more; raise --max to see them\n", len(differences)-o.most)
	}
	io.WriteString(out, totals)
	if len(differences) > 0 {
		return errFailed
	}
	return nil
}
