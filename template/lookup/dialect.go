package lookup

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/gammazero/deque"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/shim/batch"
)

// format is how a tool is spoken to. Each record must name its word, so that none can slide.
type format interface {
	appendWord(buf []byte, word string) []byte
	readRecord(lines *textfile.Lines, record []string) ([]string, error)
	parse(word string, record []string, into *results) error
}

// dialect speaks to one process of a tool.
type dialect struct {
	*lookups
	lines    *textfile.Lines
	record   []string // the last that was read
	warnings *warnings
	due      []request // in the order of their records
	next     int       // in due
	found    results
	counts   counts
	wasToken deque.Deque[bool] // of each word that is being asked again, as it was typed

	mu   sync.Mutex
	sent []request // after those that are due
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
	d.lines = textfile.NewLines(proc.Paced(tool), contract.MaxReplyBytes)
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

func (d *dialect) Close() {
	d.warnings.close()
	d.count(d.counts)
}

func (d *dialect) readRecord() (err error) {
	d.record, err = d.format.readRecord(d.lines, d.record[:0])
	if errors.Is(d.lines.Err(), bufio.ErrTooLong) {
		return contract.ErrLongReply
	}
	return err
}

// Receive reads the records of a word's spellings. They come in order, so they are the oldest request's.
func (d *dialect) Receive(stream *batch.Stream) error {
	err := d.readRecord()
	r, asked := d.nextRequest()
	word := r.word
	if err == io.EOF {
		return err
	} else if !asked {
		return cmp.Or(err, exit.Protocol.Errorf("the tool wrote %s after its last answer", textfile.Excerpt(strings.Join(d.record, "\n"))))
	}
	d.found.reset()
	isToken := word.IsAgain && d.wasToken.PopFront()
	for i, text := range r.texts(make([]string, 0, 1)) {
		if i > 0 {
			err = d.readRecord()
		}
		if err == io.EOF {
			return err
		} else if err != nil {
			return stream.Fail(word.ID, err)
		}
		if len(d.found.analyses) > 0 {
			continue
		}
		if err = d.parse(text); err == nil {
			isToken = true
		} else if err != errNotOneToken {
			return stream.Fail(word.ID, err)
		}
	}
	if len(d.found.analyses) == 0 && d.waitsForMiss && !word.IsAgain && len(d.respell(word.Text)) > 1 {
		d.wasToken.PushBack(isToken)
		stream.AskAgain(word)
		return nil
	}
	d.counts.answered++
	if len(d.found.analyses) > 0 {
		d.counts.known++
	} else if !isToken {
		d.counts.split++
	}
	return stream.Answer(word.ID, batch.Answer{Analyses: d.found.analyses})
}

func (d *dialect) parse(text string) error {
	if d.tooLong(text) {
		return exit.Protocol.Errorf("the tool cannot read over %d characters a word (max_length)", d.Output.MaxLength)
	}
	if !d.canRead(text) {
		return errNotOneToken
	}
	err := d.format.parse(text, d.record, &d.found)
	if err == nil && len(d.found.analyses) == 0 && d.warnings.gaveUp(text) {
		return errGaveUp
	}
	return err
}
