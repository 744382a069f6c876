// Package doctor finds the engines on this machine, and tries each on a case.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"time"

	"morphshim/hcdll"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/suite"
	"morphshim/template/lookup"
	"morphshim/xample/install"
)

const (
	getHermitCrab = "install FieldWorks; or, with the .NET SDK: dotnet tool install --global SIL.Machine.Morphology.HermitCrab.Tool; or build sillsdev/machine and set " + hcdll.PathVariable
	getXAmple     = "install FieldWorks; or build pc-parse from sillsdev/CarlaLegacy and set " + install.PathVariable
	doctorTimeout = time.Minute
)

// Engine is what was found of one engine.
type Engine struct {
	Name, Path string
	Missing    error
	HowToGet   string
	Unusable   error
}

// Examine tries every engine on the case, and reports each as it is done.
func Examine(ctx context.Context, c *suite.Case, report func(Engine)) error {
	examine := func(engine Engine, try func() error) {
		if engine.Missing == nil {
			engine.Unusable = try()
		}
		report(engine)
	}
	hc, missing := hcdll.Find("")
	modes, where := []string{"script", "host"}, ""
	if missing == nil {
		where = hc.String()
	}
	if missing == nil && !hc.HasTool {
		modes = []string{"host"}
	}
	for _, mode := range modes {
		examine(Engine{Name: "HermitCrab, " + mode + " mode", Path: where, Missing: missing, HowToGet: getHermitCrab},
			func() error { return parsesCase(ctx, c, "hcdll-shim", "--mode", mode) })
	}
	xample, missing := install.Find("")
	examine(Engine{Name: "XAmple", Path: xample.Path, Missing: missing, HowToGet: getXAmple}, func() error { return parsesCase(ctx, c, "xample-shim") })
	for _, name := range lookup.PresetNames() {
		tool := lookup.Preset(name)
		program, missing := exec.LookPath(tool.Command[0])
		examine(Engine{Name: name, Path: program, Missing: missing, HowToGet: tool.Install}, func() error { return starts(ctx, program, tool.VersionFlag) })
	}
	return context.Cause(ctx)
}

func parsesCase(ctx context.Context, c *suite.Case, name string, flags ...string) error {
	shim, err := adapter.Shim(name, flags...)
	if err != nil {
		return err
	}
	files, err := c.EngineFiles()
	if err != nil {
		return err
	}
	maps.Copy(files, textfile.Folder{adapter.WordsFile: c.Runs[0].Words(), contract.SettingsFile: c.Runs[0].Morpher})
	result, err := shim.Call(ctx, adapter.Request{Files: files, IsCold: true, Limit: doctorTimeout})
	if err != nil {
		return err
	}
	if result.Failed() {
		return errors.New(cmp.Or(result.Printed, result.Message))
	}
	if differences := contract.Compare(c.Runs[0].Expected, result.Rows); len(differences) > 0 {
		return errors.New("it answers the built-in case wrongly: " + differences[0].Describe(""))
	}
	return nil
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
