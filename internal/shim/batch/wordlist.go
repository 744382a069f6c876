package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"path/filepath"
	"strings"

	"morphshim/internal/contract"
)

// wordList is a checked word file that can be read again and again without being held in memory.
type wordList struct {
	name       string
	file       *os.File
	count      int
	withSpaces int
}

// openWordList reads the whole list once, so that a bad line is refused before any engine starts.
func openWordList(ctx context.Context, job *Job, path string) (*wordList, error) {
	job.Reads(path)
	list := &wordList{name: path}
	copyPath := ""
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() { // a pipe can be read only once
		dir, err := job.TempDir()
		if err != nil {
			return nil, err
		}
		copyPath = filepath.Join(dir, "words.txt")
	}
	// Opening or reading a pipe cannot be interrupted, so after a signal it is left to the end of the program.
	done := make(chan error, 1)
	go func() { done <- list.read(copyPath) }()
	select {
	case err := <-done:
		if err != nil {
			list.close()
		}
		return list, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (l *wordList) read(copyPath string) (err error) {
	if l.file, err = os.Open(l.name); err != nil {
		return fmt.Errorf("cannot read the word list: %w; check the path", err)
	}
	if copyPath != "" {
		pipe := l.file
		defer pipe.Close()
		if l.file, err = os.Create(copyPath); err != nil {
			return errCannotCopy(err)
		}
		return l.countWords(io.TeeReader(pipe, copyWriter{l.file}))
	}
	return l.countWords(l.file)
}

func (l *wordList) countWords(source io.Reader) error {
	for word, err := range contract.Words(l.name, source) {
		if err != nil {
			return err
		}
		l.count++
		if strings.Contains(word, " ") {
			l.withSpaces++
		}
	}
	return nil
}

type copyWriter struct{ io.Writer }

func (w copyWriter) Write(data []byte) (int, error) {
	count, err := w.Writer.Write(data)
	if err != nil {
		return count, errCannotCopy(err)
	}
	return count, nil
}

func errCannotCopy(err error) error {
	return fmt.Errorf("cannot keep a copy of the piped words: %w; make room in the temporary folder", err)
}

func (l *wordList) close() { l.file.Close() }

// texts yields just as many words as were counted, or an error.
func (l *wordList) texts() iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		count := 0
		for text, err := range contract.Words(l.name, io.NewSectionReader(l.file, 0, math.MaxInt64)) {
			count++
			if count > l.count {
				break
			}
			if !yield(text, err) || err != nil {
				return
			}
		}
		if count != l.count {
			yield("", errors.New(l.name+" changed while it was being read; run again"))
		}
	}
}

// unsettled yields the words that are still to be parsed, each with its index as its ID.
func (l *wordList) unsettled(isSettled []bool) iter.Seq2[Word, error] {
	return func(yield func(Word, error) bool) {
		index := -1
		for text, err := range l.texts() {
			index++
			isWanted := err != nil || index >= len(isSettled) || !isSettled[index]
			if isWanted && !yield(Word{ID: index, Text: text}, err) {
				return
			}
		}
	}
}

// describeWord names a word of the list for a message.
func (j *Job) describeWord(id int) string {
	if j.words != nil {
		index := 0
		for text, err := range j.words.texts() {
			if index == id && err == nil {
				return Word{ID: id, Text: text}.String()
			}
			index++
		}
	}
	return fmt.Sprint("id ", id)
}
