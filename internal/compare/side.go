package compare

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/proc"
	"morphshim/internal/progress"
	"morphshim/internal/runner"
	"morphshim/internal/textfile"
)

// Side is one adapter.
type Side struct {
	Name     string // "reference" or "adapter"
	Adapter  runner.Adapter
	Limit    time.Duration // for its next row; 0 for none
	Terminal io.Writer     // for a progress bar; nil for none
}

// Answer is a word's row or, with a Failure, the reason why it has none.
type Answer struct {
	contract.Row
	Failure string
	IsCrash bool
}

func (a Answer) isParse() bool {
	return a.Failure == "" && a.Status == contract.OK && a.Signature != contract.NoAnalyses
}

const noAnswer = "no answer"

func (a Answer) String() string {
	if a.Failure != "" {
		return noAnswer
	}
	return string(a.Status) + " " + a.Signature
}

func (a Answer) equals(other Answer) bool {
	return a.String() == other.String() || contract.SameAnswer(a.Word, a.String(), other.String())
}

// Answers has one for each word that was asked.
type Answers map[string]Answer

// Refusal is a side that cannot run a grammar at all.
type Refusal struct {
	Side   string
	Ending runner.Ending
}

func (r *Refusal) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the %s cannot run the grammar: %s\n%s", r.Side, r.Ending.Message, r.Ending.Tail("    ")))
}

// Ask gets an answer or a failure for every word. A word that fails costs no other its answer.
func (s Side) Ask(ctx context.Context, subject *Subject, words []string) (Answers, error) {
	a := &asking{Side: s, subject: subject, answers: Answers{}}
	if s.Terminal != nil && len(words) > 1 {
		a.bar = progress.New(s.Terminal, s.Name, len(words))
		defer a.bar.Clear()
	}
	return a.answers, a.settle(ctx, words)
}

type asking struct {
	Side
	subject *Subject
	answers Answers
	bar     *progress.Bar
	loads   bool // it has shown that it can run the grammar
	failed  int
}

// hopeless is how many words may fail, with none answered, before the side counts as unable to run the grammar.
const hopeless = 30

func (a *asking) settle(ctx context.Context, words []string) error {
	for len(words) > 0 {
		before := len(a.answers)
		ending, begun, err := a.call(ctx, words)
		if err != nil {
			return err
		}
		words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return a.answers[word].Word != "" })
		hasProgressed := len(a.answers) > before
		a.loads = a.loads || hasProgressed || len(begun) > 0
		switch {
		case ending.Kind == "":
			a.fail(words, runner.Ending{Message: "the adapter wrote no valid row for it"})
			return nil
		case ending.IsUnusable(), len(words) == 0, a.failed >= hopeless && a.failed == len(a.answers):
			return &Refusal{a.Name, ending}
		case len(begun) > 0 && !ending.TimedOut():
			a.fail(begun, ending)
			words = slices.DeleteFunc(words, func(word string) bool { return a.answers[word].Word != "" })
		case !hasProgressed:
			return a.findCulprit(ctx, words, ending)
		}
	}
	return nil
}

// findCulprit is for a call that failed and left no sign of where.
func (a *asking) findCulprit(ctx context.Context, words []string, ending runner.Ending) error {
	if !a.loads {
		empty, _, err := a.call(ctx, nil)
		if err != nil {
			return err
		}
		if a.loads = empty.Kind == ""; !a.loads {
			return &Refusal{a.Name, ending}
		}
	}
	if len(words) == 1 {
		a.fail(words, ending)
		return nil
	}
	// An adapter that writes its rows as it goes has stopped at the first word. Any other may have at any.
	middle := 1 + len(words)/2
	for _, part := range [][]string{words[:1], words[1:middle], words[middle:]} {
		if err := a.settle(ctx, part); err != nil {
			return err
		}
	}
	return nil
}

func (a *asking) fail(words []string, ending runner.Ending) {
	for _, word := range words {
		a.answers[word] = Answer{Row: contract.Row{Word: word}, Failure: ending.Message, IsCrash: ending.IsCrash()}
		a.failed++
	}
}

// call runs the adapter once and keeps its rows. It returns the words that have only a STARTED line.
func (a *asking) call(ctx context.Context, words []string) (ending runner.Ending, begun []string, err error) {
	err = a.subject.stage(words, func(paths runner.Paths, dir string) error {
		stopWatching := a.watch(paths.Output)
		limited, cancel := a.untilSilent(ctx, paths.Output)
		defer cancel()
		ending = a.Adapter.ForCase(dir).Invoke(limited, paths, 0)
		stopWatching()
		if ending.TimedOut() {
			ending.Message = fmt.Sprintf("the adapter did not finish a word within %v (--timeout)", a.Limit)
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		begun = a.readRows(paths.Output, words, ending.Kind == "")
		return nil
	})
	return ending, begun, err
}

// stage writes an adapter's input files in a temporary folder. It also passes the folder of the engine's own files.
func (s *Subject) stage(words []string, use func(paths runner.Paths, caseDir string) error) error {
	dir, remove, err := proc.TempDir()
	if err != nil {
		return err
	}
	defer remove()
	paths := runner.PathsIn(dir)
	files := textfile.Folder{"words.txt": strings.Join(append(slices.Clip(words), ""), "\n"), contract.SettingsFile: s.Morpher}
	if s.Document != nil {
		files[contract.GrammarFile] = s.Document.Source
	} else {
		paths.Grammar = s.Path
	}
	if err := files.Write(dir); err != nil {
		return err
	}
	return use(paths, cmp.Or(s.Dir, dir))
}

func (a *asking) readRows(path string, words []string, isFinished bool) (begun []string) {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	rows, isBegun := map[string][]contract.Row{}, map[string]bool{}
	for line, err := range contract.Lines(file) {
		switch {
		case err != nil, line.Fault != nil, line.Torn && !isFinished:
		case line.Status == contract.Started:
			isBegun[line.Word] = true
		default:
			rows[line.Word] = append(rows[line.Word], line.Row)
		}
	}
	for _, word := range words {
		switch own := rows[word]; {
		case len(own) == 1:
			a.answers[word] = Answer{Row: own[0]}
		case len(own) > 1:
			a.fail([]string{word}, runner.Ending{Message: fmt.Sprintf("the adapter wrote %d rows for it", len(own))})
		case isBegun[word]:
			begun = append(begun, word)
		}
	}
	return begun
}
