// Package exit gives each failure the exit status that users' scripts rely on.
package exit

import (
	"errors"
	"fmt"
)

// Code is a shim's exit status.
type Code int

const (
	OK          Code = 0
	Crash       Code = 1  // the engine rejected a well-formed grammar or failed on a word
	Usage       Code = 64 // bad command line
	BadFile     Code = 65 // an input is missing or malformed, or the output cannot be written
	Unavailable Code = 69 // the engine is not installed, cannot start or died while loading
	Timeout     Code = 75
	Protocol    Code = 76 // the engine broke the wire protocol or cut its answer short
	Unsupported Code = 78 // the engine cannot apply a setting or express the grammar
	Interrupted Code = 130
	Terminated  Code = 143
)

// IsPlumbing reports whether a status says that something other than the engine's search failed.
func (c Code) IsPlumbing() bool {
	switch c {
	case Usage, BadFile, Unavailable, Timeout, Protocol, Unsupported:
		return true
	}
	return false
}

type codedError struct {
	error
	code Code
}

func (e codedError) Unwrap() error { return e.error }

// Errorf returns an error that ends the program with this status.
func (c Code) Errorf(format string, args ...any) error {
	return codedError{fmt.Errorf(format, args...), c}
}

// CodeOf returns err's status. An error without one comes from our own file handling, and so is
// never taken for an engine crash.
func CodeOf(err error) Code {
	if err == nil {
		return OK
	}
	if coded, ok := errors.AsType[codedError](err); ok {
		return coded.code
	}
	return BadFile
}
