// Package call describes one run of XAmple's library, for the child process that makes it. It is apart
// from package library, so that a binary can ask for a run without linking the loader.
package call

import (
	"github.com/go-json-experiment/json"

	"morphshim/internal/base/proc"
)

// Helper is the name under which a binary that links package library is started as that child.
const Helper = "xample-library"

// Call has the arguments of the library's functions. A file that the grammar lacks has no name.
type Call struct {
	Library                                  string
	Parameters                               [][2]string // names and values
	Control, Codes, Orthography, TextControl string
	Dictionaries                             []Dictionary
	WordGrammar                              string
	Input, Output                            string
}

// Dictionary is a file and its kind: unified, prefix, infix, suffix or root.
type Dictionary struct {
	Name, Kind string
}

// Command starts host as the child, in the folder that has the files.
func (c Call) Command(host, dir string) proc.Command {
	text, _ := json.Marshal(c)
	return proc.Command{Args: []string{host, string(text)}, Env: []string{proc.HelperEnv(Helper)}, Dir: dir}
}

// Parse reads the child's argument.
func Parse(argument string) (c Call, err error) {
	err = json.Unmarshal([]byte(argument), &c)
	return c, err
}
