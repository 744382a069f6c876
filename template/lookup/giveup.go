package lookup

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"morphshim/internal/base/exit"
	"morphshim/internal/shim/batch"
)

// When lt-proc gives up on a compound with too many readings, it writes the word as unknown, and says why only on
// stderr. That goes to a file, where the warning is sure to be by the time that we read the word's record.

var errGaveUp = exit.Protocol.Errorf("lt-proc gave up on this compound, which has over 32,767 readings, so its search was cut short")

var gaveUpWarning = regexp.MustCompile(`MAX_COMBINATIONS exceeded for '(.*)'`)

// warnings is the stderr of one process. A nil one has none.
type warnings struct {
	file     *os.File // for the tool to write
	read     int64
	passOn   io.Writer
	gaveUpOn map[string]bool
}

func newWarnings(job *batch.Job) (*warnings, error) {
	dir, err := job.TempDir()
	if err != nil {
		return nil, err
	}
	file, err := os.Create(filepath.Join(dir, "stderr"))
	return &warnings{file: file, passOn: job.Stderr, gaveUpOn: map[string]bool{}}, err
}

func (w *warnings) gaveUp(word string) bool {
	if w == nil {
		return false
	}
	w.readLines()
	return w.gaveUpOn[word]
}

// readLines opens the file anew, as on Windows even a read at an offset would move the place where the tool writes.
func (w *warnings) readLines() {
	if info, err := w.file.Stat(); err != nil || info.Size() == w.read {
		return
	}
	file, err := os.Open(w.file.Name())
	if err != nil {
		return
	}
	defer file.Close()
	file.Seek(w.read, io.SeekStart)
	text, _ := io.ReadAll(file)
	text = text[:bytes.LastIndexByte(text, '\n')+1]
	w.read += int64(len(text))
	w.passOn.Write(text)
	for _, warning := range gaveUpWarning.FindAllSubmatch(text, -1) {
		w.gaveUpOn[string(warning[1])] = true
	}
}

func (w *warnings) close() {
	if w != nil {
		w.readLines()
		w.file.Close()
	}
}
