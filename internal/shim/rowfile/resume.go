package rowfile

import (
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"iter"
	"os"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
)

// keptLines describes what a run keeps of the existing file.
type keptLines struct {
	wordCount int
	below     int  // lines from this index on are dropped
	lastIndex int  // the highest among them
	areTidy   bool // they are the start of the file, in order and just as we would write them
	size      int64
}

// Resumption says which of an output's lines stay.
type Resumption struct {
	Words     iter.Seq2[string, error] // the list, which the lines must match
	WordCount int
	Below     int  // the index from which lines are dropped
	Retry     bool // the words that have only a STARTED line will be parsed again
}

// Resume reads the existing file, and says for each word whether it has a row there. Rows may stand in
// any order, as they do after a resumed run was killed.
func (f *File) Resume(r Resumption) (hasRow []bool, err error) {
	f.kept.wordCount, f.kept.below = r.WordCount, r.Below
	hasRow = make([]bool, r.WordCount)
	if f.lock == nil {
		return hasRow, nil
	}
	existing, err := os.Open(f.path)
	if err != nil {
		return nil, fmt.Errorf("cannot resume: %w", err)
	}
	defer existing.Close()
	s := &survey{Resumption: r, kept: &f.kept, hasRow: hasRow, words: make([]uint32, r.WordCount)}
	if err = s.read(existing); err == nil {
		err = s.checkWords()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot resume %s: %w; use the word list that made it, or write a new output", f.path, err)
	}
	var start maphash.Hash
	start.SetSeed(s.bytes.Seed())
	io.Copy(&start, io.NewSectionReader(existing, 0, f.kept.size))
	f.kept.areTidy = f.kept.areTidy && start.Sum64() == s.bytes.Sum64()
	return hasRow, nil
}

// survey is one reading of an existing file. It holds only hashes, so that a long list takes little memory.
type survey struct {
	Resumption
	kept   *keptLines
	hasRow []bool
	words  []uint32     // of the word at each index; 0 for one without a line
	bytes  maphash.Hash // of the kept lines, as we would write them
	line   []byte
}

var wordSeed = maphash.MakeSeed()

func hashWord(word string) uint32 { return uint32(maphash.String(wordSeed, word)) | 1 }

func (s *survey) read(file io.Reader) error {
	var started []contract.Row // the STARTED lines since the last row
	isPastKept := false
	for line, err := range contract.Lines(file) {
		switch {
		case err != nil:
			return err
		case line.Torn, line.Fault != nil && isPastKept:
			continue
		case line.Fault != nil:
			return errors.New(line.Describe())
		case line.Index >= s.Below && !s.Retry:
			isPastKept = true
			continue
		}
		if err := s.note(line); err != nil {
			return err
		}
		started = append(started, line.Row)
		if line.Status != contract.Started || !s.Retry {
			for _, row := range started {
				s.keep(row)
			}
			started = started[:0]
		}
	}
	return nil
}

func (s *survey) note(line contract.Line) error {
	if line.Index < 0 || line.Index >= s.WordCount {
		return fmt.Errorf("line %d has index %d, but the list has %d words", line.Number, line.Index, s.WordCount)
	}
	word := hashWord(line.Word)
	hasOtherWord := s.words[line.Index] != 0 && s.words[line.Index] != word
	isSecondRow := s.hasRow[line.Index] && line.Status != contract.Started
	if hasOtherWord || isSecondRow {
		return fmt.Errorf("line %d has index %d a second time", line.Number, line.Index)
	}
	s.words[line.Index] = word
	if line.Status != contract.Started {
		s.hasRow[line.Index] = true
	}
	return nil
}

func (s *survey) keep(row contract.Row) {
	s.kept.areTidy = s.kept.areTidy && row.Index > s.kept.lastIndex
	s.kept.lastIndex = max(s.kept.lastIndex, row.Index)
	s.line = row.Append(s.line[:0])
	s.bytes.Write(s.line)
	s.kept.size += int64(len(s.line))
}

func (s *survey) checkWords() error {
	index := 0
	for word, err := range s.Words {
		if err != nil {
			return err
		}
		if s.words[index] != 0 && s.words[index] != hashWord(word) {
			return fmt.Errorf("its word at index %d is not the list's, %s", index, textfile.Excerpt(word))
		}
		index++
	}
	return nil
}
