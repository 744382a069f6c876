package lookup

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/proc"
	"morphshim/internal/textfile"
	"morphshim/shims"
)

// format is how a tool is spoken to. Each record must name its word, so that none can slide.
type format interface {
	appendWord(buf []byte, word string) []byte
	readRecord(lines *textfile.Lines, record []string) ([]string, error)
	parse(word string, record []string, mapping Mapping) ([]shims.Analysis, error)
}

type driver struct {
	Tool
	format  format
	job     *shims.Job
	command proc.Command

	answered, known, split atomic.Int64
}

const (
	// standIn is sent first, to learn that the tool has loaded, and in place of a word that it
	// cannot take. Its results are never used.
	standIn = "x"
	// wordsPerProcess is the work for which loading a transducer once more pays.
	wordsPerProcess = 20_000
)

// Plan prepares the tool for a transducer. The command's arguments come from the tool.
func (t Tool) Plan(job *shims.Job, transducer string, command proc.Command) (*shims.Plan, error) {
	if err := job.RequireSettings("a finite-state tool", nil); err != nil {
		return nil, err
	}
	if t.inspect != nil {
		var err error
		if command.Args, err = t.inspect(job, transducer, command.Args); err != nil {
			return nil, err
		}
	}
	command.Args = withTransducer(command.Args, transducer)
	d := &driver{Tool: t, format: t.Output, job: job, command: command}
	if t.stream {
		d.format = apertium{}
	}
	if job.KeepWarm > 0 {
		job.Notef("--keep-warm has no effect on a finite-state tool")
	}
	most := 1
	if t.inspect != nil { // a tool that we know can run beside itself
		most = 4
	}
	return &shims.Plan{Run: d.run, Processes: job.Processes(wordsPerProcess, most), Delivery: t.delivery, Finish: d.explain}, nil
}

func withTransducer(command []string, transducer string) []string {
	args := make([]string, len(command))
	for i, arg := range command {
		args[i] = strings.ReplaceAll(arg, GrammarPlaceholder, transducer)
	}
	return args
}

// spell returns what is sent for a word, and whether that is the word.
func (d *driver) spell(word shims.Word) (string, bool) {
	text := d.Mapping.NormalForm.Apply(word.Text)
	if d.tooLong(text) || d.reserved != nil && d.reserved.MatchString(text) {
		return standIn, false
	}
	return text, true
}

func (d *driver) tooLong(text string) bool {
	return d.Output.MaxLength > 0 && utf8.RuneCountInString(text) > d.Output.MaxLength
}

func (d *driver) run(ctx context.Context, stream *shims.Stream) error {
	loaded, err := d.exchange(ctx, stream, true)
	if !loaded && exit.CodeOf(err) == exit.Unavailable && d.delivery == shims.Unknown && stream.Unanswered() > 0 {
		// A tool that buffers can take the proof that it loaded with it.
		if loaded, _ = d.exchange(ctx, stream, false); loaded {
			return exit.Crash.Errorf("the tool crashed")
		}
	}
	return err
}

func (d *driver) exchange(ctx context.Context, stream *shims.Stream, withWords bool) (loaded bool, err error) {
	tool, err := proc.Start(ctx, d.command, d.job.Stderr)
	if err != nil {
		return false, err
	}
	defer tool.Close()
	go func() {
		defer tool.Stdin.Close()
		var input io.Writer = tool.Stdin
		if d.stream {
			input = flushingWriter{input}
		}
		if input.Write(d.format.appendWord(nil, standIn)); withWords {
			stream.Send(input, func(buf []byte, word shims.Word) []byte {
				text, _ := d.spell(word)
				return d.format.appendWord(buf, text)
			})
		}
	}()

	lines := textfile.NewLines(tool.Stdout, contract.MaxReplyBytes)
	for record := []string(nil); err == nil; {
		if record, err = d.format.readRecord(lines, record[:0]); err != nil {
			break
		} else if loaded {
			err = d.answer(stream, record)
		} else if err = stream.Loaded(shims.Abilities{}); err == nil {
			loaded = true
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return loaded, contract.ErrLongReply
	} else if err != io.EOF {
		return loaded, err
	}
	switch status := tool.WaitAfterOutput(); {
	case !loaded:
		return false, exit.Unavailable.Errorf("%s ended (%s) before its first answer; run it by itself to see why", proc.Quote(d.command.Args...), status.Text)
	case status.Code != 0:
		return true, exit.Crash.Errorf("the tool crashed (%s)", status.Text)
	}
	return true, nil
}

func (d *driver) answer(stream *shims.Stream, record []string) error {
	word, asked := stream.Oldest()
	if !asked {
		return exit.Protocol.Errorf("the tool wrote %s after its last answer", textfile.Excerpt(record[0]))
	}
	text, isWord := d.spell(word)
	var analyses []shims.Analysis
	var err error
	switch {
	case isWord:
		analyses, err = d.format.parse(text, record, d.Mapping)
	case d.tooLong(d.Mapping.NormalForm.Apply(word.Text)):
		err = exit.Protocol.Errorf("the tool cannot read over %d characters a word (max_length)", d.Output.MaxLength)
	default:
		err = errNotOneToken
	}
	if err == errNotOneToken {
		d.split.Add(1)
	} else if err != nil {
		return stream.Fail(word.ID, err)
	}
	if d.answered.Add(1); len(analyses) > 0 {
		d.known.Add(1)
	}
	return stream.Answer(word.ID, shims.Answer{Analyses: analyses})
}

func (d *driver) explain() {
	if split := d.split.Load(); split > 0 {
		d.job.Notef("words that the tool does not take as one token, and which so have no analyses: %d", split)
	}
	if d.known.Load() == 0 && d.answered.Load() > 0 {
		d.job.Notef("every word is unknown: the transducer may need to be inverted, or may expect another normal form than %s (normal_form in engine.yaml)",
			strings.ToUpper(string(d.Mapping.NormalForm)))
	}
}
