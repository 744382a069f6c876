// Package batch is the one batch loop. It turns any Engine into a program that obeys the contract.
// docs/architecture.md follows one word through it.
package batch

import (
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"morphshim/internal/base/textfile"
	"morphshim/internal/hcxml"
)

// Engine is what one shim adds to the loop. It knows nothing of resuming, sorting or the TSV.
type Engine interface {
	About() About
	Flags(*pflag.FlagSet)
	// Prepare runs once, before any process starts.
	Prepare(context.Context, *Job) (*Plan, error)
}

// About is a shim's name, help text and extra verbs.
type About struct {
	Name, Summary, Example string
	Verbs                  []Verb
}

// Verb is a command beside batch. Its first argument is the grammar, and Run gets the others.
type Verb struct {
	Name string
	Args []string
	Run  func(ctx context.Context, job *Job, args []string) error
}

// Plan says how to run an engine on a job.
type Plan struct {
	// NewDialect is called for each process. Several may run at once.
	NewDialect func(context.Context) Dialect
	Input      Input
	Delivery   Delivery
	Scaling    Scaling
	Build      Build
	// AsksAgain keeps the engine's input open for Stream.AskAgain. The engine must flush its answers, which come out
	// of order, and so not with Immediate.
	AsksAgain bool
	// Table, if set, decides SKIPPED and renders shapes.
	Table *hcxml.Table
	// Finish, if set, runs after a batch in which every word got its row.
	Finish func()

	inProcess func(context.Context, *Stream) error // takes the driver's place in this package's tests
}

// Word is one request. Its ID is to be echoed, and means nothing else to an engine.
type Word struct {
	ID      int
	Text    string
	IsAgain bool // see Stream.AskAgain
	turn    int  // its place among the words that this run parses
}

func (w Word) String() string {
	return fmt.Sprintf("word %s (index %d)", textfile.Excerpt(w.Text), w.ID)
}

// Answer is an engine's finished search for one word.
type Answer struct {
	Analyses  []Analysis
	Signature string // in place of Analyses, from an engine that writes signatures itself
	Skipped   bool
	Millis    *int64 // nil to have it measured
}

// Analysis is one parse. With neither Shape nor Form, the shape is the word's own segments.
type Analysis struct {
	Morphs []string
	Shape  *string // used verbatim
	Form   *string // a spelled string, rendered with the plan's table
}

// Abilities are what an engine declares once it has loaded.
type Abilities struct {
	Settings     []string // those that it applies
	OwnsAlphabet bool     // it decides SKIPPED itself, so it gets every word
	Reloads      bool     // it can stay resident and serve another job
}
