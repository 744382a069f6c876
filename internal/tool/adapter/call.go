package adapter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"morphshim/internal/base/proc"
	"morphshim/internal/base/textfile"
	"morphshim/internal/base/warm"
	"morphshim/internal/contract"
)

// The names that a call's word list and output have, unless the Request gives others.
const (
	WordsFile  = "words.txt"
	OutputFile = "output.tsv"
)

// Request is one call. Its files are written to a new folder, which goes when the call has ended.
type Request struct {
	Files   textfile.Folder // grammar.xml, morpher.json, the word list and any others
	Grammar string          // the path of a grammar that is used where it lies, in place of grammar.xml
	CaseDir string          // where the engine finds its own files; by default, among Files

	Folder, WordsFile, OutputFile string // other names than the usual

	IsCold      bool                // the engine must start anew, even in a session
	Limit       time.Duration       // for the whole call; 0 for none
	Silence     time.Duration       // for the output to grow; 0 for none
	SilenceNote string              // follows that limit in a message
	OnLine      func(contract.Line) // is shown each line of the output; may be nil
	Written     *atomic.Int64       // grows by the bytes of output while the adapter runs; may be nil
}

// Result is what one call gave.
type Result struct {
	Ending
	contract.Output // whatever the ending
	Took            time.Duration
}

// List is the text of a word list.
func List(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return strings.Join(words, "\n") + "\n"
}

// Call runs the adapter once, without a shell. The error is never the adapter's: it is for files that cannot be
// written, and for the end of ctx, after which the result has the lines so far.
func (a Adapter) Call(ctx context.Context, request Request) (Result, error) {
	dir, remove, err := proc.TempDir()
	if err != nil {
		return Result{}, err
	}
	defer remove()
	dir = filepath.Join(dir, request.Folder)
	if err := request.Files.Write(dir); err != nil {
		return Result{}, fmt.Errorf("cannot write the adapter's files: %w; make room in the temporary folder", err)
	}
	caseDir, err := filepath.Abs(cmp.Or(request.CaseDir, dir))
	if err != nil {
		return Result{}, err
	}
	words := filepath.Join(dir, cmp.Or(request.WordsFile, WordsFile))
	output := filepath.Join(dir, cmp.Or(request.OutputFile, OutputFile))
	if request.IsCold {
		a = a.WithEnv(warm.SessionVariable, "").WithoutFlag("--keep-warm")
	}
	command := a.WithEnv(contract.CaseVariable, caseDir).command(strings.NewReplacer(
		"{grammar}", cmp.Or(request.Grammar, filepath.Join(dir, contract.GrammarFile)),
		"{morpher}", filepath.Join(dir, contract.SettingsFile),
		"{words}", words, "{queries}", words, "{output}", output))

	started := time.Now()
	result := Result{Ending: a.run(ctx, command, request, output)}
	result.Took = time.Since(started)
	result.read(output, request)
	return result, context.Cause(ctx)
}

func (a Adapter) command(paths *strings.Replacer) proc.Command {
	command := proc.Command{Env: a.env}
	for _, token := range a.tokens {
		command.Args = append(command.Args, paths.Replace(token))
	}
	return command
}

func (a Adapter) run(ctx context.Context, command proc.Command, request Request, output string) Ending {
	ctx, stop := request.watch(ctx, output)
	defer stop()
	var printed proc.Capture
	status, err := a.start(ctx, command, &printed)
	ending := Ending{Printed: printed.String()}
	switch {
	case ctx.Err() != nil:
		ending.Kind, ending.Message = TimedOut, context.Cause(ctx).Error()
	case err != nil:
		ending.Kind, ending.Message = CannotStart, err.Error()
	case status.Code != 0:
		ending.Kind, ending.Code = fmt.Sprint("exit ", status.Code), status.Code
		ending.Message = "it ended with " + status.Text
	}
	return ending
}

func (a Adapter) start(ctx context.Context, command proc.Command, printed *proc.Capture) (proc.Status, error) {
	if a.program == nil {
		return proc.Run(ctx, command, printed)
	}
	code := a.program(ctx, command.Args[1:])
	return proc.Status{Code: code, Text: fmt.Sprint("exit status ", code)}, nil
}

func (r *Result) read(output string, request Request) {
	file, err := os.Open(output)
	if err == nil {
		defer file.Close()
		r.Output, err = contract.CollectOutput(r.wholeLines(file, request.OnLine), strings.Count(request.Files[WordsFile], "\n"))
	}
	switch {
	case r.Failed() || err == nil:
	case errors.Is(err, os.ErrNotExist):
		r.Kind, r.Message = NoOutput, "it exited 0 without writing its output file"
	default:
		r.Kind, r.Message = NoOutput, "its output cannot be read: "+err.Error()
	}
}

func (r *Result) wholeLines(file *os.File, onLine func(contract.Line)) iter.Seq2[contract.Line, error] {
	return func(yield func(contract.Line, error) bool) {
		for line, err := range contract.Lines(file) {
			// A row cut inside its signature would still look like a row.
			isCut := line.Torn && r.Failed() && line.Status != contract.Started
			if isCut || !yield(line, err) {
				return
			}
			if onLine != nil && err == nil {
				onLine(line)
			}
		}
	}
}

// JSONLines is the output of a verb other than batch, in which no line is a row.
func (r Result) JSONLines() (lines []string) {
	for _, line := range r.Malformed {
		lines = append(lines, line.Text)
	}
	return lines
}
