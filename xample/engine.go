// Package xample drives the XAmple program on a grammar folder, or on a projection of grammar.xml.
package xample

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/hcxml"
	"morphshim/internal/proc"
	"morphshim/shims"
	"morphshim/xample/projector"
)

const (
	// PathVariable names the environment variable that points to the xample program.
	PathVariable = "XAMPLE"
	folderName   = "grammar.xample"
	// wordsPerProcess is the work for which loading the grammar once more pays.
	wordsPerProcess = 1000
)

// Engine is xample-shim.
type Engine struct {
	program string
}

// About describes the shim.
func (*Engine) About() shims.About {
	return shims.About{
		Name:    "xample-shim",
		Summary: "xample-shim runs XAmple as a conformance adapter, on its own grammar or a projection of grammar.xml.",
		Example: "xample-shim batch grammar.xml words.txt output.tsv --xample path/to/xample",
		Verbs:   []shims.Verb{{Name: "project", Args: []string{"<grammar.xml>", "<dir>"}, Run: project}},
	}
}

// Flags declares the shim's own flags.
func (e *Engine) Flags(flags *pflag.FlagSet) {
	flags.StringVar(&e.program, "xample", "", "`PATH` of the xample program (default: "+PathVariable+", then xample on PATH)")
}

// Find locates xample by the given path, PathVariable or PATH.
func Find(path string) (string, error) {
	program, err := proc.Find(cmp.Or(path, os.Getenv(PathVariable), "xample"), "")
	if err != nil {
		return "", exit.Unavailable.Errorf("XAmple was not found: %w; give its path with --xample or %s, or put xample on PATH", err, PathVariable)
	}
	return program, nil
}

// Prepare chooses the grammar and writes the copy that XAmple reads.
func (e *Engine) Prepare(_ context.Context, job *shims.Job) (*shims.Plan, error) {
	source, xml, err := chooseGrammar(job)
	if err != nil {
		return nil, err
	}
	g, err := readGrammar(source, xml, job)
	if err != nil {
		return nil, err
	}
	program, err := Find(e.program)
	if err != nil {
		return nil, err
	}
	job.Reads(program)
	dir, err := job.TempDir()
	if err != nil {
		return nil, err
	}
	if err := g.files.Write(dir); err != nil {
		return nil, fmt.Errorf("cannot copy the grammar: %w; make room in the temporary folder", err)
	}
	if job.KeepWarm > 0 {
		job.Notef("--keep-warm has no effect on XAmple")
	}
	return &shims.Plan{
		Run:       (&runner{grammar: g, program: program, dir: dir}).run,
		Processes: job.Processes(wordsPerProcess, math.MaxInt),
		Table:     g.table,
		WholeList: true,
		Delivery:  shims.InBlocks,
	}, nil
}

// chooseGrammar also returns the case's grammar.xml, if there is one, for its character table.
func chooseGrammar(job *shims.Job) (*folder, *hcxml.Grammar, error) {
	path, origin, err := job.OwnGrammar(folderName)
	if err != nil {
		return nil, nil, err
	}
	xmlPath := job.Grammar
	if !job.IsXML() {
		xmlPath = filepath.Join(filepath.Dir(job.Grammar), contract.GrammarFile)
	}
	var xml *hcxml.Grammar
	if _, err := os.Stat(xmlPath); err == nil {
		if xml, err = hcxml.Load(xmlPath); err != nil {
			return nil, nil, err
		}
		job.Reads(xmlPath)
	}
	if path != "" {
		job.Notef("using %s (%s)", path, origin)
		source, err := openFolder(path, job)
		return source, xml, err
	}
	job.Notef("using a projection of %s", job.Grammar)
	files, err := projector.Project(xml, job.Settings.MaxRoots)
	return projectedFolder(files), xml, err
}

func project(_ context.Context, job *shims.Job, args []string) error {
	xml, err := hcxml.Load(job.Grammar)
	if err != nil {
		return err
	}
	if err := job.RequireSettings("XAmple", projectedSettings); err != nil {
		return err
	}
	files, err := projector.Project(xml, job.Settings.MaxRoots)
	if err != nil {
		return err
	}
	return files.Write(args[0])
}
