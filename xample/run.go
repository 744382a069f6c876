package xample

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/proc"
	"morphshim/internal/textfile"
	"morphshim/shims"
)

// runner starts XAmple in the folder of the grammar's copy.
type runner struct {
	*grammar
	program, dir string
	runs         atomic.Int64
}

// preamble is tokens whose failures fill XAmple's log buffer, so that we see the load log at once.
var preamble = strings.Repeat(strings.Repeat(filler, 64)+"\n", 40)

func (r *runner) command(input, output string, quiet bool) proc.Command {
	// A deeper trie than the default keeps a large dictionary's lookups short.
	args := []string{r.program, "-u", "-j", "-d", "8", "-n", "63", "-w", "dw", "-x", "p", "-f", commandFile, "-i", input, "-o", output}
	if quiet {
		args = slices.Insert(args, 1, "-q")
	}
	if _, found := r.files[wordGrammarFile]; found {
		args = append(args, "-e", wordGrammarFile)
	}
	return proc.Command{Args: args, Dir: r.dir}
}

func (r *runner) run(ctx context.Context, stream *shims.Stream) error {
	number := r.runs.Add(1)
	input, output := fmt.Sprint("in", number, ".txt"), fmt.Sprint("out", number, ".ana")
	defer os.Remove(filepath.Join(r.dir, input))
	defer os.Remove(filepath.Join(r.dir, output))
	tokens := bytes.NewBufferString(preamble)
	stream.Send(tokens, func(buf []byte, word shims.Word) []byte {
		if buf = append(append(buf, r.spell(word.Text).token...), '\n'); r.seesNeighbours {
			buf = append(buf, filler+"\n"...)
		}
		return buf
	})
	if err := os.WriteFile(filepath.Join(r.dir, input), tokens.Bytes(), 0o600); err != nil {
		return fmt.Errorf("cannot write XAmple's input: %w; make room in the temporary folder", err)
	}

	var stderr proc.Capture
	xample, err := proc.Start(ctx, r.command(input, output, true), &stderr)
	if err != nil {
		return err
	}
	defer xample.Close()
	xample.Stdin.Close()
	logLines := bufio.NewReaderSize(xample.Stdout, 64<<10)
	if log := readLoadLog(logLines); !log.loaded || len(log.faults) > 0 {
		xample.Close()
		return r.explainLoad(ctx, log)
	}
	abandoned := make(chan bool, 1)
	go func() { abandoned <- gaveUp(logLines) }()
	if err := stream.Loaded(shims.Abilities{Settings: r.settings}); err != nil {
		return err
	}
	ana, err := xample.Follow(filepath.Join(r.dir, output))
	if err != nil {
		return exit.Protocol.Errorf("XAmple wrote no output: %w", err)
	}
	defer ana.Close()
	if err := r.answer(ana, stream); err != io.EOF {
		return err
	}
	switch status := xample.Wait(); {
	case <-abandoned:
		return exit.Protocol.Errorf("XAmple's word grammar ran out of memory or time on some word, so the rows may lack analyses")
	case status.Code == 0 || status.Code == 2: // 2 is for a word with no analysis
		return nil
	case !r.hasRoom():
		return fmt.Errorf("XAmple cannot write to the temporary folder %s; make room there", r.dir)
	default:
		return exit.Crash.Errorf("XAmple crashed (%s) %s", status.Text, stderr.String())
	}
}

// hasRoom tells a full disk from a crash, since XAmple dies alike of both.
func (r *runner) hasRoom() bool {
	probe := filepath.Join(r.dir, fmt.Sprint("room", r.runs.Add(1)))
	defer os.Remove(probe)
	return os.WriteFile(probe, make([]byte, 8<<10), 0o600) == nil
}

func (r *runner) answer(ana io.Reader, stream *shims.Stream) error {
	m := &mapper{r.grammar, map[segment]*piece{}}
	lines := textfile.NewLines(ana, contract.MaxReplyBytes)
	for skip := strings.Count(preamble, "\n"); ; skip-- {
		record, err := readRecord(lines)
		if err != nil {
			return err
		}
		if skip > 0 {
			continue
		}
		word, asked := stream.Oldest()
		request := r.spell(word.Text)
		if !asked || record.token != request.token {
			return exit.Protocol.Errorf("XAmple's next record is for %s, not for this word", textfile.Excerpt(record.token))
		}
		analyses, err := m.analyses(request, record.analyses)
		if err != nil {
			return stream.Fail(word.ID, err)
		}
		if err := stream.Answer(word.ID, shims.Answer{Analyses: analyses}); err != nil {
			return err
		}
		if skip = 1; r.seesNeighbours {
			skip++
		}
	}
}

// explainLoad starts XAmple once more if it died in silence: it says why only when it is not quiet.
func (r *runner) explainLoad(ctx context.Context, log loadLog) error {
	message := withMorphnames(strings.Join(log.faults, "\n"), r.entries)
	if !log.loaded {
		var output proc.Capture
		status, err := proc.Run(ctx, r.command(os.DevNull, os.DevNull, false), &output)
		if err != nil {
			return err
		}
		lines := strings.Split(output.String(), "\n")
		message = fmt.Sprintf("it ended (%s) after saying:\n%s", status.Text, strings.Join(lines[max(0, len(lines)-6):], "\n"))
		log.started = strings.Contains(output.String(), "XAMPLE: A Morphological Parser")
	}
	switch {
	case !log.started:
		return exit.Unavailable.Errorf("%s does not start as XAmple: %s", r.program, message)
	case r.source.projected:
		return exit.Unsupported.Errorf("XAmple cannot load the projection of this grammar: %s", message)
	}
	return exit.BadFile.Errorf("XAmple cannot load all of %s; correct what it reports:\n%s", r.source.path, message)
}
