package hcdll

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"morphshim/internal/batch"
	"morphshim/internal/cache"
	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/proc"
	"morphshim/internal/textfile"
)

// script is script mode: hc's own batch command. The script names only files in hc's working folder,
// because its quoting has no escapes.
type script struct {
	job      *batch.Job
	hc       Install
	grammar  string
	announce func() // names the mode, once it is clear that this build has it
}

const scriptText = `batch "words.txt" "output.tsv"` + "\n"

// noBatchMark is a file that saves later runs from starting this build just to learn that again.
func (s script) noBatchMark() string {
	dir, err := cache.Dir("hc")
	if err != nil {
		return ""
	}
	return filepath.Join(dir, s.hc.key+".no-batch")
}

func (s script) knownToLackBatch() bool {
	_, err := os.Stat(s.noBatchMark())
	return err == nil
}

func (s script) run(ctx context.Context, stream *batch.Stream) error {
	dir, err := s.job.TempDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := writeInputs(dir, stream); err != nil {
		return fmt.Errorf("cannot write hc's input: %w; make room in the temporary folder", err)
	}
	profile := newJITProfile(s.hc.key, dir)
	var stdout, stderr proc.Capture
	hc, err := proc.Start(ctx, proc.Command{
		Args: s.hc.args("-i", s.grammar, "-s", filepath.Join(dir, "script.txt")),
		Env:  append(s.hc.env(tuningFor(stream.Unanswered())), profile.env()...),
		Dir:  dir,
	}, &stderr)
	if err != nil {
		return err
	}
	defer hc.Close()
	hc.Stdin.Close()
	drained := make(chan struct{})
	go func() {
		io.Copy(&stdout, transform.NewReader(hc.Stdout, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()))
		close(drained)
	}()

	rows, err := hc.Follow(filepath.Join(dir, "output.tsv"))
	ending := ending{loaded: err == nil}
	if ending.loaded {
		defer rows.Close()
		s.announce()
		if err := stream.Loaded(batch.Abilities{}); err != nil {
			return err
		}
		if ending.inWord, err = readRows(rows, stream); err != nil {
			return err
		}
	}
	<-drained
	ending.status, ending.stdout, ending.stderr = hc.Wait(), stdout.String(), stderr.String()
	if err = ending.diagnose(); err == nil {
		profile.save()
	} else if errors.Is(err, errNoBatch) {
		os.WriteFile(s.noBatchMark(), nil, 0o600)
	} else {
		s.announce()
	}
	return err
}

func writeInputs(dir string, stream *batch.Stream) error {
	words := bytes.NewBufferString("\uFEFF") // or hc would take a first word's own U+FEFF for the BOM
	stream.Send(words, func(buf []byte, word batch.Word) []byte { return append(append(buf, word.Text...), '\n') })
	return textfile.Folder{"words.txt": words.String(), "script.txt": scriptText}.Write(dir)
}

// readRows passes on hc's rows, and reports whether it ended between a STARTED line and its row.
func readRows(tsv io.Reader, stream *batch.Stream) (inWord bool, err error) {
	lines := textfile.NewLines(tsv, contract.MaxReplyBytes)
	for count := 0; lines.Scan() && !lines.Torn; {
		row, err := contract.ParseRow(lines.Text())
		word, asked := stream.Oldest()
		if err != nil || !asked || row.Index != count || row.Word != word.Text || row.Status != contract.Started && row.Signature == "" {
			return false, exit.Protocol.Errorf("hc wrote %s, which is not the next row", textfile.Excerpt(lines.Text()))
		}
		if inWord = row.Status == contract.Started; inWord {
			continue
		}
		count++
		if err := stream.Answer(word.ID, batch.Answer{Signature: row.Signature, Skipped: row.Status == contract.Skipped, Millis: &row.Millis}); err != nil {
			return false, err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return false, contract.ErrLongReply
	}
	return inWord, lines.Err()
}
