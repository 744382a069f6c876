package batch

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/textfile"
)

// resumption is where a run starts, and what it keeps of the existing output.
type resumption struct {
	start int
	rows  int      // how many words below start have a row
	kept  *os.File // their lines, as we would write them; nil if there are none
}

func planResumption(job *Job, o *options, words *wordList, path string) (resumption, error) {
	r := resumption{start: o.start}
	if o.start > words.count {
		return r, exit.Usage.Errorf("--start %d is past the end of %s, which has %d words", o.start, words.name, words.count)
	}
	if o.resume {
		r.start = words.count
	} else if o.start == 0 {
		return r, nil
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if err := r.keepRows(job, words, path, o.resume); err != nil {
			return r, fmt.Errorf("cannot resume %s: %w; use the word list that made it, or write a new output", path, err)
		}
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return r, err
	}
	if o.resume {
		r.start = r.rows
	} else if r.rows < r.start {
		job.Notef("%d of the words below --start %d have no row in %s", r.start-r.rows, r.start, path)
	}
	return r, nil
}

// keepRows copies the lines below r.start, or with untilGap those before the first word that has no
// row, and checks each against the word list.
func (r *resumption) keepRows(job *Job, words *wordList, path string, untilGap bool) error {
	existing, err := os.Open(path)
	if err != nil {
		return err
	}
	defer existing.Close()
	if r.kept, err = createTemp(job); err != nil {
		return err
	}
	kept := bufio.NewWriter(r.kept)
	nextWord, stop := iter.Pull2(words.all())
	defer stop()

	word := Word{ID: -1}
	last := contract.Row{Index: -1}
	keepStarted := func() { // a STARTED line stays only where it marks a word that failed
		if last.Status == contract.Started && !untilGap {
			kept.Write(last.Append(nil))
		}
	}
	for line, err := range contract.Lines(existing) {
		if err != nil {
			return err
		}
		if line.Torn {
			break
		}
		if line.Fault != nil {
			return errors.New(line.Describe())
		}
		if line.Index >= r.start && !untilGap {
			break
		}
		if line.Index < last.Index || line.Index == last.Index && last.Status != contract.Started {
			return fmt.Errorf("line %d has index %d out of order", line.Number, line.Index)
		}
		for more := true; word.ID < line.Index; {
			if word, err, more = nextWord(); err != nil {
				return err
			} else if !more {
				return fmt.Errorf("line %d has index %d, but %s has only %d words", line.Number, line.Index, words.name, words.count)
			}
		}
		if word.Text != line.Word {
			return fmt.Errorf("line %d has %s, but that index of %s is %s", line.Number, textfile.Excerpt(line.Word), words.name, textfile.Excerpt(word.Text))
		}
		if untilGap && line.Index > r.rows {
			break
		}
		if line.Index > last.Index {
			keepStarted()
		}
		if last = line.Row; last.Status != contract.Started {
			kept.Write(last.Append(kept.AvailableBuffer()))
			r.rows++
		}
	}
	keepStarted()
	return kept.Flush()
}

// restore makes the output hold just the kept lines. It leaves alone the part that is already right,
// which for our own output is all of them.
func (r resumption) restore(output *os.File) (size int64, err error) {
	if r.kept == nil {
		return 0, output.Truncate(0)
	}
	existing, err := os.Open(output.Name())
	if err != nil {
		return 0, err
	}
	defer existing.Close()
	if _, err := r.kept.Seek(0, io.SeekStart); err != nil {
		return 0, err
	}
	for have, want := bufio.NewReader(existing), bufio.NewReader(r.kept); ; size++ {
		a, errA := have.ReadByte()
		b, errB := want.ReadByte()
		if a != b || errA != nil || errB != nil {
			break
		}
	}
	if err := output.Truncate(size); err != nil {
		return 0, err
	}
	for _, file := range []*os.File{output, r.kept} {
		if _, err := file.Seek(size, io.SeekStart); err != nil {
			return 0, err
		}
	}
	copied, err := io.Copy(output, r.kept)
	return size + copied, err
}
