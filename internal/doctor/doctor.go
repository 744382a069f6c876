// Package doctor finds the engines on this machine, and tries each on a case.
package doctor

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

	"morphshim/hcdll"
	"morphshim/internal/batch"
	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/proc"
	"morphshim/internal/suite"
	"morphshim/template/lookup"
	"morphshim/xample"
)

const (
	getHermitCrab = "install the .NET SDK, then: dotnet tool install --global SIL.Machine.Morphology.HermitCrab.Tool; or build sillsdev/machine and set " + hcdll.PathVariable
	getXAmple     = "install FieldWorks; or build pc-parse from sillsdev/CarlaLegacy and set " + xample.PathVariable
	doctorTimeout = time.Minute
)

// Engine is what was found of one engine.
type Engine struct {
	Name, Path string
	Missing    error
	HowToGet   string
	Unusable   error
}

// Examine tries every engine on the case, whose folder it writes to, and reports each as it is done.
func Examine(ctx context.Context, c *suite.Case, report func(Engine)) error {
	if err := c.Export(c.Runs[0]).Write(c.Dir); err != nil {
		return err
	}
	examine := func(engine Engine, try func() error) {
		if engine.Missing == nil {
			engine.Unusable = try()
		}
		report(engine)
	}
	hc, missing := hcdll.Find("")
	for _, mode := range []string{"script", "host"} {
		examine(Engine{Name: "HermitCrab, " + mode + " mode", Path: hc.Path, Missing: missing, HowToGet: getHermitCrab},
			func() error { return parsesCase(ctx, c, &hcdll.Engine{}, "--mode", mode) })
	}
	install, missing := xample.Find("")
	examine(Engine{Name: "XAmple", Path: install.Path, Missing: missing, HowToGet: getXAmple}, func() error { return tryXAmple(ctx, c, install) })
	for _, name := range lookup.PresetNames() {
		tool := lookup.Preset(name)
		program, missing := exec.LookPath(tool.Command[0])
		examine(Engine{Name: name, Path: program, Missing: missing, HowToGet: tool.Install}, func() error { return starts(ctx, program, tool.VersionFlag) })
	}
	return context.Cause(ctx)
}

func tryXAmple(ctx context.Context, c *suite.Case, install xample.Install) (err error) {
	engine := &xample.Engine{}
	if install.IsLibrary {
		if engine.LibraryHost, err = findShim("xample-shim"); err != nil {
			return fmt.Errorf("only xample-shim can load the library: %w; put it beside morphshim", err)
		}
	}
	return parsesCase(ctx, c, engine)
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
	in := func(name string) string { return filepath.Join(c.Dir, name) }
	var stderr strings.Builder
	args := append([]string{"batch", in(contract.GrammarFile), in("words.txt"), in("output.tsv"), "--suite=", "--timeout", doctorTimeout.String(), "--load-timeout", doctorTimeout.String()}, flags...)
	if batch.Run(ctx, engine, args, io.Discard, &stderr) != exit.OK {
		return errors.New(stderr.String())
	}
	output, err := contract.ReadOutput(in("output.tsv"))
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
