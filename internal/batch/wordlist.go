package batch

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"path/filepath"

	"morphshim/internal/contract"
)

// wordList is a checked word file that can be read again and again without being held in memory.
type wordList struct {
	name  string
	file  *os.File
	count int
}

// openWordList reads the whole list once, so that a bad line is refused before any engine starts.
func openWordList(job *Job, path string) (*wordList, error) {
	job.Reads(path)
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the word list: %w; check the path", err)
	}
	list := &wordList{name: path, file: file}
	var source io.Reader = file
	if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() {
		defer file.Close()
		if list.file, err = createTemp(job); err != nil {
			return nil, err
		}
		source = io.TeeReader(file, list.file) // a pipe can be read only once
	}
	for _, err := range contract.Words(path, source) {
		if err != nil {
			list.file.Close()
			return nil, err
		}
		list.count++
	}
	return list, nil
}

func createTemp(job *Job) (*os.File, error) {
	dir, err := job.TempDir()
	if err != nil {
		return nil, err
	}
	return os.Create(filepath.Join(dir, "copy"))
}

// all yields every word with its index as its ID.
func (l *wordList) all() iter.Seq2[Word, error] {
	return func(yield func(Word, error) bool) {
		index := 0
		for text, err := range contract.Words(l.name, io.NewSectionReader(l.file, 0, math.MaxInt64)) {
			if index++; index > l.count {
				break
			}
			if !yield(Word{index - 1, text}, err) || err != nil {
				return
			}
		}
		if index != l.count {
			yield(Word{}, errors.New(l.name+" changed while it was being read; run again"))
		}
	}
}

// find looks a word up for a message.
func (l *wordList) find(index int) (Word, bool) {
	for word, err := range l.all() {
		if err == nil && word.ID == index {
			return word, true
		}
	}
	return Word{}, false
}
