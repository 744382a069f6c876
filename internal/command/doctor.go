package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"morphshim/hcdll"
	"morphshim/internal/batch"
	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/proc"
	"morphshim/internal/runner"
	"morphshim/internal/suite"
	"morphshim/template/lookup"
	"morphshim/xample"
)

const (
	getHermitCrab = "install the .NET SDK, then: dotnet tool install --global SIL.Machine.Morphology.HermitCrab.Tool; or build sillsdev/machine and set " + hcdll.PathVariable
	getXAmple     = "install FieldWorks; or build pc-parse from sillsdev/CarlaLegacy and set " + xample.PathVariable
	doctorTimeout = time.Minute
)

func declareDoctor(*pflag.FlagSet) action {
	return func(ctx context.Context, _ []string, stdout io.Writer) error {
		c, remove, err := builtInCase()
		if err != nil {
			return err
		}
		defer remove()
		if err := c.Export(c.Runs[0]).Write(c.Dir); err != nil {
			return err
		}
		say := func(name, path string, missing error, get string, try func() error) {
			if missing != nil {
				fmt.Fprintf(stdout, "[MISSING] %s: %v\n    to get it: %s\n", name, missing, get)
			} else if err := try(); err != nil {
				fmt.Fprintf(stdout, "[UNUSABLE] %s: %s\n    %s\n", name, path, strings.ReplaceAll(strings.TrimSpace(err.Error()), "\n", "\n    "))
			} else {
				fmt.Fprintf(stdout, "[OK] %s: %s\n", name, path)
			}
		}
		hc, missing := hcdll.Find("")
		for _, mode := range []string{"script", "host"} {
			say("HermitCrab, "+mode+" mode", hc.Path, missing, getHermitCrab, func() error { return parsesCase(ctx, c, &hcdll.Engine{}, "--mode", mode) })
		}
		install, missing := xample.Find("")
		say("XAmple", install.Path, missing, getXAmple, func() (err error) {
			engine := &xample.Engine{}
			if install.IsLibrary {
				if engine.LibraryHost, err = findShim("xample-shim"); err != nil {
					return fmt.Errorf("only xample-shim can load the library: %w; put it beside morphshim", err)
				}
			}
			return parsesCase(ctx, c, engine)
		})
		for _, name := range lookup.PresetNames() {
			tool := lookup.Preset(name)
			program, missing := exec.LookPath(tool.Command[0])
			say(name, program, missing, tool.Install, func() error { return starts(ctx, program, tool.VersionFlag) })
		}
		return context.Cause(ctx)
	}
}

// findShim looks beside this program, and then on PATH.
func findShim(name string) (string, error) {
	if self, err := os.Executable(); err == nil {
		if shim, err := exec.LookPath(filepath.Join(filepath.Dir(self), name)); err == nil {
			return shim, nil
		}
	}
	return proc.Find(name, "")
}

// parsesCase runs an engine on the built-in case, in this process.
func parsesCase(ctx context.Context, c *suite.Case, engine batch.Engine, flags ...string) error {
	paths := runner.PathsIn(c.Dir)
	var stderr strings.Builder
	args := append([]string{"batch", paths.Grammar, paths.Words, paths.Output, "--suite=", "--timeout", doctorTimeout.String(), "--load-timeout", doctorTimeout.String()}, flags...)
	if batch.Run(ctx, engine, args, io.Discard, &stderr) != exit.OK {
		return errors.New(stderr.String())
	}
	output, err := contract.ReadOutput(paths.Output)
	if differences := contract.Compare(c.Runs[0].Expected, output.Rows); err == nil && len(differences) > 0 {
		return errors.New("it answers the built-in case wrongly: " + differences[0].Describe(""))
	}
	return err
}

func starts(ctx context.Context, program, flag string) error {
	ctx, cancel := context.WithTimeout(ctx, doctorTimeout)
	defer cancel()
	var output proc.Capture
	status, err := proc.Run(ctx, proc.Command{Args: []string{program, flag}}, &output)
	if err == nil && status.Code != 0 {
		return fmt.Errorf("%s %s ended with %s: %s", filepath.Base(program), flag, status.Text, output.String())
	}
	return err
}
