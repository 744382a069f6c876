package gold

import (
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/tool/verdict"
)

// Diff prints how an output differs from another, or from gold.
type Diff struct {
	Most    int // words to show
	AtLeast bool
	Charset textfile.Charset
}

// Run takes the paths of what is expected, and of the output.
func (d *Diff) Run(out io.Writer, paths []string) error {
	if isGold, err := IsGold(paths[0]); err != nil {
		return err
	} else if isGold {
		return d.compareWithGold(out, paths)
	}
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
	noteMalformed(out, paths[0], expected)
	noteMalformed(out, paths[1], actual)
	if len(expected.Rows)+len(expected.Unanswered()) == 0 {
		return fmt.Errorf("nothing was compared: %s has no rows", paths[0])
	}
	noteEmptyIDs(out, expected)
	if d.AtLeast {
		for _, line := range expected.Malformed { // a word that the expected file seems to lack would be let pass
			if first, _ := utf8.DecodeRuneInString(line.Text); unicode.IsDigit(first) && !strings.Contains(line.Text, "\t") {
				return fmt.Errorf("%s: %s; correct or remove it", paths[0], line.Describe())
			}
		}
		score := FromOutput(expected).Compare(actual, true)
		unanswered := contract.CompareOutputs(contract.Output{Begun: expected.Unanswered()}, contract.Output{}, paths[0], paths[1])
		score.Differences = append(unanswered, score.Differences...)
		return d.show(out, score.Differences, score.Describe())
	}
	differences := contract.CompareOutputs(expected, actual, paths[0], paths[1])
	return d.show(out, differences, fmt.Sprintf("rows expected: %d; words that differ: %d\n", len(expected.Rows), len(differences)))
}

func (d *Diff) compareWithGold(out io.Writer, paths []string) error {
	defer debug.SetGCPercent(debug.SetGCPercent(40)) // nearly all that is read stays, so the usual room to double is wasted
	actual, err := contract.ReadOutput(paths[1])
	if err != nil {
		return err
	}
	g, err := Read(paths[0], Options{Charset: d.Charset, Rows: actual.Rows})
	if err != nil {
		return err
	}
	noteMalformed(out, paths[1], actual)
	score := g.Compare(actual, d.AtLeast)
	return d.show(out, score.Differences, score.Describe())
}

func noteEmptyIDs(out io.Writer, expected contract.Output) {
	var empty contract.EmptyIDs
	for _, row := range expected.Rows {
		empty.Add(row)
	}
	if empty.AreAll() {
		fmt.Fprintln(out, "every id is empty, so only shapes and counts were compared; name the morphemes, as with --ids id")
	} else if empty.Partly > 0 {
		fmt.Fprintf(out, "analyses in which an id is empty, so that one morpheme could pass for another: %d\n", empty.Partly)
	}
}

func noteMalformed(out io.Writer, path string, output contract.Output) {
	if lines := output.Malformed; len(lines) > 0 {
		fmt.Fprintf(out, "%s: malformed lines, which are no rows: %d; %s\n", path, len(lines), lines[0].Describe())
	}
}

func (d *Diff) show(out io.Writer, differences []contract.Difference, totals string) error {
	for _, difference := range differences[:min(d.Most, len(differences))] {
		io.WriteString(out, difference.Describe(""))
	}
	if len(differences) > d.Most {
		fmt.Fprintf(out, "and %d more; raise --max to see them\n", len(differences)-d.Most)
	}
	io.WriteString(out, totals)
	if len(differences) > 0 {
		return verdict.ErrFailed
	}
	return nil
}
