// Package template is the generic engine: any program that speaks the wire format, or a line-oriented
// analyser.
package template

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/warm"
	"morphshim/internal/shim/batch"
	"morphshim/internal/shim/wire"
	"morphshim/template/lookup"
)

// Engine is generic-shim.
type Engine struct {
	command, preset, configPath string
}

// About describes the shim.
func (e *Engine) About() batch.About {
	return batch.About{
		Name:    "generic-shim",
		Summary: "generic-shim runs your own engine, or a finite-state tool that has a preset, as a conformance adapter.",
		Example: `generic-shim batch grammar.xml words.txt output.tsv --engine "python3 engine.py"`,
		Verbs:   []batch.Verb{{Name: "why-not", Args: []string{"<grammar>", "<queries.jsonl>", "<output.jsonl>"}, Run: e.whyNot}},
	}
}

// Flags declares the shim's own flags.
func (e *Engine) Flags(flags *pflag.FlagSet) {
	flags.StringVar(&e.command, "engine", "", "`COMMAND` of an engine that speaks the JSON wire format")
	flags.StringVar(&e.preset, "preset", "", "a finite-state tool: `"+strings.Join(lookup.PresetNames(), "|")+"`")
	flags.StringVar(&e.configPath, "config", "", "engine.yaml `FILE` that describes the engine")
}

// Prepare finds the engine and its grammar.
func (e *Engine) Prepare(_ context.Context, job *batch.Job) (*batch.Plan, error) {
	c, err := e.config(job)
	if err != nil {
		return nil, err
	}
	table, err := job.Table()
	if err != nil {
		return nil, err
	}
	engine, err := c.locate(job)
	if err != nil {
		return nil, err
	}
	plan := &batch.Plan{NewDialect: engine.NewDialect}
	if c.tool != nil {
		if plan, err = c.tool.Plan(job, engine.Grammar, engine.Command); err != nil {
			return nil, err
		}
	}
	plan.Table, plan.Build = table, c.build(engine)
	return plan, nil
}

func (e *Engine) config(job *batch.Job) (config, error) {
	given := slices.DeleteFunc([]string{e.command, e.preset, e.configPath}, func(value string) bool { return value == "" })
	switch {
	case len(given) != 1:
		return config{}, exit.Usage.Errorf(`give exactly one of --engine "COMMAND", --preset NAME and --config engine.yaml`)
	case e.configPath != "":
		path, err := job.Input("--config", e.configPath)
		if err != nil {
			return config{}, err
		}
		return readConfig(path)
	case e.preset != "":
		if !slices.Contains(lookup.PresetNames(), e.preset) {
			return config{}, exit.Usage.Errorf("unknown preset %q; the presets are %s", e.preset, strings.Join(lookup.PresetNames(), ", "))
		}
		return presetConfig(e.preset), nil
	}
	command, err := proc.Split(e.command)
	if err != nil {
		return config{}, exit.Usage.Errorf("--engine: %w", err)
	}
	return config{command: command}, nil
}

// locate resolves the program and the grammar that it is to load.
func (c config) locate(job *batch.Job) (wire.Engine, error) {
	engine := wire.Engine{Job: job, NormalForm: c.normalForm, Grammar: job.Grammar}
	own, _, err := job.OwnGrammar(c.grammar)
	switch {
	case err != nil:
		return engine, err
	case own != "" && job.IsXML():
		engine.Grammar, engine.XML = own, job.Grammar
	case own != "":
		engine.Grammar = own
	case c.grammar != "":
		return engine, fmt.Errorf("the engine's grammar %s is neither beside %s nor in a matching case of the suite; put it there, or give --engine-grammar or --suite",
			c.grammar, job.Grammar)
	case c.tool != nil && c.takesTransducer():
		return engine, fmt.Errorf("no transducer was named; give --engine-grammar, or grammar in engine.yaml")
	}

	program, err := proc.Find(c.command[0], c.dir)
	if err != nil {
		fix := "install it, or give its path (./name for the current folder)"
		if c.tool != nil {
			fix = cmp.Or(c.tool.Install, fix)
		}
		return engine, exit.Unavailable.Errorf("the engine was not found: %w; %s", err, fix)
	}
	engine.Command = proc.Command{Args: append([]string{program}, c.command[1:]...), Env: c.env, Dir: c.dir}
	if os.Getenv("PYTHONIOENCODING") == "" { // on Windows, Python would read the words in a legacy code page
		engine.Command.Env = append([]string{"PYTHONIOENCODING=utf-8"}, c.env...)
	}
	for _, name := range slices.Concat(engine.Command.Args, c.files) {
		if !filepath.IsAbs(name) {
			name = filepath.Join(c.dir, name)
		}
		job.Reads(name)
	}
	engine.Resident = job.Resident(c.files)
	return engine, nil
}

// build is what must not change during a batch: the program, its script, its files and its grammar.
func (c config) build(engine wire.Engine) batch.Build {
	build := batch.Build{Command: &engine.Command}
	scripts := slices.DeleteFunc(slices.Clone(engine.Command.Args[1:]), func(arg string) bool { return !warm.IsScript(arg) })
	for _, name := range slices.Concat([]string{engine.Command.Args[0], engine.Grammar}, scripts, c.files) {
		if !filepath.IsAbs(name) {
			name = filepath.Join(c.dir, name)
		}
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			build.Folders = append(build.Folders, name)
		} else if err == nil {
			build.Files = append(build.Files, name)
		}
	}
	return build
}
