package xample

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"morphshim/internal/exit"
	"morphshim/internal/proc"
	"morphshim/xample/library/call"
)

// launcher starts the XAmple program, or a process that loads the library and acts as the program does.
type launcher struct {
	install Install
	host    string // the program that can load a library
	dir     string // of the grammar's copy
}

// runFiles are the names of one process's own files, beside the grammar's copy.
type runFiles struct {
	input, output, log string
}

func newRunFiles(number int64) runFiles {
	return runFiles{fmt.Sprint("in", number, ".txt"), fmt.Sprint("out", number, ".ana"), fmt.Sprint("log", number, ".txt")}
}

func (f runFiles) remove(dir string) {
	for _, name := range []string{f.input, f.output, f.log} {
		os.Remove(filepath.Join(dir, name))
	}
}

// process is a running XAmple.
type process struct {
	*proc.Process
	log     xampleLog
	logFile io.Closer // nil for the program, whose log is its stdout
	stderr  *proc.Capture
}

func (p *process) Close() {
	p.Process.Close()
	if p.logFile != nil {
		p.logFile.Close()
	}
}

// None of these options changes an analysis.
const (
	trieDepth    = "8"  // deeper than the default, which keeps a large dictionary's lookups short
	longestQuiet = "63" // the length up to which XAmple does not warn of a morphname
)

func (l launcher) programCommand(g *grammar, files runFiles, quiet bool) proc.Command {
	args := []string{l.install.Path}
	if quiet {
		args = append(args, "-q")
	}
	if g.dictionaries[0].kind == unified {
		args = append(args, "-u")
	}
	// -b reads allomorph ids, as FieldWorks always does. Without it XAmple ignores \ancc.
	args = append(args, "-b", "-j", "-d", trieDepth, "-n", longestQuiet, "-w", "dw", "-x", "p", "-f", commandFile, "-i", files.input, "-o", files.output)
	if _, found := g.files[wordGrammarFile]; found {
		args = append(args, "-e", wordGrammarFile)
	}
	return proc.Command{Args: args, Dir: l.dir}
}

// libraryCommand has the same options as programCommand.
func (l launcher) libraryCommand(g *grammar, files runFiles) proc.Command {
	ifPresent := func(name string) string {
		if _, found := g.files[name]; found {
			return name
		}
		return ""
	}
	c := call.Call{
		Library: l.install.Path,
		Parameters: [][2]string{
			{"LogFile", files.log}, {"AllomorphIds", "TRUE"}, {"RecognizeOnly", "TRUE"}, {"MaxTrieDepth", trieDepth}, {"MaxMorphnameLength", longestQuiet},
			{"OutputStyle", "Ana"}, {"OutputDecomposition", "TRUE"}, {"OutputOriginalWord", "TRUE"}, {"OutputProperties", "FALSE"},
		},
		Control: controlFile, Codes: codesFile, Orthography: ifPresent(orthographyFile), TextControl: textControlFile,
		WordGrammar: ifPresent(wordGrammarFile), Input: files.input, Output: files.output,
	}
	for _, d := range g.dictionaries {
		c.Dictionaries = append(c.Dictionaries, call.Dictionary{Name: d.name, Kind: string(d.kind)})
	}
	return c.Command(l.host, l.dir)
}

func (l launcher) start(ctx context.Context, g *grammar, files runFiles, copyOfStderr io.Writer) (*process, error) {
	command := l.programCommand(g, files, true)
	if l.install.IsLibrary {
		command = l.libraryCommand(g, files)
	}
	stderr := &proc.Capture{}
	started, err := proc.Start(ctx, command, io.MultiWriter(stderr, copyOfStderr))
	if err != nil {
		return nil, err
	}
	started.Stdin.Close()
	p := &process{Process: started, stderr: stderr}
	if !l.install.IsLibrary {
		p.log = newLog(started.Stdout)
		return p, nil
	}
	go io.Copy(io.Discard, started.Stdout)
	logFile, err := started.Follow(filepath.Join(l.dir, files.log))
	if err != nil {
		p.Close()
		return nil, exit.Unavailable.Errorf("%s does not load as XAmple's library: %s", l.install.Path, lastLines(stderr.String()))
	}
	p.log, p.logFile = newLog(logFile), logFile
	return p, nil
}

// lastWords explains why a process ended before it had loaded. The program says that only when it is not
// quiet, so it is started once more.
func (l launcher) lastWords(ctx context.Context, g *grammar, ended *process) (said string, isXAmple bool, err error) {
	status, output := ended.Wait(), ended.stderr
	if !l.install.IsLibrary {
		output = &proc.Capture{}
		if status, err = proc.Run(ctx, l.programCommand(g, runFiles{input: os.DevNull, output: os.DevNull}, false), output); err != nil {
			return "", false, err
		}
	}
	isXAmple = l.install.IsLibrary || strings.Contains(output.String(), "XAMPLE: A Morphological Parser")
	return fmt.Sprintf("it ended (%s) after saying:\n%s", status.Text, lastLines(output.String())), isXAmple, nil
}

// lastLines is the end of what a process printed or, where Go reports a fault in the library, its start.
func lastLines(output string) string {
	const most = 6
	if cause, _, isFault := strings.Cut(output, "\nPC="); isFault {
		output = cause
	}
	lines := strings.Split(output, "\n")
	return strings.Join(lines[max(0, len(lines)-most):], "\n")
}
