package xample

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/shim/batch"
)

// runner is what the XAmple processes of one batch share.
type runner struct {
	*grammar
	launcher
	job     *batch.Job
	runs    atomic.Int64
	mappers sync.Pool // each process takes over what an earlier one has learnt

	loadWarnings sync.Once
	mu           sync.Mutex
	warned       map[string]bool
}

// dialect is one XAmple process. It gets a file of tokens, and we follow its output file and its log.
type dialect struct {
	*runner
	ctx     context.Context
	own     runFiles
	mapper  *mapper
	fillers int // in its input
	stderr  proc.Capture

	process batch.Process
	log     loading
	ana     *textfile.Lines
	gaveUp  chan bool // see readParsing
	open    []io.Closer
	reading sync.WaitGroup
}

func (r *runner) newDialect(ctx context.Context) batch.Dialect {
	return &dialect{runner: r, ctx: ctx, own: newRunFiles(r.runs.Add(1)), mapper: r.mappers.Get().(*mapper)}
}

// Request puts a filler after each token if an environment could otherwise see another word, or the word grammar
// could give up on one; see readParsing.
func (d *dialect) Request(buf []byte, word batch.Word) []byte {
	for _, t := range d.appendTokens(make([]token, 0, 2), word.Text) {
		if buf = append(append(buf, t.bytes...), '\n'); d.needsFillers {
			buf = append(buf, filler+afterFiller...)
			d.fillers++
		}
	}
	return buf
}

// The preamble is tokens whose failures fill XAmple's log buffer, so that we see the load log at once.
const preambleTokens = 40

var preamble = strings.Repeat(strings.Repeat(filler, 64)+afterFiller, preambleTokens)

func (d *dialect) Launch(requests []byte, _ bool) (batch.Launch, error) {
	if err := os.WriteFile(filepath.Join(d.dir, d.own.input), append([]byte(preamble), requests...), 0o600); err != nil {
		return batch.Launch{}, fmt.Errorf("cannot write XAmple's input: %w; make room in the temporary folder", err)
	}
	if !d.install.IsLibrary {
		return batch.Launch{Command: d.programCommand(d.grammar, d.own, true), Stderr: &d.stderr}, nil
	}
	// The library prints the word grammar's messages on stderr too, and on Linux only that copy is whole.
	stderr := io.MultiWriter(&d.stderr, &numberedMessages{say: d.warnOnce})
	return batch.Launch{Command: d.libraryCommand(d.grammar, d.own), Stderr: stderr}, nil
}

func (d *dialect) follow(name string) (io.Reader, error) {
	file, err := proc.Follow(filepath.Join(d.dir, name), d.process.Exited())
	if err != nil {
		return nil, io.EOF
	}
	d.open = append(d.open, file)
	return file, nil
}

func (d *dialect) Load(xample batch.Process) (abilities batch.Abilities, err error) {
	d.process = xample
	source, warnings := io.Reader(xample), &numberedMessages{say: d.warnOnce}
	if d.install.IsLibrary {
		d.reading.Go(func() { io.Copy(io.Discard, xample) })
		if source, err = d.follow(d.own.log); err != nil {
			return abilities, err
		}
		d.log.started, warnings.say = true, func(string) {}
	}
	log := newLog(source)
	log.readLoading(&d.log)
	if err := d.checkLoading(); err != nil {
		return abilities, err
	}
	d.gaveUp = make(chan bool, preambleTokens+d.fillers)
	d.reading.Go(func() { log.readParsing(d.gaveUp, warnings) })
	return batch.Abilities{Settings: d.settings}, nil
}

var errGaveUp = exit.Protocol.Errorf("XAmple's word grammar ran out of memory or time, so its search was cut short")

// Receive gives a word its row only once the log has passed it too.
func (d *dialect) Receive(stream *batch.Stream) error {
	if d.ana == nil {
		if err := d.passPreamble(); err != nil {
			return err
		}
	}
	word, asked := stream.Oldest()
	if !asked {
		<-d.process.Exited()
		return io.EOF
	}
	var analyses []batch.Analysis
	for _, t := range d.appendTokens(make([]token, 0, 2), word.Text) {
		record, err := readRecord(d.ana)
		if err == contract.ErrLongReply {
			return stream.Fail(word.ID, err)
		} else if err != nil {
			return err
		}
		if record.token != t.bytes {
			return exit.Protocol.Errorf("XAmple's next record is for %s, not for this word", textfile.Excerpt(record.token))
		}
		abandoned := false
		if d.needsFillers {
			if abandoned, err = d.passFiller(); err != nil {
				return err
			}
		}
		if len(analyses) > 0 {
			continue
		}
		if abandoned {
			return stream.Fail(word.ID, errGaveUp)
		}
		if analyses, err = d.mapper.analyses(t, record); err != nil {
			return stream.Fail(word.ID, err)
		}
	}
	return stream.Answer(word.ID, batch.Answer{Analyses: analyses})
}

func (d *dialect) passPreamble() error {
	output, err := d.follow(d.own.output)
	if err != nil {
		return err
	}
	d.ana = textfile.NewLines(output, contract.MaxReplyBytes)
	for range preambleTokens {
		if _, err := d.passFiller(); err != nil {
			return err
		}
	}
	return nil
}

func (d *dialect) passFiller() (abandoned bool, err error) {
	if _, err := readRecord(d.ana); err != nil {
		return false, err
	}
	abandoned, logged := <-d.gaveUp
	if !logged {
		return false, io.EOF
	}
	return abandoned, nil
}

func (d *dialect) Diagnose(ending batch.Ending) error {
	const someWordFailed = 2 // from the program; from the library's process it is a crash
	switch {
	case !ending.Loaded:
		return d.explainEarlyEnd(ending.Status)
	case ending.Code == 0 || ending.Code == someWordFailed && !d.install.IsLibrary:
		return nil
	case !d.hasRoom():
		return fmt.Errorf("XAmple cannot write to the temporary folder %s; make room there", d.dir)
	}
	return exit.Crash.Errorf("XAmple crashed (%s) %s", ending.Text, lastLines(d.stderr.String()))
}

// hasRoom tells a full disk from a crash, since XAmple dies alike of both.
func (d *dialect) hasRoom() bool {
	probe := filepath.Join(d.dir, d.own.output+".room")
	defer os.Remove(probe)
	return os.WriteFile(probe, make([]byte, 8<<10), 0o600) == nil
}

func (d *dialect) Close() {
	d.reading.Wait()
	for _, file := range d.open {
		file.Close()
	}
	d.own.remove(d.dir)
	d.mappers.Put(d.mapper)
}
