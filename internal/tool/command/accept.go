package command

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/pflag"

	"morphshim/internal/tool/runner"
)

func declareAccept(flags *pflag.FlagSet) action {
	path := flags.String("baseline", "", "baseline `FILE` to write")
	return func(_ context.Context, args []string, stdout console) error {
		if *path == "" {
			return errors.New("name the file to write with --baseline")
		}
		old, err := runner.ReadBaseline(*path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("not replacing a file that is no baseline: %w", err)
		}
		baseline, err := runner.Accept(args[0], old)
		if err != nil {
			return err
		}
		if err := baseline.Write(*path); err != nil {
			return err
		}
		fmt.Fprintf(stdout, "wrote %s; runs known to fail: %d, before: %d\n", *path, len(baseline), len(old))
		return nil
	}
}
