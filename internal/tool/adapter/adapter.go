// Package adapter is the one way in which the toolkit calls an adapter, which it knows only as a command line.
// Call runs it once. Ask runs it until every word has an outcome.
package adapter

import (
	"context"
	"errors"
	"slices"
	"strings"

	"morphshim/internal/base/proc"
	"morphshim/internal/base/textfile"
	"morphshim/internal/base/warm"
)

// Adapter is a command template.
type Adapter struct {
	tokens []string
	env    []string

	isShortForHC bool
	program      Program // nil for a process
}

// ErrEmpty is a template without a command.
var ErrEmpty = errors.New("the command is empty")

// Parse splits a template as the official harness does.
func Parse(template string) (Adapter, error) {
	tokens := split(template)
	if len(tokens) == 0 {
		return Adapter{}, ErrEmpty
	}
	return Adapter{tokens: tokens}, nil
}

// Program is an adapter's main function. It returns the exit status.
type Program func(ctx context.Context, args []string) int

// InProcess is for tests: the template's arguments go to a function, and no process is started.
func InProcess(template string, program Program) Adapter {
	return Adapter{tokens: split(template), program: program}
}

// split cuts at spaces. Either kind of quote groups, and also ends a token.
func split(template string) []string {
	const cut = '\n'
	var quote rune
	marked := strings.Map(func(r rune) rune {
		switch {
		case r == quote:
			quote = 0
			return cut
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
			return cut
		case quote == 0 && r == ' ':
			return cut
		}
		return r
	}, template)
	return strings.FieldsFunc(marked, func(r rune) bool { return r == cut })
}

// TakesSettings reports whether the template has {morpher}.
func (a Adapter) TakesSettings() bool { return a.has("{morpher}") }

// TakesGrammar reports whether the template has {grammar}.
func (a Adapter) TakesGrammar() bool { return a.has("{grammar}") }

func (a Adapter) has(placeholder string) bool {
	return slices.ContainsFunc(a.tokens, func(token string) bool { return strings.Contains(token, placeholder) })
}

// Flag returns the value that the template gives a flag such as --ids, or "".
func (a Adapter) Flag(name string) (value string) {
	for i, token := range a.tokens {
		if joined, found := strings.CutPrefix(token, name+"="); found {
			value = joined
		} else if token == name && i+1 < len(a.tokens) {
			value = a.tokens[i+1]
		}
	}
	return value
}

// WithoutFlag takes such a flag out, with its value.
func (a Adapter) WithoutFlag(name string) Adapter {
	var tokens []string
	for i, token := range a.tokens {
		isValue := i > 0 && a.tokens[i-1] == name
		if token != name && !isValue && !strings.HasPrefix(token, name+"=") {
			tokens = append(tokens, token)
		}
	}
	a.tokens = tokens
	return a
}

// IsSameCommand takes two paths of one file as the same.
func (a Adapter) IsSameCommand(other Adapter) bool {
	return slices.EqualFunc(a.tokens, other.tokens, func(mine, theirs string) bool {
		return mine == theirs || textfile.IsSameFile(mine, theirs)
	})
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

// WithVerb puts another verb in the place of batch. It is false if the template has none.
func (a Adapter) WithVerb(verb string) (Adapter, bool) {
	at := slices.Index(a.tokens, "batch")
	if at < 0 {
		return a, false
	}
	a.tokens = slices.Clone(a.tokens)
	a.tokens[at] = verb
	return a, true
}

// Session lets adapters keep their engines resident from one call to the next. It is known by a temporary folder,
// which goes however this command ends.
type Session struct {
	dir    string
	remove func()
}

// NewSession starts one.
func NewSession() (Session, error) {
	dir, remove, err := proc.TempDir()
	return Session{dir, remove}, err
}

// Join returns the adapter as a part of the session.
func (s Session) Join(a Adapter) Adapter { return a.WithEnv(warm.SessionVariable, s.dir) }

// End stops the session's engines.
func (s Session) End() {
	warm.StopAll(s.dir)
	s.remove()
}
