package lookup

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"morphshim/internal/batch"
	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/proc"
	"morphshim/internal/textfile"
)

// format is how a tool is spoken to. Each record must name its word, so that none can slide.
type format interface {
	appendWord(buf []byte, word string) []byte
	readRecord(lines *textfile.Lines, record []string) ([]string, error)
	parse(word string, record []string, mapping Mapping) ([]batch.Analysis, error)
}

// dialect speaks to one process of a tool.
type dialect struct {
	*lookups
	lines    *textfile.Lines
	record   []string // the last that was read
	warnings *warnings

	mu   sync.Mutex
	sent [][]string // the spellings of each word that has no answer yet, in order
}

// standIn is sent first, to learn that the tool has loaded, and in place of a word that it cannot take.
// Its results are never used.
const standIn = "x"

func (d *dialect) Launch([]byte, bool) (launch batch.Launch, err error) {
	launch = batch.Launch{Command: d.command, Stderr: d.job.Stderr, Greeting: d.format.appendWord(nil, standIn)}
	if d.stream {
		launch.Flush = []byte{0}
	}
	if d.mayGiveUp {
		if d.warnings, err = newWarnings(d.job); err != nil {
			return launch, err
		}
		launch.Stderr = d.warnings.file
	}
	return launch, nil
}

func (d *dialect) Load(tool batch.Process) (batch.Abilities, error) {
	d.lines = textfile.NewLines(tool, contract.MaxReplyBytes)
	return batch.Abilities{}, d.readRecord()
}

func (d *dialect) Diagnose(ending batch.Ending) error {
	if !ending.Loaded {
		return exit.Unavailable.Errorf("%s ended (%s) before its first answer; run it by itself to see why", proc.Quote(d.command.Args...), ending.Text)
	}
	if ending.Code != 0 {
		return exit.Crash.Errorf("the tool crashed (%s)", ending.Text)
	}
	return nil
}

func (d *dialect) Close() { d.warnings.close() }

func (d *dialect) readRecord() (err error) {
	d.record, err = d.format.readRecord(d.lines, d.record[:0])
	if errors.Is(d.lines.Err(), bufio.ErrTooLong) {
		return contract.ErrLongReply
	}
	return err
}

// spellings are looked up in turn, and the word's answer is that of the first which the tool knows.
func (d *dialect) spellings(word batch.Word) []string {
	if d.Mapping.NormalForm != "" {
		return []string{d.Mapping.NormalForm.Apply(word.Text)}
	}
	return d.speller.Spellings(word.Text)
}

func (d *dialect) canRead(text string) bool {
	return !d.tooLong(text) && (d.reserved == nil || !d.reserved.MatchString(text))
}

func (d *dialect) Request(buf []byte, word batch.Word) []byte {
	spellings := d.spellings(word)
	d.mu.Lock()
	d.sent = append(d.sent, spellings)
	d.mu.Unlock()
	for _, text := range spellings {
		if !d.canRead(text) {
			text = standIn
		}
		buf = d.format.appendWord(buf, text)
	}
	return buf
}

// takeSpellings spares working out the oldest word's spellings again.
func (d *dialect) takeSpellings(word batch.Word) []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.sent) == 0 {
		return d.spellings(word) // the tool has written a record that nobody has asked for
	}
	spellings := d.sent[0]
	d.sent = d.sent[1:]
	return spellings
}

func (d *dialect) tooLong(text string) bool {
	return d.Output.MaxLength > 0 && utf8.RuneCountInString(text) > d.Output.MaxLength
}

// Receive reads the records of a word's spellings. They come in order, so they are the oldest word's.
func (d *dialect) Receive(stream *batch.Stream) error {
	err := d.readRecord()
	word, asked := stream.Oldest()
	if err == io.EOF {
		return err
	} else if !asked {
		return cmp.Or(err, exit.Protocol.Errorf("the tool wrote %s after its last answer", textfile.Excerpt(strings.Join(d.record, "\n"))))
	}
	var analyses []batch.Analysis
	isToken := false
	for i, text := range d.takeSpellings(word) {
		if i > 0 {
			err = d.readRecord()
		}
		if err == io.EOF {
			return err
		} else if err != nil {
			return stream.Fail(word.ID, err)
		}
		if len(analyses) > 0 {
			continue
		}
		if analyses, err = d.analyses(text, d.record); err == nil {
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

func (d *dialect) analyses(text string, record []string) ([]batch.Analysis, error) {
	if d.tooLong(text) {
		return nil, exit.Protocol.Errorf("the tool cannot read over %d characters a word (max_length)", d.Output.MaxLength)
	}
	if !d.canRead(text) {
		return nil, errNotOneToken
	}
	analyses, err := d.format.parse(text, record, d.Mapping)
	if err == nil && len(analyses) == 0 && d.warnings.gaveUp(text) {
		return nil, errGaveUp
	}
	return analyses, err
}
