// Package runner runs a suite through an adapter, which it knows only as a command line.
package runner

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/proc"
	"morphshim/internal/warm"
)

// Adapter is a command template.
type Adapter struct {
	tokens []string
	env    []string
}

// ParseAdapter splits a template as the official harness does: at spaces, where either quote groups and
// also ends a token.
func ParseAdapter(template string) (Adapter, error) {
	var quote rune
	tokens := strings.FieldsFunc(strings.Map(func(r rune) rune {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote != 0 || r != ' ':
			return r
		}
		return '\n'
	}, template), func(r rune) bool { return r == '\n' })
	if len(tokens) == 0 {
		return Adapter{}, errors.New(`give the adapter's command, such as --adapter "hcdll-shim batch {grammar} {words} {output}"`)
	}
	return Adapter{tokens: tokens}, nil
}

// TakesSettings reports whether the template has {morpher}.
func (a Adapter) TakesSettings() bool {
	return slices.ContainsFunc(a.tokens, func(token string) bool { return strings.Contains(token, "{morpher}") })
}

// With returns the adapter with further arguments.
func (a Adapter) With(args ...string) Adapter {
	a.tokens = slices.Concat(a.tokens, args)
	return a
}

// WithEnv returns the adapter with a further environment variable.
func (a Adapter) WithEnv(name, value string) Adapter {
	a.env = append(slices.Clip(a.env), name+"="+value)
	return a
}

// ForCase tells the adapter where a case's other files are, as it gets only a copy of grammar.xml.
func (a Adapter) ForCase(dir string) Adapter {
	absolute, _ := filepath.Abs(dir)
	return a.WithEnv(contract.CaseVariable, absolute)
}

// Session lets adapters keep their engines resident from one invocation to the next.
type Session string

// NewSession returns one that no other command has.
func NewSession() Session { return Session(rand.Text()) }

// Join returns the adapter as a part of the session.
func (s Session) Join(a Adapter) Adapter { return a.WithEnv(warm.SessionVariable, string(s)) }

// End stops the session's engines.
func (s Session) End() { warm.StopAll(string(s)) }

// WithVerb puts another verb in the place of batch. It is false if the template has none.
func (a Adapter) WithVerb(verb string) (Adapter, bool) {
	at := slices.Index(a.tokens, "batch")
	if at >= 0 {
		a.tokens = slices.Replace(slices.Clone(a.tokens), at, at+1, verb)
	}
	return a, at >= 0
}

// Paths are the files of one invocation, all absolute.
type Paths struct {
	Grammar, Words, Output, Morpher string
}

// PathsIn gives the files their usual names.
func PathsIn(dir string) Paths {
	return Paths{filepath.Join(dir, contract.GrammarFile), filepath.Join(dir, "words.txt"), filepath.Join(dir, "output.tsv"), filepath.Join(dir, contract.SettingsFile)}
}

// The kinds of Ending that are not an exit status.
const (
	cannotStart = "cannot start"
	timedOut    = "timeout"
	noOutput    = "no output"
)

// Ending is how an adapter's process ended.
type Ending struct {
	Kind    string // empty for exit 0 with an output file; "exit 3" and so on otherwise
	Code    int    // not 0 only if it exited so
	Message string
	Printed string // its stdout and stderr
}

// Invoke runs the adapter once, without a shell. A limit of 0 is none.
func (a Adapter) Invoke(ctx context.Context, paths Paths, limit time.Duration) Ending {
	substitute := strings.NewReplacer("{grammar}", paths.Grammar, "{words}", paths.Words, "{queries}", paths.Words, "{output}", paths.Output, "{morpher}", paths.Morpher)
	command := proc.Command{Env: a.env}
	for _, token := range a.tokens {
		command.Args = append(command.Args, substitute.Replace(token))
	}
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	var printed proc.Capture
	status, err := proc.Run(ctx, command, &printed)
	ending := Ending{Printed: printed.String()}
	_, missing := os.Stat(paths.Output)
	switch {
	case ctx.Err() != nil:
		ending.Kind, ending.Message = timedOut, fmt.Sprintf("the adapter did not finish within %v", limit)
	case err != nil:
		ending.Kind, ending.Message = cannotStart, err.Error()
	case status.Code != 0:
		ending.Kind, ending.Code, ending.Message = fmt.Sprint("exit ", status.Code), status.Code, "the adapter ended with "+status.Text
	case missing != nil:
		ending.Kind, ending.Message = noOutput, "the adapter exited 0 without writing its output file"
	}
	return ending
}

// TimedOut reports whether the adapter was stopped at its limit.
func (e Ending) TimedOut() bool { return e.Kind == timedOut }

// IsCrash reports an exit that the contract takes for the engine's own failure.
func (e Ending) IsCrash() bool { return e.Code != 0 && !exit.Code(e.Code).IsPlumbing() }

// IsUnusable reports an adapter that would fail on any grammar.
func (e Ending) IsUnusable() bool {
	return e.Kind == cannotStart || exit.Code(e.Code) == exit.Usage || exit.Code(e.Code) == exit.Unavailable
}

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
