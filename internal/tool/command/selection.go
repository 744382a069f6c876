package command

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/pflag"

	"morphshim/internal/base/cli"
	"morphshim/internal/tool/suite"
)

// declareSelection has the flags that say which cases of a suite run, and how many at once.
func declareSelection(flags *pflag.FlagSet, s *suite.Selection, jobs *int) {
	flags.StringArrayVar(&s.Filters, "filter", nil, "take only the cases whose id is, contains or matches `PATTERN`; may be repeated")
	flags.StringArrayVar(&s.Excludes, "exclude", nil, "leave out the cases of `PATTERN`; may be repeated")
	flags.Func("shard", "take part `i/n` of the cases, counting from 1", func(text string) error {
		fmt.Sscanf(text, "%d/%d", &s.Shard, &s.Shards)
		if text != fmt.Sprintf("%d/%d", s.Shard, s.Shards) || s.Shard < 1 || s.Shard > s.Shards {
			return errors.New("write i/n with i from 1 to n, such as 2/4")
		}
		return nil
	})
	flags.BoolVar(&s.Pathological, "include-pathological", false, "also take the cases that have a budget_ms")
	*jobs = runtime.GOMAXPROCS(0)
	cli.CountVar(flags, jobs, "jobs", 1, 256, "`N` runs at once (default: the number of cores)")
}
