package command

import (
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
	"morphshim/template"
)

// This is the standing test of every command that judges an adapter. The engine is internal/dev/faulty.

var crossesAll = flag.Bool("cross", false, "cross every fault with every weakness, cold and resident, and for every command")

var (
	faults     = []string{"wrong", "duplicate-lost", "duplicate-added", "status", "no-row", "crash", "hang"}
	weaknesses = []string{"varies", "pauses", "crashes", "refuses"}
)

// trial is one cell of the table. Without a fault, both sides are the same engine.
type trial struct {
	fault, weakness      string
	isSeldom, isResident bool

	dir string
}

// judge is a way to judge an adapter.
type judge struct {
	command, name string
	args          func(trial) []string
	hasReference  bool
	// misses is for a fault that it cannot know, and so need not fail.
	misses func(trial) bool
	exit   int // for a fault
}

var judges = []judge{
	{command: "run", exit: 1, args: func(c trial) []string {
		return []string{c.path("case"), "--adapter", c.adapter("a", c.faults())}
	}},
	{command: "compare", exit: 1, hasReference: true, args: func(c trial) []string {
		return c.withSides(c.path("grammar"), "--words", c.path("words"))
	}},
	{command: "compare", name: "OLD NEW", exit: 1, hasReference: true, args: func(c trial) []string {
		return []string{c.path("old"), c.path("new"), "--words", c.path("words"), "--adapter", c.adapter("a", nil)}
	}},
	{command: "fuzz", exit: 1, hasReference: true, args: func(c trial) []string {
		return c.withSides("--seed", "1", "--grammars", "2", "--without", "settings")
	}},
	{command: "record", exit: 2,
		args: func(c trial) []string {
			return []string{c.path("case", "grammar.xml"), c.path("words"), c.path("recorded"), "--adapter", c.adapter("a", c.faults())}
		},
		misses: func(c trial) bool {
			return !c.isSeldom && slices.Index(faults, c.fault) < slices.Index(faults, "no-row")
		}, // it has no right answers
	},
}

func (c trial) path(names ...string) string { return filepath.Join(c.dir, filepath.Join(names...)) }

// sharesWeakness is for equal engines, and for a weakness that would otherwise be a difference in itself.
func (c trial) sharesWeakness() bool { return c.fault == "" || c.leavesAWordOpen() }

func (c trial) leavesAWordOpen() bool { return c.weakness == "crashes" || c.weakness == "refuses" }

// faults are the adapter's habits.
func (c trial) faults() []string {
	habits := []string{c.fault}
	if c.isSeldom {
		habits = append(habits, "seldom")
	}
	if c.sharesWeakness() {
		habits = append(habits, c.weakness, "out-of-step")
	}
	return habits
}

func (c trial) adapter(state string, habits []string) string {
	command := fmt.Sprintf(`faulty "%s" %s`, c.path(state), strings.Join(habits, " "))
	if c.isResident {
		return fmt.Sprintf("generic-shim --engine '%s'", command)
	}
	return command
}

func (c trial) withSides(args ...string) []string {
	reference := c
	reference.isResident = c.isResident && c.sharesWeakness()
	return append(args, "--reference", reference.adapter("r", []string{c.weakness}), "--adapter", c.adapter("a", c.faults()))
}

func (c trial) run(t *testing.T, j judge) {
	words := "language: t\nwords:\n"
	for _, word := range []string{"r", "p", "s"} {
		words += fmt.Sprintf(`  - {word: %s, note: n, parses: [{signature: "FISH|w", rules: []}, {signature: "FISH|w", rules: []}, {signature: "SNOW|w", rules: []}]}`+"\n", word)
	}
	c.dir = testkit.Dir(t, textfile.Folder{
		"grammar": "", "words": "r\nq\np\ns\n", "old": "habits: " + c.weakness, "new": "habits: " + strings.Join(c.faults(), " "),
		"case/grammar.xml": template.ExampleSuite()[toyID+"/grammar.xml"], "case/words.yaml": words,
	})
	var printed strings.Builder
	exit := Run(t.Context(), slices.Concat([]string{j.command, "--timeout", "1.5s"}, j.args(c)), &printed, io.Discard)
	want := j.exit
	if c.fault == "" && j.command == "compare" && c.leavesAWordOpen() {
		want = 2
	} else if c.fault == "" {
		want = 0
	}
	if exit != want {
		t.Errorf("exit %d, want %d:\n%s", exit, want, printed.String())
	}
}

func (j judge) trialsOf(fault string) (all []trial) {
	own := []string{""}
	if j.hasReference {
		own = weaknesses
	}
	for _, weakness := range own {
		for _, c := range []trial{{}, {isSeldom: true}, {isResident: true}, {isSeldom: true, isResident: true}} {
			c.fault, c.weakness = fault, weakness
			isMissed := fault != "" && j.misses != nil && j.misses(c)
			if isRepeat := fault == "" && c.isSeldom; !isMissed && !isRepeat {
				all = append(all, c)
			}
		}
	}
	return all
}

func TestEveryJudgeFailsEveryFaultAndNoEngineDiffersFromItself(t *testing.T) {
	t.Parallel()
	testkit.Must(t, install())
	var trials errgroup.Group
	trials.SetLimit(6) // many only wait for a timeout
	for number, j := range judges {
		for turn, fault := range append([]string{""}, faults...) {
			all := j.trialsOf(fault)
			if !*crossesAll && turn%len(judges) != number { // the sample has each fault once, and each command
				continue
			} else if !*crossesAll {
				all = all[3*turn%len(all):][:1]
			}
			for _, c := range all {
				name := fmt.Sprintf("%s %s/%s seldom=%v resident=%v %s", j.command, j.name, fault, c.isSeldom, c.isResident, c.weakness)
				trials.Go(func() error {
					t.Run(name, func(t *testing.T) { c.run(t, j) })
					return nil
				})
			}
		}
	}
	trials.Wait()
}

func TestEveryCommandThatTakesAnAdapterIsInTheTable(t *testing.T) {
	for _, c := range commands {
		isListed := slices.ContainsFunc(judges, func(j judge) bool { return j.command == c.name })
		judgesAnswers := c.toCobra(console{}).Flags().Lookup("adapter") != nil && c.name != "check" // which judges only plumbing
		testkit.Equal(t, c.name+" is among the judges", isListed, judgesAnswers)
	}
}
