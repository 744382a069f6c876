package command

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"morphshim/internal/proc"
	"morphshim/internal/suite"
	"morphshim/template"
)

func declareNew(flags *pflag.FlagSet) action {
	language := flags.String("lang", "", "the engine's language: `python|go|node`")
	return func(_ context.Context, args []string, stdout io.Writer) error {
		dir := args[0]
		files, err := template.Starter(*language)
		if err != nil {
			return err
		}
		if err := files.Write(dir); err != nil {
			return err
		}
		config := filepath.Join(dir, "engine.yaml")
		if strings.Contains(config, `"`) {
			config = "'" + config + "'"
		} else if strings.ContainsAny(config, " '") {
			config = `"` + config + `"`
		}
		adapter := "generic-shim batch {grammar} {words} {output} --morpher {morpher} --config " + config
		fmt.Fprintf(stdout, "wrote a starter engine and a case in %s; next:\n\n  %s\n  %s\n", dir,
			proc.Quote("morphshim", "check", "--adapter", adapter, "--case", filepath.Join(dir, "suite", template.ExampleCase)),
			proc.Quote("morphshim", "run", filepath.Join(dir, "suite"), "--adapter", adapter, "--capabilities", suite.Settings))
		return nil
	}
}
