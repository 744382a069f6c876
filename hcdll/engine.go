// Package hcdll drives HermitCrab: its command-line tool, hc.dll, or its libraries alone.
package hcdll

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"morphshim/internal/base/exit"
	"morphshim/internal/hcxml"
	"morphshim/internal/shim/batch"
)

// Engine is hcdll-shim.
type Engine struct {
	hc, mode string
	ids      hcxml.IDs
	sets     assignments
}

const (
	autoMode   = "auto"
	scriptMode = "script"
	hostMode   = "host"
)

// About describes the shim.
func (e *Engine) About() batch.About {
	return batch.About{
		Name:    "hcdll-shim",
		Summary: "hcdll-shim runs HermitCrab (hc.dll, an installed hc, or that of FieldWorks) as a conformance adapter.",
		Example: "hcdll-shim batch grammar.xml words.txt output.tsv --hc path/to/hc.dll",
		Verbs: []batch.Verb{
			{Name: "why-not", Args: []string{"<grammar>", "<queries.jsonl>", "<output.jsonl>"}, Run: e.whyNot},
			{Name: "rules", Args: []string{"<grammar>", "<words.txt>", "<output.jsonl>"}, Run: e.rules},
		},
	}
}

// Flags declares the shim's own flags.
func (e *Engine) Flags(flags *pflag.FlagSet) {
	flags.StringVar(&e.hc, "hc", "", "`PATH` of hc.dll, hc or a folder with HermitCrab's libraries (default: "+PathVariable+", then PATH, then FieldWorks)")
	e.mode = autoMode
	flags.Func("mode", "`auto|script|host`: auto takes hc's own batch command where that can do the job", func(mode string) error {
		if e.mode = mode; !slices.Contains([]string{autoMode, scriptMode, hostMode}, mode) {
			return errors.New("write auto, script or host")
		}
		return nil
	})
	flags.Func("ids", hcxml.IDsUsage, e.ids.Set)
	flags.Func("set", "`NAME=VALUE` of a property or constructor parameter of the build's Morpher; may be repeated", e.sets.add)
}

// Prepare finds hc and chooses the mode.
func (e *Engine) Prepare(ctx context.Context, job *batch.Job) (*batch.Plan, error) {
	_, grammar, err := stageGrammar(job, e.ids)
	if err != nil {
		return nil, err
	}
	hc, fields, err := e.locate(job)
	if err != nil {
		return nil, err
	}
	unapplied := job.Settings.Unapplied(nil)
	if e.mode == scriptMode && len(unapplied) > 0 {
		return nil, exit.Unsupported.Errorf("hc's batch command cannot apply %s; use --mode auto or --mode host", strings.Join(unapplied, ", "))
	}
	if e.mode == scriptMode && !hc.HasTool {
		return nil, exit.Unsupported.Errorf("%s has only HermitCrab's libraries, and so no batch command; use --mode auto or --mode host", hc.Path)
	}
	script := &script{job: job, hc: hc, grammar: grammar}
	useHost := e.mode == hostMode || len(unapplied)+len(e.sets) > 0 || !hc.HasTool
	if e.mode == autoMode && !useHost {
		if useHost, err = script.lacksBatch(ctx); err != nil {
			return nil, err
		}
	}
	var plan *batch.Plan
	if !useHost {
		plan = script.plan()
	} else if plan, err = planHost(job, hc, grammar, fields); err != nil {
		return nil, err
	}
	plan.Build = batch.Build{Files: hc.files}
	return plan, nil
}

// locate finds the build, and what its bridge is to be told at each load.
func (e *Engine) locate(job *batch.Job) (hc Install, loadFields map[string]string, err error) {
	if hc, err = Find(e.hc); err != nil {
		return hc, nil, err
	}
	job.Reads(hc.files...)
	loadFields, err = e.loadFields(job)
	return hc, loadFields, err
}

// stageGrammar returns what to tell hc: a checked UTF-8 copy of the grammar, so that hc reads the text
// that we saw, at a path that it does not take for something else.
func stageGrammar(job *batch.Job, ids hcxml.IDs) (*hcxml.Document, string, error) {
	source := job.Grammar
	if job.EngineGrammar != "" {
		source = job.EngineGrammar
	}
	document, err := job.OpenWithIDs(source, ids)
	if err != nil {
		return nil, "", err
	}
	if err := document.CheckRowText(); err != nil {
		return nil, "", err
	}
	if !document.HasDoctype() { // hc's own message is about a null value
		job.Notef("%s has no DOCTYPE, so hc has no defaults for its attributes; if hc rejects it, add %s", source, hcxml.StandardDoctype)
	}
	dir, err := job.TempDir()
	if err != nil {
		return nil, "", err
	}
	path := filepath.Join(dir, "grammar.xml")
	if err := os.WriteFile(path, []byte(document.Source), 0o600); err != nil {
		return nil, "", fmt.Errorf("cannot copy the grammar: %w; make room in the temporary folder", err)
	}
	if strings.ContainsAny(dir, `%#?`) || filepath.Separator == '/' && strings.Contains(dir, `\`) { // hc reads a path as a URI
		return document, (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String(), nil
	}
	return document, path, nil
}
