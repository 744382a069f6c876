// Package library lets a binary be the child process that loads xample.dll or libxample.so. A crash of
// the library then costs one process, as a crash of the program does.
//
// Only xample-shim imports it: on Linux, a binary that can load a library is no longer static.
package library

import (
	"fmt"
	"os"
	"strings"

	"github.com/ebitengine/purego"

	"morphshim/internal/base/proc"
	"morphshim/xample/library/call"
)

func init() {
	// Init runs on the main thread, whose stack is deep enough for XAmple's recursive search.
	proc.RunIfHelper(call.Helper, func() {
		if err := run(os.Args[len(os.Args)-1]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	})
}

// functions are those of ampledll.c. All but the first return a message, such as <error code=none>Success</error>.
type functions struct {
	createSetup      func() uintptr
	setParameter     func(setup uintptr, name, value string) string
	loadControlFiles func(setup uintptr, control, codes, orthography, textControl string) string
	loadDictionary   func(setup uintptr, name, kind string) string
	loadGrammarFile  func(setup uintptr, name string) string
	parseFile        func(setup uintptr, input, output string) string
}

func load(path string) (*functions, error) {
	lookUp, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; it must be built for the same system and processor as xample-shim, and a 32-bit one is not", err)
	}
	f := &functions{}
	for _, wanted := range []struct {
		name     string
		function any
	}{
		{"AmpleCreateSetup", &f.createSetup},
		{"AmpleSetParameter", &f.setParameter},
		{"AmpleLoadControlFiles", &f.loadControlFiles},
		{"AmpleLoadDictionary", &f.loadDictionary},
		{"AmpleLoadGrammarFile", &f.loadGrammarFile},
		{"AmpleParseFile", &f.parseFile},
	} {
		address, err := lookUp(wanted.name)
		if err != nil {
			return nil, fmt.Errorf("it has no function %s: %w", wanted.name, err)
		}
		purego.RegisterFunc(wanted.function, address)
	}
	return f, nil
}

func run(argument string) error {
	c, err := call.Parse(argument)
	if err != nil {
		return err
	}
	xample, err := load(c.Library)
	if err != nil {
		return err
	}
	setup := xample.createSetup()
	for _, parameter := range c.Parameters {
		if err := check(parameter[0], xample.setParameter(setup, parameter[0], parameter[1])); err != nil {
			return err
		}
	}
	if err := check("the control files", xample.loadControlFiles(setup, c.Control, c.Codes, c.Orthography, c.TextControl)); err != nil {
		return err
	}
	for _, d := range c.Dictionaries {
		if err := check(d.Name, xample.loadDictionary(setup, d.Name, d.Kind)); err != nil {
			return err
		}
	}
	if c.WordGrammar != "" {
		if err := check("the word grammar", xample.loadGrammarFile(setup, c.WordGrammar)); err != nil {
			return err
		}
	}
	return check("the words", xample.parseFile(setup, c.Input, c.Output))
}

func check(what, message string) error {
	if strings.Contains(message, "code=none") {
		return nil
	}
	return fmt.Errorf("%s: %s", what, message)
}
