// Package xample drives XAmple, the program or the library, on a grammar folder, or on a projection of grammar.xml.
package xample

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/pflag"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
	"morphshim/internal/shim/batch"
	"morphshim/xample/install"
	"morphshim/xample/projector"
)

const (
	folderName = "grammar.xample"
	// longList repays loading the grammar once more, however light it is.
	longList = 10_000
	// hugeList keeps the window of rows full for long, so that the heap would reach twice its size.
	hugeList = 500_000
	// About what a process takes, beside a share for each byte of the grammar.
	baseMemory, memoryPerByte = 50 << 20, 20
)

// Engine is xample-shim.
type Engine struct {
	path        string
	wordGrammar string
	charset     textfile.Charset
	ids         hcxml.IDs
}

// About describes the shim.
func (e *Engine) About() batch.About {
	return batch.About{
		Name:    "xample-shim",
		Summary: "xample-shim runs XAmple as a conformance adapter, on its own grammar or a projection of grammar.xml.",
		Example: "xample-shim batch grammar.xml words.txt output.tsv --xample path/to/xample",
		Verbs: []batch.Verb{
			{Name: "project", Args: []string{"<grammar.xml>", "<dir>"}, Run: e.project},
			// It takes batch's arguments, so that an adapter's template can call it.
			{Name: "morphemes", Args: []string{"<folder>", "<ignored>", "<output.jsonl>"}, Run: e.morphemes},
		},
	}
}

// Flags declares the shim's own flags.
func (e *Engine) Flags(flags *pflag.FlagSet) {
	flags.StringVar(&e.path, "xample", "", "`PATH` of the xample program, xample.dll or libxample.so (default: "+install.PathVariable+", then PATH, then FieldWorks)")
	flags.Func("encoding", "IANA `NAME` of the encoding of a folder that is not Unicode, such as windows-1252", e.charset.Set)
	flags.StringVar(&e.wordGrammar, "word-grammar", "", "`FILE|none`: the word grammar, where the folder does not settle it")
	flags.Func("ids", hcxml.IDsUsage+"; a folder takes only gloss", e.ids.Set)
}

// Prepare chooses the grammar and writes the copy that XAmple reads.
func (e *Engine) Prepare(_ context.Context, job *batch.Job) (*batch.Plan, error) {
	g, err := e.readGrammar(job)
	if err != nil {
		return nil, err
	}
	var l launcher
	if l.install, err = install.Find(e.path); err != nil {
		return nil, err
	}
	job.Reads(l.install.Path)
	if l.install.IsLibrary {
		if l.host, err = os.Executable(); err != nil {
			return nil, exit.Unavailable.Errorf("cannot start a process for %s: %w", l.install.Path, err)
		}
	}
	if l.dir, err = job.TempDir(); err != nil {
		return nil, err
	}
	if err := g.files.Write(l.dir); err != nil {
		return nil, fmt.Errorf("cannot copy the grammar: %w; make room in the temporary folder", err)
	}
	if job.Stay.IsAsked {
		job.Notef("--keep-warm has no effect on XAmple")
	}
	if job.WordCount() > hugeList {
		debug.SetGCPercent(40)
	}
	r := &runner{grammar: g, launcher: l, job: job, warned: map[string]bool{}}
	r.mappers.New = func() any { return &mapper{grammar: g, pieces: map[string]*piece{}} }
	return &batch.Plan{
		NewDialect: r.newDialect, Input: batch.WholeList, Delivery: batch.InBlocks, Table: g.table, Build: batch.Build{Files: []string{l.install.Path}},
		Scaling: batch.Scaling{Automatic: true, LongList: longList, Memory: baseMemory + memoryPerByte*g.size()},
	}, nil
}

func (e *Engine) readGrammar(job *batch.Job) (*grammar, error) {
	source, xml, err := e.chooseGrammar(job)
	if err != nil {
		return nil, err
	}
	g, err := readGrammar(source, e.charset, xml, job)
	if err != nil || source.projected || e.ids.IsContract() {
		return g, err
	}
	if own, isOwn := g.lexicon.(*userLexicon); isOwn && e.ids.IsGloss() && own.hasGlosses() {
		own.byGloss = true
	} else {
		job.Notef("--ids has no effect here, so the ids are the folder's morphnames; only --ids gloss is for a folder, if that has glosses")
	}
	return g, nil
}

// chooseGrammar also returns the case's grammar.xml, if there is one, for its character table.
func (e *Engine) chooseGrammar(job *batch.Job) (*folder, *hcxml.Grammar, error) {
	path, origin, err := job.OwnGrammar(folderName)
	if err != nil {
		return nil, nil, err
	}
	if path == "" && e.wordGrammar != "" {
		return nil, nil, exit.Usage.Errorf("--word-grammar is for an XAmple folder, and a projection of %s has its own", job.Grammar)
	}
	if path == "" {
		job.Notef("using a projection of %s", job.Grammar)
		files, xml, err := e.projection(job)
		return projectedFolder(files), xml, err
	}

	job.Notef("using %s (%s)", path, origin)
	xmlPath := job.Grammar
	if !job.IsXML() {
		xmlPath = filepath.Join(filepath.Dir(job.Grammar), contract.GrammarFile)
	}
	var xml *hcxml.Grammar
	if _, err := os.Stat(xmlPath); err == nil {
		if xml, err = hcxml.LoadTables(xmlPath); err != nil {
			return nil, nil, err
		}
		job.Reads(xmlPath)
	}
	source, err := openFolder(path, e.charset, job)
	if err == nil {
		source.wordGrammar = e.wordGrammar
	}
	return source, xml, err
}

func (e *Engine) projection(job *batch.Job) (textfile.Folder, *hcxml.Grammar, error) {
	document, err := job.OpenWithIDs(job.Grammar, e.ids)
	if err != nil {
		return nil, nil, err
	}
	xml, err := document.Grammar()
	if err != nil {
		return nil, nil, err
	}
	files, err := projector.Project(xml, job.Settings.MaxRoots)
	return files, xml, err
}

func (e *Engine) project(_ context.Context, job *batch.Job, args []string) error {
	if err := job.RequireSettings("XAmple", projectedSettings); err != nil {
		return err
	}
	files, _, err := e.projection(job)
	if err != nil {
		return err
	}
	return files.Write(args[0])
}
