package batch

import (
	"math"
	"os"
	"time"

	"github.com/spf13/pflag"

	"morphshim/internal/base/cli"
	"morphshim/internal/contract"
)

const maxJobs = 256

// options are the flags that every shim takes.
type options struct {
	start, jobs                    int
	resume, keepGoing, forHarness  bool
	morpher, engineGrammar, suite  string
	timeout, loadTimeout, keepWarm time.Duration
	help, version                  bool
}

func (o *options) declare(flags *pflag.FlagSet) {
	cli.CountVar(flags, &o.start, "start", 0, math.MaxInt32, "resume at word `N` (from 0), keeping the rows below it")
	flags.BoolVar(&o.resume, "resume", false, "keep the output's rows, and parse only the words that have none")
	flags.StringVar(&o.morpher, "morpher", "", "settings `FILE` (default: morpher.json beside the grammar)")
	flags.StringVar(&o.engineGrammar, "engine-grammar", "", "`PATH` of the engine's own grammar for this case")
	flags.StringVar(&o.suite, "suite", "", "suite `DIR` in which to find the case's other files (default: "+contract.SuiteVariable+")")
	o.suite = os.Getenv(contract.SuiteVariable)
	cli.CountVar(flags, &o.jobs, "jobs", 1, maxJobs, "`N` engine processes or threads (default: the engine picks)")
	cli.DurationVar(flags, &o.timeout, "timeout", "time limit `D` for one word, such as 30s (default: none)")
	cli.DurationVar(flags, &o.loadTimeout, "load-timeout", "time limit `D` for loading (default: none)")
	flags.BoolVar(&o.keepGoing, "keep-going", false, "after a word has failed, go on with the next")
	cli.DurationVar(flags, &o.keepWarm, "keep-warm", "reuse a resident engine, which leaves after `D` idle; 0 for none, even in a suite run")
	flags.BoolVar(&o.forHarness, "for-harness", false, "on any failure but a crash, leave no output and exit 0 (automatic under hc-conformance)")
	flags.BoolVar(&o.version, "version", false, "print the version")
	flags.BoolVarP(&o.help, "help", "h", false, "print this help")
}
