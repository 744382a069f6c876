package lookup

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"morphshim/internal/batch"
	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/proc"
	"morphshim/internal/spelling"
	"morphshim/internal/textfile"
)

// format is how a tool is spoken to. Each record must name its word, so that none can slide.
type format interface {
	appendWord(buf []byte, word string) []byte
	readRecord(lines *textfile.Lines, record []string) ([]string, error)
	parse(word string, record []string, mapping Mapping) ([]batch.Analysis, error)
}

type driver struct {
	Tool
	format     format
	job        *batch.Job
	command    proc.Command
	speller    *spelling.Speller
	whyUnknown string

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
func (t Tool) Plan(job *batch.Job, transducer string, command proc.Command) (*batch.Plan, error) {
	if err := job.RequireSettings("a finite-state tool", nil); err != nil {
		return nil, err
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
	d := &driver{Tool: t, format: t.Output, job: job, command: command, speller: spelling.New(found.alphabet), whyUnknown: found.whyUnknown}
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
	return &batch.Plan{Run: d.run, Processes: job.Processes(wordsPerProcess, most), Delivery: t.delivery, Finish: d.explain}, nil
}

func withTransducer(command []string, transducer string) []string {
	args := make([]string, len(command))
	for i, arg := range command {
		args[i] = strings.ReplaceAll(arg, GrammarPlaceholder, transducer)
	}
	return args
}

// spellings are looked up in turn, and the word's answer is that of the first which the tool knows.
func (d *driver) spellings(word batch.Word) []string {
	if d.Mapping.NormalForm != "" {
		return []string{d.Mapping.NormalForm.Apply(word.Text)}
	}
	return d.speller.Spellings(word.Text)
}

func (d *driver) canRead(text string) bool {
	return !d.tooLong(text) && (d.reserved == nil || !d.reserved.MatchString(text))
}

func (d *driver) appendWord(buf []byte, word batch.Word) []byte {
	for _, text := range d.spellings(word) {
		if !d.canRead(text) {
			text = standIn
		}
		buf = d.format.appendWord(buf, text)
	}
	return buf
}

func (d *driver) tooLong(text string) bool {
	return d.Output.MaxLength > 0 && utf8.RuneCountInString(text) > d.Output.MaxLength
}

func (d *driver) run(ctx context.Context, stream *batch.Stream) error {
	loaded, err := d.exchange(ctx, stream, true)
	if !loaded && exit.CodeOf(err) == exit.Unavailable && d.delivery == batch.Unknown && stream.Unanswered() > 0 {
		// A tool that buffers can take the proof that it loaded with it.
		if loaded, _ = d.exchange(ctx, stream, false); loaded {
			return exit.Crash.Errorf("the tool crashed")
		}
	}
	return err
}

func (d *driver) exchange(ctx context.Context, stream *batch.Stream, withWords bool) (loaded bool, err error) {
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
			stream.Send(input, d.appendWord)
		}
	}()

	lines := textfile.NewLines(tool.Stdout, contract.MaxReplyBytes)
	for record := []string(nil); err == nil; {
		if record, err = d.format.readRecord(lines, record[:0]); err != nil {
			break
		} else if loaded {
			err = d.answer(stream, record, lines)
		} else if err = stream.Loaded(batch.Abilities{}); err == nil {
			loaded = true
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		err = contract.ErrLongReply
	}
	if word, asked := stream.Oldest(); loaded && asked && (err == errEndless || err == contract.ErrLongReply) {
		return true, stream.Fail(word.ID, err) // records come in order, so this one is that word's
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

// answer gets the record of a word's first spelling, and reads those of the others.
func (d *driver) answer(stream *batch.Stream, record []string, lines *textfile.Lines) error {
	word, asked := stream.Oldest()
	if !asked {
		return exit.Protocol.Errorf("the tool wrote %s after its last answer", textfile.Excerpt(record[0]))
	}
	var analyses []batch.Analysis
	isToken := false
	for i, text := range d.spellings(word) {
		var err error
		if i > 0 {
			if record, err = d.format.readRecord(lines, record[:0]); err != nil {
				return err
			}
		}
		if len(analyses) > 0 {
			continue
		}
		if analyses, err = d.analyses(text, record); err == nil {
			isToken = true
		} else if err != errNotOneToken {
			return stream.Fail(word.ID, err)
		}
	}
	d.answered.Add(1)
	if len(analyses) > 0 {
		d.known.Add(1)
	} else if !isToken {
		d.split.Add(1)
	}
	return stream.Answer(word.ID, batch.Answer{Analyses: analyses})
}

func (d *driver) analyses(text string, record []string) ([]batch.Analysis, error) {
	if d.tooLong(text) {
		return nil, exit.Protocol.Errorf("the tool cannot read over %d characters a word (max_length)", d.Output.MaxLength)
	}
	if !d.canRead(text) {
		return nil, errNotOneToken
	}
	return d.format.parse(text, record, d.Mapping)
}

func (d *driver) explain() {
	if split := d.split.Load(); split > 0 {
		d.job.Notef("words that the tool does not take as one token, and which so have no analyses: %d", split)
	}
	if d.known.Load() > 0 || d.answered.Load() == 0 {
		return
	}
	cause := cmp.Or(d.whyUnknown, "the transducer may need to be inverted")
	if d.Mapping.NormalForm != "" {
		cause += "; or it may expect another normal form than normal_form in engine.yaml"
	}
	d.job.Notef("every word is unknown: %s", cause)
}
