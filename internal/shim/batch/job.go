package batch

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
)

// Job is what an engine is told of an invocation. Its paths are absolute.
type Job struct {
	Grammar       string
	EngineGrammar string // empty unless --engine-grammar was given
	Settings      contract.Settings
	Jobs          int // 0 unless --jobs was given
	Stay          Stay
	Stderr        io.Writer // never fails

	shim, suite          string
	timeout, loadTimeout time.Duration
	words                *wordList // nil outside a batch
	output               string
	inputs               []string
	scratch              func() (string, error)

	mustStartPlainly atomic.Bool // there has been trouble with a resident or a shortcut

	mu       sync.Mutex
	cleanUps []func()
}

func (c *command) newJob(grammar string) (*Job, error) {
	o := &c.options
	job := &Job{
		Settings: contract.DefaultSettings, Jobs: o.jobs, Stderr: c.stderr,
		shim: c.about.Name, suite: o.suite, timeout: o.timeout, loadTimeout: o.loadTimeout, Stay: c.stay(),
	}
	job.scratch = sync.OnceValues(func() (string, error) {
		dir, remove, err := proc.TempDir()
		if err == nil {
			job.atEnd(remove)
		}
		return dir, err
	})
	var err error
	if job.Grammar, err = job.Input("the grammar", grammar); err != nil {
		return nil, err
	}
	if o.engineGrammar != "" {
		if job.EngineGrammar, err = job.Input("--engine-grammar", o.engineGrammar); err != nil {
			return nil, err
		}
	}
	morpher := o.morpher
	if morpher == "" {
		morpher = filepath.Join(filepath.Dir(job.Grammar), contract.SettingsFile)
		if !exists(morpher) {
			return job, nil
		}
	}
	job.Reads(morpher)
	job.Settings, err = contract.ReadSettings(morpher)
	return job, err
}

func (j *Job) atEnd(cleanUp func()) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.cleanUps = append(j.cleanUps, cleanUp)
}

func (j *Job) end() {
	for _, cleanUp := range slices.Backward(j.cleanUps) {
		cleanUp()
	}
}

// exists counts a broken link and an unreadable path, so that using them fails and says why.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// Notef tells the user something on stderr.
func (j *Job) Notef(format string, args ...any) {
	fmt.Fprintf(j.Stderr, "%s: %s\n", j.shim, textfile.Clip(fmt.Sprintf(format, args...)))
}

// Input checks that a file or folder exists, records it as Reads does, and makes its path absolute.
func (j *Job) Input(what, path string) (string, error) {
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("cannot read %s: %w; check the path", what, err)
	}
	j.Reads(path)
	return filepath.Abs(path)
}

// Reads records paths that the output must not overwrite.
func (j *Job) Reads(paths ...string) { j.inputs = append(j.inputs, paths...) }

// Inputs lists the paths that have been read so far.
func (j *Job) Inputs() []string { return j.inputs }

// CheckOutput refuses a path that is one of the inputs, or where no file can be.
func (j *Job) CheckOutput(path string) error {
	output, err := os.Stat(path)
	if err != nil {
		if dir, err := os.Stat(filepath.Dir(path)); err != nil || !dir.IsDir() {
			return fmt.Errorf("cannot write %s: its folder does not exist; create it first", path)
		}
		return nil
	}
	if output.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder; name a file", path)
	}
	for _, name := range j.inputs {
		if input, err := os.Stat(name); err == nil && output.Mode().IsRegular() && os.SameFile(input, output) {
			return exit.Usage.Errorf("the output %s is the input %s; name another output file", path, name)
		}
	}
	return nil
}

// TempDir returns a new folder that is removed when the shim ends.
func (j *Job) TempDir() (string, error) {
	scratch, err := j.scratch()
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(scratch, "")
}

// RequireSettings refuses the job if a setting outside applied is not at its default.
func (j *Job) RequireSettings(engine string, applied []string) error {
	if unapplied := j.Settings.Unapplied(applied); len(unapplied) > 0 {
		return exit.Unsupported.Errorf("%s cannot apply %s; leave that at its default, or use an engine that applies it",
			engine, strings.Join(unapplied, ", "))
	}
	return nil
}

// WordCount is the length of the list, and 0 outside a batch.
func (j *Job) WordCount() int {
	if j.words == nil {
		return 0
	}
	return j.words.count
}

// HasTimeout reports whether each word has a time limit.
func (j *Job) HasTimeout() bool { return j.timeout > 0 }

// IsXML reports whether the grammar argument is meant as HermitCrab XML.
func (j *Job) IsXML() bool { return strings.EqualFold(filepath.Ext(j.Grammar), ".xml") }

// Table returns the table that segments words, or nil if the grammar is not XML.
func (j *Job) Table() (*hcxml.Table, error) {
	if !j.IsXML() {
		return nil, nil
	}
	grammar, err := hcxml.LoadTables(j.Grammar)
	if err != nil {
		return nil, err
	}
	return grammar.Surface, nil
}

// OpenWithIDs reads a HermitCrab grammar with its morphemes named as --ids asks.
func (j *Job) OpenWithIDs(path string, ids hcxml.IDs) (*hcxml.Document, error) {
	document, err := hcxml.Open(path)
	if err != nil {
		return nil, err
	}
	if ids.IsContract() && document.LacksIDs() {
		j.Notef("%s", hcxml.NoIDsHint)
	}
	return document.WithIDs(ids)
}
