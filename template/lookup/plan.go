package lookup

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"sync"

	"morphshim/internal/base/proc"
	"morphshim/internal/shim/batch"
	"morphshim/internal/shim/spelling"
)

// lookups is what the processes of one batch share.
type lookups struct {
	Tool
	format       format
	job          *batch.Job
	command      proc.Command
	speller      *spelling.Speller
	whyUnknown   string
	mayGiveUp    bool
	waitsForMiss bool // a word's other spellings are sent only if it is unknown as typed

	mu    sync.Mutex
	total counts // of the processes that have ended
}

// counts are of words.
type counts struct{ answered, known, split int }

func (d *lookups) count(more counts) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.total = counts{d.total.answered + more.answered, d.total.known + more.known, d.total.split + more.split}
}

// longList repays loading a transducer once more, however fast it is.
const longList = 20_000

// hurriedList is long enough for a flush after each word, or a needless spelling, to be felt.
const hurriedList = 1000

// Plan prepares the tool for a transducer. The command's arguments come from the tool.
func (t Tool) Plan(job *batch.Job, transducer string, command proc.Command) (*batch.Plan, error) {
	if err := job.RequireSettings("a finite-state tool", nil); err != nil {
		return nil, err
	}
	// On a long list, speed matters more than knowing at once which word a crash was on.
	isLong := job.WordCount() >= hurriedList && !job.HasTimeout() && !t.ownCommand && t.isKnown
	if isLong {
		command.Args = slices.DeleteFunc(slices.Clone(command.Args), func(arg string) bool { return arg == t.flushFlag && arg != "" })
		t.delivery = batch.InBlocks
	}
	t.Command = command.Args
	found := inspection{command: command.Args}
	if t.inspect != nil {
		var err error
		if found, err = t.inspect(job, t, transducer); err != nil {
			return nil, err
		}
	}
	command.Args, command.Env = withTransducer(found.command, transducer), slices.Concat(t.env, command.Env)
	d := &lookups{Tool: t, format: t.Output, job: job, command: command, speller: spelling.New(found.alphabet), whyUnknown: found.whyUnknown, mayGiveUp: found.mayGiveUp}
	d.waitsForMiss = isLong && t.flushFlag == "" && t.Mapping.NormalForm == ""
	if t.stream {
		d.format = apertium{}
	}
	if job.Stay.IsAsked {
		job.Notef("--keep-warm has no effect on a finite-state tool")
	}
	plan := &batch.Plan{Input: batch.AtOnce, Delivery: t.delivery, AsksAgain: d.waitsForMiss, Finish: d.explain}
	plan.NewDialect = func(context.Context) batch.Dialect { return &dialect{lookups: d, found: results{Mapping: t.Mapping}} }
	if t.isKnown {
		plan.Scaling = batch.Scaling{Automatic: true, LongList: longList, Memory: memoryFor(transducer)}
		if t.flushFlag != "" { // flookup can be so fast that another process only takes the shim's core
			plan.Scaling.LongList = 0
		}
	}
	return plan, nil
}

// memoryFor allows for a file that is compressed, and larger still as a graph.
func memoryFor(transducer string) int64 {
	info, err := os.Stat(transducer)
	if err != nil {
		return 0
	}
	return 30 * info.Size()
}

func withTransducer(command []string, transducer string) []string {
	args := make([]string, len(command))
	for i, arg := range command {
		args[i] = strings.ReplaceAll(arg, GrammarPlaceholder, transducer)
	}
	return args
}

func (d *lookups) explain() {
	if split := d.total.split; split > 0 {
		d.job.Notef("words that the tool does not take as one token, and which so have no analyses: %d", split)
	}
	if d.total.known > 0 || d.total.answered == 0 {
		return
	}
	cause := cmp.Or(d.whyUnknown, "the transducer may need to be inverted")
	if d.Mapping.NormalForm != "" {
		cause += "; or it may expect another normal form than normal_form in engine.yaml"
	}
	d.job.Notef("every word is unknown: %s", cause)
}
