package command

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/pflag"

	"morphshim/internal/base/proc"
	"morphshim/internal/tool/suite"
	"morphshim/template"
)

func declareNew(flags *pflag.FlagSet) action {
	language := flags.String("lang", "", "the engine's language: `python|go|node`")
	return func(_ context.Context, args []string, stdout console) error {
		dir := args[0]
		files, err := template.Starter(*language)
		if err != nil {
			return err
		}
		if err := files.Write(dir); err != nil {
			return err
		}
		config := filepath.Join(dir, "engine.yaml")
		fmt.Fprintf(stdout, "wrote a starter engine and a case in %s; next:\n\n  %s\n  %s\n", dir,
			proc.Quote("morphshim", "check", "--adapter", config, "--case", filepath.Join(dir, "suite", template.ExampleCase)),
			proc.Quote("morphshim", "run", filepath.Join(dir, "suite"), "--adapter", config, "--capabilities", suite.Settings))
		return nil
	}
}
