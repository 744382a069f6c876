package xample

import (
	"fmt"
	"os"
	"path/filepath"

	"morphshim/internal/base/proc"
	"morphshim/xample/install"
	"morphshim/xample/library/call"
)

// launcher has the command for the XAmple program, or a process that loads the library and acts as the program does.
type launcher struct {
	install install.Install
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
