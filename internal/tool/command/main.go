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

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"morphshim/internal/base/cli"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/textfile"
	"morphshim/internal/base/version"
)

// command declares its flags and returns what runs it.
type command struct {
	name     string
	forms    []string // its arguments, in each way that it takes them
	summary  string
	examples []string
	declare  func(*pflag.FlagSet) action
}

type action func(ctx context.Context, args []string, stdout console) error

// console writes to stdout.
type console struct {
	io.Writer
	stderr io.Writer
}

func (c console) warn(text string) { fmt.Fprintln(c.stderr, "morphshim: warning:", text) }

var commands = []command{
	{
		name: "run", forms: []string{"SUITE-OR-CASE"}, declare: declareRun,
		summary:  "Run a conformance suite, or one case, through an adapter",
		examples: []string{"conformance --adapter build/hc.dll", "conformance --adapter my/engine.yaml --capabilities phonology --report report"},
	},
	{
		name: "check", forms: []string{""}, declare: declareCheck,
		summary: "Probe an adapter's plumbing", examples: []string{"--adapter myparser"},
	},
	{
		name: "new", forms: []string{"DIR"}, declare: declareNew,
		summary: "Write a starter engine and a case", examples: []string{"myengine --lang python"},
	},
	{
		name: "compare", forms: []string{"GRAMMAR-OR-SUITE", "OLD NEW"}, declare: declareCompare,
		summary: "Find what differs between two engines, or between two versions of a grammar",
		examples: []string{
			"conformance --reference main/hc.dll --adapter pr/hc.dll --generate 100 --shrink newcase",
			"old.xml new.xml --adapter hc --words words.txt",
		},
	},
	{
		name: "fuzz", forms: []string{""}, declare: declareFuzz,
		summary: "Compare two engines on random grammars", examples: []string{"--reference hc --adapter my/engine.yaml --shrink found"},
	},
	{
		name: "diff", forms: []string{"EXPECTED ACTUAL.tsv"}, declare: declareDiff,
		summary: "Compare an output with another, or with an .ana, TSV or GiellaLT gold file", examples: []string{"expected.tsv output.tsv"},
	},
	{
		name: "accept", forms: []string{"REPORT"}, declare: declareAccept,
		summary: "Write a baseline of known failures from a report", examples: []string{"report --baseline known.yaml"},
	},
	{
		name: "record", forms: []string{"GRAMMAR WORDS DIR"}, declare: declareRecord,
		summary: "Write a case with an adapter's answers", examples: []string{"grammar.xml words.txt newcase --adapter hc"},
	},
	{
		name: "export", forms: []string{"CASE-OR-GOLD DIR"}, declare: declareExport,
		summary: "Write the words and expected rows of a case, or the words of a gold file", examples: []string{"conformance/languages/NAME work"},
	},
	{name: "doctor", forms: []string{""}, declare: declareDoctor, summary: "Say which engines are found and usable"},
}

// Main is all of morphshim's main function.
func Main() { proc.Exit(Run(proc.SignalContext(), os.Args[1:], os.Stdout, os.Stderr)) }

// Run returns the exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := newRoot(console{stdout, stderr})
	root.SetArgs(append([]string{}, args...)) // for nil, cobra would take this process's own
	ran, err := root.ExecuteContextC(ctx)
	if err != nil && ran == root { // there is no such command
		err = usageError{error: err}
	}
	if trouble := troubleIn(err); trouble != nil {
		fmt.Fprintln(stderr, "morphshim:", textfile.Clip(strings.TrimSpace(trouble.Error())))
	}
	return statusOf(err, args)
}

func init() {
	cobra.EnableCommandSorting = false
	cobra.AddTemplateFunc("usages", cli.Usages)
}

func newRoot(out console) *cobra.Command {
	root := &cobra.Command{
		Use: "morphshim", Version: version.Number, SilenceErrors: true, SilenceUsage: true,
		Long:    "morphshim proves that a morphological parser obeys the conformance contract.",
		Example: "  morphshim run " + commands[0].examples[0],
		RunE: func(root *cobra.Command, _ []string) error {
			return errors.New("no command\n\n" + root.UsageString())
		},
	}
	root.SetOut(out.Writer)
	root.SetErr(out.stderr)
	root.SetVersionTemplate("morphshim {{.Version}}\n")
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".LocalFlags.FlagUsages", "usages .LocalFlags"))
	root.SetFlagErrorFunc(explainFlag)
	for _, c := range commands {
		root.AddCommand(c.toCobra(out))
	}
	// Cobra answers help and completion for an unknown name with its usage and exit 0.
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, args []string) error {
		_, _, err := root.Find(args)
		return err
	}
	completion, _, _ := root.Find([]string{"completion"})
	completion.RunE = func(*cobra.Command, []string) error {
		return errors.New("name the shell: morphshim completion bash, zsh, fish or powershell")
	}
	return root
}

func (c command) toCobra(out console) *cobra.Command {
	forms := strings.Join(c.forms, " | ")
	made := &cobra.Command{Use: strings.TrimSpace(c.name + " " + forms), Short: c.summary}
	for _, example := range c.examples {
		made.Example = strings.TrimPrefix(made.Example+"\n  morphshim "+c.name+" "+example, "\n")
	}
	made.Flags().SortFlags = false
	run := c.declare(made.Flags())
	cli.Guard(made.Flags(), "capabilities")
	made.RunE = func(cmd *cobra.Command, args []string) error {
		if !slices.ContainsFunc(c.forms, func(form string) bool { return len(strings.Fields(form)) == len(args) }) {
			return usagef("usage: morphshim %s [flags], but got %q; see morphshim %s --help", made.Use, args, c.name)
		}
		if err := cli.CheckPaths(args); err != nil {
			return err
		}
		return run(cmd.Context(), args, out)
	}
	return made
}

// explainFlag suggests a flag for a misspelt one, in the way that cobra does for a command.
func explainFlag(cmd *cobra.Command, err error) error {
	if unknown, isUnknown := errors.AsType[*pflag.NotExistError](err); isUnknown && unknown.GetSpecifiedShortnames() == "" {
		known := &cobra.Command{SuggestionsMinimumDistance: 2}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			known.AddCommand(&cobra.Command{Use: flag.Name, Run: func(*cobra.Command, []string) {}})
		})
		if similar := known.SuggestionsFor(unknown.GetSpecifiedName()); len(similar) > 0 {
			return usageError{fmt.Errorf("%w; did you mean --%s?", err, strings.Join(similar, " or --")), slices.Contains(similar, bisectFlag)}
		}
	}
	return usagef("%w; see %s --help", err, cmd.CommandPath())
}
