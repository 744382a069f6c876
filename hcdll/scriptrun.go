package hcdll

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"morphshim/internal/batch"
	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/proc"
	"morphshim/internal/textfile"
)

// scriptText names only files in hc's working folder, because its quoting has no escapes.
const scriptText = `batch "words.txt" "output.tsv"` + "\n"

// scriptRun is the dialect of script mode: one batch command, whose output file we follow.
type scriptRun struct {
	*script
	resident *resident // nil for a cold start
	dir      string
	profile  jitProfile
	endMark  string // what the bridge prints once hc's main program has returned

	words, answered int
	inWord          bool // hc has written a word's STARTED line, and not yet its row
	output          io.Closer
	rows            *textfile.Lines

	stdout, stderr proc.Capture
	finished       chan struct{} // closed when hc's main program has returned, or its process has ended
	drained        chan struct{} // closed when its stdout has ended
	returned       *proc.Status  // from the bridge, if the main program has returned
}

func (r *scriptRun) Request(buf []byte, word batch.Word) []byte {
	r.words++
	return append(append(buf, word.Text...), '\n')
}

func (r *scriptRun) Launch(words []byte) (launch batch.Launch, err error) {
	if r.dir, err = r.job.TempDir(); err != nil {
		return launch, err
	}
	// Without the BOM, hc would take a first word's own U+FEFF for one.
	if err := (textfile.Folder{"words.txt": "\uFEFF" + string(words), "script.txt": scriptText}).Write(r.dir); err != nil {
		return launch, fmt.Errorf("cannot write hc's input: %w; make room in the temporary folder", err)
	}
	scriptPath := filepath.Join(r.dir, "script.txt")
	launch.Stderr = &r.stderr
	if r.resident == nil {
		r.profile = newJITProfile(r.hc.key, r.dir)
		launch.Command = proc.Command{Args: r.hc.args("-i", r.grammar, "-s", scriptPath), Env: append(r.hc.env(tuning()), r.profile.env()...), Dir: r.dir}
		return launch, nil
	}
	r.endMark = rand.Text()
	request, err := json.Marshal(map[string]string{"op": "script", "folder": r.dir, "grammar": r.grammar, "script": scriptPath, "end": r.endMark})
	launch.Command, launch.Resident, launch.Greeting = r.resident.command, r.resident.Resident, append(request, '\n')
	return launch, err
}

func (r *scriptRun) Load(hc batch.Process) (batch.Abilities, error) {
	r.finished, r.drained = make(chan struct{}), make(chan struct{})
	go r.readStdout(hc)
	output, err := proc.Follow(filepath.Join(r.dir, "output.tsv"), r.finished)
	if err != nil {
		return batch.Abilities{}, io.EOF
	}
	r.output, r.rows = output, textfile.NewLines(output, contract.MaxReplyBytes)
	r.awaitLastWord()
	return batch.Abilities{Reloads: true}, nil
}

func (r *scriptRun) readStdout(hc batch.Process) {
	defer close(r.drained)
	lines := bufio.NewReader(transform.NewReader(hc, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()))
	for {
		line, err := lines.ReadString('\n')
		if rest, isEnd := strings.CutPrefix(line, r.endMark+" "); isEnd && r.endMark != "" {
			code, _ := strconv.Atoi(strings.TrimSpace(rest))
			r.returned = &proc.Status{Code: code, Text: fmt.Sprint("exit status ", code)}
			close(r.finished)
			io.Copy(io.Discard, lines)
			return
		}
		r.stdout.Write([]byte(line))
		if err != nil {
			<-hc.Exited()
			close(r.finished)
			return
		}
	}
}

// awaitLastWord keeps a resident from being given back before hc's main program has returned.
func (r *scriptRun) awaitLastWord() {
	if r.answered == r.words && r.resident != nil {
		<-r.finished
	}
}

func (r *scriptRun) Receive(stream *batch.Stream) error {
	if !r.rows.Scan() || r.rows.Torn {
		return r.endOfRows(stream)
	}
	row, err := contract.ParseRow(r.rows.Text())
	word, asked := stream.Oldest()
	if err != nil || !asked || row.Index != r.answered || row.Word != word.Text || row.Status != contract.Started && row.Signature == "" {
		return exit.Protocol.Errorf("hc wrote %s, which is not the next row", textfile.Excerpt(r.rows.Text()))
	}
	r.inWord = row.Status == contract.Started
	if r.inWord {
		return nil
	}
	r.answered++
	r.awaitLastWord()
	return stream.Answer(word.ID, batch.Answer{Signature: row.Signature, Skipped: row.Status == contract.Skipped, Millis: &row.Millis})
}

func (r *scriptRun) endOfRows(stream *batch.Stream) error {
	if word, asked := stream.Oldest(); asked && errors.Is(r.rows.Err(), bufio.ErrTooLong) {
		return stream.Fail(word.ID, contract.ErrLongReply)
	}
	if r.rows.Err() != nil {
		return r.rows.Err()
	}
	if r.answered == r.words {
		<-r.drained // a resident's ends when it has been given back
	}
	return io.EOF
}

func (r *scriptRun) Diagnose(end batch.Ending) error {
	<-r.finished
	if r.returned != nil {
		end.Status = *r.returned
	}
	err := ending{status: end.Status, stdout: r.stdout.String(), stderr: r.stderr.String(), loaded: end.Loaded, inWord: r.inWord}.diagnose()
	if err == nil {
		r.profile.save()
	}
	return err
}

func (r *scriptRun) Close() {
	if r.drained != nil {
		<-r.drained
	}
	if r.output != nil {
		r.output.Close()
	}
	os.RemoveAll(r.dir)
}
