// Package command is the morphshim command: it runs suites, checks adapters and starts new engines.
package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"morphshim/internal/cli"
	"morphshim/internal/compare"
	"morphshim/internal/proc"
	"morphshim/internal/textfile"
	"morphshim/internal/version"
)

// command declares its flags and returns what runs it.
type command struct {
	name, args, summary, example string
	declare                      func(*pflag.FlagSet) action
}

type action func(ctx context.Context, args []string, stdout io.Writer) error

const (
	exampleAdapter   = `--adapter "hcdll-shim batch {grammar} {words} {output}"`
	exampleReference = `--reference "hcdll-shim batch {grammar} {words} {output}"`
)

var commands = []command{
	{"run", "<suite-or-case>", "run a conformance suite, or one case, through an adapter", "conformance " + exampleAdapter + " --capabilities phonology", declareRun},
	{"accept", "<report-dir>", "write a baseline of known failures from a report", "report --baseline known.yaml", declareAccept},
	{"check", "", "probe an adapter's plumbing", exampleAdapter, declareCheck},
	{"diff", "<expected> <actual.tsv>", "compare an output with another, or with gold: an .ana, TSV or GiellaLT YAML file", "expected.tsv output.tsv", declareDiff},
	{"compare", "<grammar>", "find the words on which two adapters differ, on a grammar, a case or a suite", "grammar.xml " + exampleReference + ` --adapter "myparser batch {grammar} {words} {output}" --generate 1000 --shrink newcase`, declareCompare},
	{"fuzz", "", "compare two adapters on random grammars", "--reference hc --adapter myengine/engine.yaml --shrink found", declareFuzz},
	{"record", "<grammar> <words.txt> <case-dir>", "write a case with an adapter's answers", "grammar.xml words.txt newcase " + exampleAdapter, declareRecord},
	{"export", "<case-or-gold> <dir>", "write a case's words.txt, expected.tsv and morpher.json, or a gold file's words.txt", "conformance/languages/NAME work", declareExport},
	{"new", "<dir>", "write a starter engine and a case", "myengine --lang python", declareNew},
	{"doctor", "", "say which engines are found and usable", "", declareDoctor},
}

// errFailed is a verdict that has been printed, where any other error is a command that could not judge.
var errFailed = errors.New("failed")

// Main is all of morphshim's main function.
func Main() { proc.Exit(Run(proc.SignalContext(), os.Args[1:], os.Stdout, os.Stderr)) }

// Run returns 0 when all holds, 1 on a failure, and 2 on bad usage or when nothing was compared.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	switch err := dispatch(ctx, args, stdout); {
	case err == nil:
		return 0
	case errors.Is(err, errFailed), errors.Is(err, compare.ErrDiffers):
		return 1
	default:
		fmt.Fprintln(stderr, "morphshim:", textfile.Clip(err.Error()))
		return 2
	}
}

func dispatch(ctx context.Context, args []string, stdout io.Writer) error {
	if len(args) == 0 {
		return errors.New("no command\n\n" + overview())
	}
	at := slices.IndexFunc(commands, func(c command) bool { return c.name == args[0] })
	switch {
	case args[0] == "--version":
		fmt.Fprintln(stdout, "morphshim", version.Number)
		return nil
	case slices.Contains([]string{"--help", "-h", "help"}, args[0]):
		fmt.Fprintln(stdout, overview())
		return nil
	case at < 0:
		return fmt.Errorf("unknown command %q; see morphshim --help", args[0])
	}
	c, flags := commands[at], cli.NewFlags()
	run := c.declare(flags)
	help := flags.BoolP("help", "h", false, "print this help")
	err := cli.Parse(flags, args[1:], "capabilities")
	switch {
	case err != nil:
		return fmt.Errorf("%w; see morphshim %s --help", err, c.name)
	case *help:
		fmt.Fprintf(stdout, "morphshim %s: %s.\n\nUsage:\n  morphshim %[1]s %[3]s [flags]\n\nExample:\n  morphshim %[1]s %[4]s\n\nFlags:\n%[5]s",
			c.name, c.summary, c.args, c.example, cli.Usages(flags))
		return nil
	case flags.NArg() != len(strings.Fields(c.args)):
		return fmt.Errorf("usage: morphshim %s %s [flags], but got %q; see morphshim %[1]s --help", c.name, c.args, flags.Args())
	}
	return run(ctx, flags.Args(), stdout)
}

func overview() string {
	text := "morphshim proves that a morphological parser obeys the conformance contract.\n\nCommands:\n"
	for _, c := range commands {
		text += fmt.Sprintf("  %-7s %s\n", c.name, c.summary)
	}
	return text + "\nExample:\n  morphshim run " + commands[0].example + "\n\nmorphshim COMMAND --help lists a command's flags; --version prints the version."
}
