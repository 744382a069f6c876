package hcdll

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/shim/batch"
)

// scriptRun is the dialect of script mode, for one process. Its words are dealt out in turn to one or more batch
// commands, whose output files we follow.
type scriptRun struct {
	*script
	dir      string
	commands []*batchCommand
	profile  jitProfile
	endMark  string // what the bridge prints once a main program has returned; empty without the bridge

	words, answered int
	inWord          bool // hc has written a word's STARTED line, and not yet its row

	stdout, stderr proc.Capture
	drained        chan struct{} // closed when its stdout has ended
}

// batchCommand is one call of hc's main program.
type batchCommand struct {
	suffix   string // of its files' names
	output   io.Closer
	rows     *textfile.Lines
	finished chan struct{} // closed when it has returned, or its process has ended
	finish   func()
	status   *int // from the bridge, if it has returned
}

func (r *scriptRun) Request(buf []byte, word batch.Word) []byte {
	r.words++
	return append(append(buf, word.Text...), '\n')
}

func (r *scriptRun) Launch(words []byte, mustBePlain bool) (launch batch.Launch, err error) {
	threads := max(1, min(r.threads, r.words))
	if mustBePlain {
		threads = 1
	}
	if err := r.writeScripts(words, threads); err != nil {
		return launch, err
	}
	launch.Stderr = &r.stderr
	switch {
	case r.resident != nil && !mustBePlain:
		launch.Command, launch.Resident = r.residentCommand, r.resident
	case threads > 1:
		if launch.Command, err = r.hc.bridged(r.job, threadedTuning(r.job, threads)); err != nil {
			return launch, err
		}
		r.profile = newJITProfile(r.hc.key+"-threads", r.dir)
	default:
		r.profile = newJITProfile(r.hc.key, r.dir)
		args := r.hc.command(r.hc.Path, "-i", r.grammar, "-s", filepath.Join(r.dir, "script.txt"))
		launch.Command = proc.Command{Args: args, Env: append(r.hc.env(tuning()), r.profile.env()...), Dir: r.dir}
		return launch, nil
	}
	r.endMark = rand.Text()
	request, err := json.Marshal(map[string]any{"op": "script", "folder": r.dir, "grammar": r.grammar, "threads": threads, "end": r.endMark})
	launch.Command.Env = append(launch.Command.Env, r.profile.env()...)
	launch.Greeting, launch.IsShortcut, launch.IsParallel = append(request, '\n'), true, threads > 1
	return launch, err
}

// writeScripts names only files in hc's working folder, because its quoting has no escapes.
func (r *scriptRun) writeScripts(words []byte, threads int) (err error) {
	lists, number := make([][]byte, threads), 0
	for line := range bytes.Lines(words) {
		lists[number%threads] = append(lists[number%threads], line...)
		number++
	}
	files := textfile.Folder{}
	for i, list := range lists {
		c := &batchCommand{finished: make(chan struct{})}
		c.finish = sync.OnceFunc(func() { close(c.finished) })
		if i > 0 {
			c.suffix = fmt.Sprint(i)
		}
		r.commands = append(r.commands, c)
		files["words"+c.suffix+".txt"] = "\uFEFF" + string(list) // or hc would take a first word's own U+FEFF for a BOM
		files["script"+c.suffix+".txt"] = fmt.Sprintf(`batch "words%s.txt" "output%[1]s.tsv"`+"\n", c.suffix)
	}
	if r.dir, err = r.job.TempDir(); err != nil {
		return err
	}
	if err := files.Write(r.dir); err != nil {
		return fmt.Errorf("cannot write hc's input: %w; make room in the temporary folder", err)
	}
	return nil
}

func (r *scriptRun) Load(hc batch.Process) (batch.Abilities, error) {
	r.drained = make(chan struct{})
	go r.readStdout(hc)
	for _, c := range r.commands {
		output, err := proc.Follow(filepath.Join(r.dir, "output"+c.suffix+".tsv"), c.finished)
		switch {
		case err == nil:
			c.output, c.rows = output, textfile.NewLines(output, contract.MaxReplyBytes)
		case c.status != nil:
			return batch.Abilities{}, r.endedEarly(c, false)
		default:
			c.rows = textfile.NewLines(strings.NewReader(""), contract.MaxReplyBytes)
		}
	}
	// One thread's word may end the process while another thread is still loading.
	if !slices.ContainsFunc(r.commands, func(c *batchCommand) bool { return c.output != nil }) {
		return batch.Abilities{}, io.EOF
	}
	r.awaitLastWord()
	return batch.Abilities{Reloads: true}, nil
}

// endedEarly is for a main program that has left work undone. If it has returned, the bridge lives on, so there is no
// exit to wait for.
func (r *scriptRun) endedEarly(c *batchCommand, hasLoaded bool) error {
	switch {
	case c.status == nil:
		return io.EOF
	case hasLoaded: // the bridge has met a full heap or a missing library, and a plain start may meet neither
		return exit.Unavailable.Errorf("hc's main program ended early under the bridge")
	}
	return ending{status: c.exitStatus(), stdout: r.stdout.String(), stderr: r.stderr.String()}.diagnose()
}

func (c *batchCommand) exitStatus() proc.Status {
	return proc.Status{Code: *c.status, Text: fmt.Sprint("exit status ", *c.status)}
}

func (r *scriptRun) readStdout(hc batch.Process) {
	defer close(r.drained)
	lines := bufio.NewReader(transform.NewReader(hc, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()))
	for {
		line, err := lines.ReadString('\n')
		var number, status int
		if rest, isEnd := strings.CutPrefix(line, r.endMark+" "); isEnd && r.endMark != "" {
			fmt.Sscan(rest, &number, &status)
			r.commands[number].status = &status
			r.commands[number].finish()
		} else {
			r.stdout.Write([]byte(line))
		}
		if err != nil {
			break
		}
	}
	<-hc.Exited()
	for _, c := range r.commands {
		c.finish()
	}
}

// awaitLastWord keeps a resident from being given back before every main program has returned.
func (r *scriptRun) awaitLastWord() {
	if r.answered == r.words && r.endMark != "" {
		for _, c := range r.commands {
			<-c.finished
		}
	}
}

func (r *scriptRun) Receive(stream *batch.Stream) error {
	c := r.commands[r.answered%len(r.commands)]
	if !c.rows.Scan() || c.rows.Torn {
		return r.endOfRows(c, stream)
	}
	row, err := contract.ParseRow(c.rows.Text())
	word, asked := stream.Oldest()
	isNext := err == nil && asked && row.Index == r.answered/len(r.commands) && row.Word == word.Text
	if !isNext || row.Status != contract.Started && row.Signature == "" {
		return exit.Protocol.Errorf("hc wrote %s, which is not the next row", textfile.Excerpt(c.rows.Text()))
	}
	r.inWord = row.Status == contract.Started
	if r.inWord {
		return nil
	}
	r.answered++
	r.awaitLastWord()
	return stream.Answer(word.ID, batch.Answer{Signature: row.Signature, Skipped: row.Status == contract.Skipped, Millis: &row.Millis})
}

func (r *scriptRun) endOfRows(c *batchCommand, stream *batch.Stream) error {
	word, asked := stream.Oldest()
	switch {
	case asked && errors.Is(c.rows.Err(), bufio.ErrTooLong):
		return stream.Fail(word.ID, contract.ErrLongReply)
	case c.rows.Err() != nil:
		return c.rows.Err()
	case r.answered == r.words:
		<-r.drained // a resident's stdout ends when it has been given back
		return io.EOF
	}
	// The bridge writes this file for an exception that hc's own search has thrown.
	if exception, err := os.ReadFile(filepath.Join(r.dir, "exception"+c.suffix+".txt")); err == nil && asked && r.inWord {
		return stream.Fail(word.ID, exit.Crash.Errorf("hc crashed: %s", summary(string(exception))))
	}
	return r.endedEarly(c, true)
}

func (r *scriptRun) Diagnose(end batch.Ending) error {
	<-r.drained
	for _, c := range r.commands {
		if c.status != nil && *c.status != 0 {
			end.Status = c.exitStatus()
		}
	}
	inWord := r.inWord || end.Loaded && r.endMark != "" // under the bridge, another thread may be in one
	err := ending{status: end.Status, stdout: r.stdout.String(), stderr: r.stderr.String(), loaded: end.Loaded, inWord: inWord}.diagnose()
	if err == nil {
		r.profile.save()
	}
	return err
}

func (r *scriptRun) Close() {
	if r.drained != nil {
		<-r.drained
	}
	for _, c := range r.commands {
		if c.output != nil {
			c.output.Close()
		}
	}
	os.RemoveAll(r.dir)
}
