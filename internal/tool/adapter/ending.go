package adapter

import (
	"fmt"
	"strings"

	"morphshim/internal/base/exit"
)

// The kinds of Ending that are not an exit status. Baselines store them.
const (
	CannotStart = "cannot start"
	TimedOut    = "timeout"
	NoOutput    = "no output"
)

// Ending is how an adapter's process ended.
type Ending struct {
	Kind    string // empty for exit 0 with an output file; "exit 3" and so on otherwise
	Code    int    // not 0 only if it exited so
	Message string
	Printed string // its stdout and stderr
}

// Failed is false for exit 0 with an output file.
func (e Ending) Failed() bool { return e.Kind != "" }

// IsCrash reports an exit that the contract takes for the engine's own failure.
func (e Ending) IsCrash() bool {
	return e.Code != 0 && !exit.Code(e.Code).IsPlumbing() && !e.IsUnusable()
}

// IsUnsupported reports an adapter that says it cannot express the grammar or apply a setting.
func (e Ending) IsUnsupported() bool { return exit.Code(e.Code) == exit.Unsupported }

// What a wrapper script exits with when it cannot run its engine.
const (
	shellCannotRun   = 126
	shellNotFound    = 127
	batchFileMissing = 9009
)

// IsUnusable reports a fault of the set-up, such as a missing engine, which says nothing about any answer.
func (e Ending) IsUnusable() bool {
	switch exit.Code(e.Code) {
	case exit.Usage, exit.Unavailable, shellCannotRun, shellNotFound, batchFileMissing:
		return true
	}
	return e.Kind == CannotStart
}

// Explain is the message, and what the adapter last printed.
func (e Ending) Explain() string { return strings.TrimSpace(e.Message + "\n" + e.Tail("    ")) }

// Tail returns the last lines that the adapter printed, each with the indent.
func (e Ending) Tail(indent string) string {
	const most = 12
	if e.Printed == "" {
		return ""
	}
	printable := strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' { // such as the NULs of UTF-16
			return -1
		}
		return r
	}, e.Printed)
	lines := strings.Split(printable, "\n")
	text := ""
	for _, line := range lines[max(0, len(lines)-most):] {
		text += fmt.Sprintf("%s> %.400s\n", indent, line)
	}
	return text
}
