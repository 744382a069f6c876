package command

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"morphshim/internal/tool/doctor"
)

func declareDoctor(*pflag.FlagSet) action {
	return func(ctx context.Context, _ []string, stdout console) error {
		c, remove, err := builtInCase()
		if err != nil {
			return err
		}
		defer remove()
		return doctor.Examine(ctx, c, func(e doctor.Engine) {
			switch {
			case e.Missing != nil:
				fmt.Fprintf(stdout, "[MISSING] %s: %v\n    to get it: %s\n", e.Name, e.Missing, e.HowToGet)
			case e.Unusable != nil:
				fmt.Fprintf(stdout, "[UNUSABLE] %s: %s\n    %s\n", e.Name, e.Path, strings.ReplaceAll(strings.TrimSpace(e.Unusable.Error()), "\n", "\n    "))
			default:
				fmt.Fprintf(stdout, "[OK] %s: %s\n", e.Name, e.Path)
			}
		})
	}
}
