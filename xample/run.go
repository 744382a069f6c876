package xample

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"morphshim/internal/batch"
	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/textfile"
)

// runner starts XAmple in the folder of the grammar's copy.
type runner struct {
	*grammar
	launcher
	job  *batch.Job
	runs atomic.Int64

	loadWarnings sync.Once
	mu           sync.Mutex
	warned       map[string]bool
}

// request is a word, and what XAmple gets for it.
type request struct {
	id     int
	tokens []token
}

// The preamble is tokens whose failures fill XAmple's log buffer, so that we see the load log at once.
const preambleTokens = 40

var preamble = strings.Repeat(strings.Repeat(filler, 64)+"\n", preambleTokens)

// writeInput takes all the stream's words. A filler follows each token, so that no environment sees
// another word.
func (r *runner) writeInput(path string, stream *batch.Stream) (requests []request, fillers int, err error) {
	input := bytes.NewBufferString(preamble)
	fillers = preambleTokens
	stream.Send(input, func(buf []byte, word batch.Word) []byte {
		tokens := r.tokens(word.Text)
		requests = append(requests, request{word.ID, tokens})
		fillers += len(tokens)
		for _, t := range tokens {
			buf = append(append(buf, t.bytes...), "\n"+filler+"\n"...)
		}
		return buf
	})
	if err := os.WriteFile(path, input.Bytes(), 0o600); err != nil {
		return nil, 0, fmt.Errorf("cannot write XAmple's input: %w; make room in the temporary folder", err)
	}
	return requests, fillers, nil
}

func (r *runner) run(ctx context.Context, stream *batch.Stream) error {
	files := newRunFiles(r.runs.Add(1))
	defer files.remove(r.dir)
	requests, fillers, err := r.writeInput(filepath.Join(r.dir, files.input), stream)
	if err != nil {
		return err
	}
	// The library prints the word grammar's messages on stderr too, and on Linux only that copy is whole.
	inLog, inStderr := &numberedMessages{say: r.warnOnce}, &numberedMessages{say: func(string) {}}
	if r.install.IsLibrary {
		inLog, inStderr = inStderr, inLog
	}
	xample, err := r.start(ctx, r.grammar, files, inStderr)
	if err != nil {
		return err
	}
	defer xample.Close()
	if err := r.checkLoading(ctx, xample); err != nil {
		return err
	}
	gaveUp := make(chan bool, fillers)
	go xample.log.readParsing(gaveUp, inLog)
	if err := stream.Loaded(batch.Abilities{Settings: r.settings}); err != nil {
		return err
	}
	ana, err := xample.Follow(filepath.Join(r.dir, files.output))
	if err != nil {
		return exit.Protocol.Errorf("XAmple wrote no output: %w", err)
	}
	defer ana.Close()
	if err := r.answer(requests, textfile.NewLines(ana, contract.MaxReplyBytes), gaveUp, stream); err != nil && err != io.EOF {
		return err
	}
	switch status := xample.Wait(); {
	case status.Code == 0 || status.Code == 2 && !r.install.IsLibrary: // the program has 2 for a word with no analysis
		return nil
	case !r.hasRoom():
		return fmt.Errorf("XAmple cannot write to the temporary folder %s; make room there", r.dir)
	default:
		return exit.Crash.Errorf("XAmple crashed (%s) %s", status.Text, lastLines(xample.stderr.String()))
	}
}

// hasRoom tells a full disk from a crash, since XAmple dies alike of both.
func (r *runner) hasRoom() bool {
	probe := filepath.Join(r.dir, fmt.Sprint("room", r.runs.Add(1)))
	defer os.Remove(probe)
	return os.WriteFile(probe, make([]byte, 8<<10), 0o600) == nil
}

var errGaveUp = exit.Protocol.Errorf("XAmple's word grammar ran out of memory or time, so its search was cut short")

// answer returns io.EOF if XAmple ends early. A word gets its row only once the log has passed it too.
func (r *runner) answer(requests []request, ana *textfile.Lines, gaveUp <-chan bool, stream *batch.Stream) error {
	passFiller := func() (abandoned bool, err error) {
		if _, err := readRecord(ana); err != nil {
			return false, err
		}
		abandoned, logged := <-gaveUp
		if !logged {
			return false, io.EOF
		}
		return abandoned, nil
	}
	for range preambleTokens {
		if _, err := passFiller(); err != nil {
			return err
		}
	}
	m := &mapper{r.grammar, map[segment]*piece{}}
	for _, request := range requests {
		var analyses []batch.Analysis
		for _, t := range request.tokens {
			record, err := readRecord(ana)
			if err == contract.ErrLongReply {
				return stream.Fail(request.id, err)
			} else if err != nil {
				return err
			}
			if record.token != t.bytes {
				return exit.Protocol.Errorf("XAmple's next record is for %s, not for this word", textfile.Excerpt(record.token))
			}
			abandoned, err := passFiller()
			if err != nil {
				return err
			}
			if len(analyses) > 0 {
				continue
			}
			if abandoned {
				return stream.Fail(request.id, errGaveUp)
			}
			if analyses, err = m.analyses(t, record); err != nil {
				return stream.Fail(request.id, err)
			}
		}
		if err := stream.Answer(request.id, batch.Answer{Analyses: analyses}); err != nil {
			return err
		}
	}
	return nil
}
