package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"morphshim/internal/base/cli"
	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/progress"
	"morphshim/internal/base/textfile"
	"morphshim/internal/base/version"
	"morphshim/internal/base/warm"
)

// Main is all of a shim's main function.
func Main(engine Engine) {
	proc.Exit(int(Run(proc.SignalContext(), engine, os.Args[1:], os.Stdout, os.Stderr)))
}

// Run is Main with the process passed in.
func Run(ctx context.Context, engine Engine, args []string, stdout, stderr io.Writer) exit.Code {
	c := &command{engine: engine, about: engine.About(), flags: cli.NewFlags(), stdout: stdout, stderr: &console{to: stderr}}
	engine.Flags(c.flags)
	c.declare(c.flags)
	cli.Guard(c.flags, "suite")
	err := c.flags.Parse(args)
	output := c.outputArgument(args, err == nil)
	if err != nil {
		c.forHarness = c.forHarness || slices.Contains(args, "--for-harness")
		err = c.usageErrorf("%v", err)
	}
	c.forHarness = (c.forHarness || isHarnessOutput(output)) && !c.help && !c.version
	if c.forHarness {
		if refusal := c.checkForHarness(output); refusal != nil {
			return c.report(errors.Join(err, refusal))
		}
	}
	if err == nil {
		err = c.run(ctx)
	}
	if err != nil && ctx.Err() != nil && exit.CodeOf(err) != exit.CodeOf(context.Cause(ctx)) {
		err = context.Cause(ctx) // whatever failed did so because of the signal
	}
	if c.forHarness {
		return c.exitForHarness(c.report(err), output)
	}
	return c.report(err)
}

type command struct {
	options
	engine Engine
	about  About
	flags  *pflag.FlagSet
	stdout io.Writer
	stderr *console

	wroteOutput bool
}

func (c *command) report(err error) exit.Code {
	if err != nil {
		fmt.Fprintf(c.stderr, "%s: %s\n", c.about.Name, textfile.Clip(err.Error()))
	}
	return exit.CodeOf(err)
}

func (c *command) usageErrorf(format string, args ...any) error {
	return exit.Usage.Errorf("%s; see %s --help", fmt.Sprintf(format, args...), c.about.Name)
}

func (c *command) verbs() []Verb {
	batch := Verb{Name: "batch", Args: []string{"<grammar>", "<words.txt>", "<output.tsv>"}, Run: c.batch}
	return append([]Verb{batch}, c.about.Verbs...)
}

func (c *command) run(ctx context.Context) error {
	args := c.flags.Args()
	switch {
	case c.help:
		c.printHelp()
		return nil
	case c.version:
		fmt.Fprintln(c.stdout, c.about.Name, version.Number)
		return nil
	case len(args) == 0:
		return c.usageErrorf("usage: %s batch <grammar> <words.txt> <output.tsv>", c.about.Name)
	case slices.Equal(args, []string{"stop"}):
		stopped, err := warm.StopAll("")
		fmt.Fprintf(c.stdout, "resident engines stopped: %d\n", stopped)
		return err
	case c.resume && c.flags.Changed("start"):
		return c.usageErrorf("give --start or --resume, not both")
	}
	for _, verb := range c.verbs() {
		if verb.Name != args[0] {
			continue
		}
		if len(args)-1 != len(verb.Args) || slices.Contains(args, "") {
			return c.usageErrorf("%s takes %s, but got %q", verb.Name, strings.Join(verb.Args, " "), args[1:])
		}
		if err := cli.CheckPaths(args); err != nil {
			return exit.Usage.Errorf("%w", err)
		}
		job, err := c.newJob(args[1])
		if err != nil {
			return err
		}
		defer job.end()
		return verb.Run(ctx, job, args[2:])
	}
	return c.usageErrorf("unknown command %q", args[0])
}

func (c *command) printHelp() {
	fmt.Fprintf(c.stdout, "%s\n\nUsage:\n", c.about.Summary)
	for _, verb := range c.verbs() {
		fmt.Fprintf(c.stdout, "  %s %s %s [flags]\n", c.about.Name, verb.Name, strings.Join(verb.Args, " "))
	}
	fmt.Fprintf(c.stdout, "  %s stop    (ends the engines that --keep-warm left)\n\nExample:\n  %s\n\nFlags:\n%s\n%s",
		c.about.Name, c.about.Example, cli.Usages(c.flags), exitHelp)
}

const exitHelp = `Exit: 0 done, 1 engine crash, 64 usage, 65 bad input or output file, 69 engine
unavailable, 75 timeout, 76 broken or cut-off reply, 78 setting or grammar refused.
`

// console is stderr, shared with the engines. A closed one must not fail them or us.
type console struct {
	mu    sync.Mutex
	to    io.Writer
	meter *progress.Meter // nil unless one is on the terminal
}

func (c *console) showBeside(meter *progress.Meter) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.meter = meter
}

func (c *console) Write(data []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.meter != nil {
		c.meter.Print(c.to, string(data))
	} else {
		c.to.Write(data)
	}
	return len(data), nil
}
