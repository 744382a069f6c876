package template

import (
	"path/filepath"
	"slices"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/base/yamlfile"
	"morphshim/template/lookup"
)

// config is an engine as the flags or engine.yaml describe it.
type config struct {
	command    []string
	env        []string
	dir        string // where the engine runs; empty for the current folder
	grammar    string // the name of its own grammar beside grammar.xml
	files      []string
	normalForm textfile.NormalForm // for an engine that speaks the wire format
	tool       *lookup.Tool        // nil for an engine that speaks the wire format
}

const (
	configVersion = 1
	toolKeys      = "separator tags form_separator rename drop"
)

func presetConfig(name string) config {
	tool := lookup.Preset(name)
	return config{command: tool.Command, grammar: tool.Grammar, tool: &tool}
}

func readConfig(path string) (config, error) {
	root, err := yamlfile.Load(path)
	if err != nil {
		return config{}, err
	}
	root.CheckVersion(configVersion)
	keys := root.Map("version command env grammar files normal_form preset output " + toolKeys)

	var c config
	if keys["preset"].Present() || keys["output"].Present() {
		c = presetConfig(keys["preset"].OneOf(lookup.PresetNames()...))
		readTool(keys, c.tool)
	} else {
		for key := range strings.FieldsSeq(toolKeys) {
			keys[key].Failf("%s is for a line-oriented tool; add preset or output, or remove it", key)
		}
	}
	if keys["command"].Present() {
		c.command = keys["command"].Texts()
		if c.tool != nil {
			*c.tool = c.tool.WithCommand(c.command)
		}
	}
	if len(c.command) == 0 || c.command[0] == "" {
		root.Failf("give the engine's command as a list, such as command: [python3, engine.py], or a preset")
	}
	if keys["grammar"].Present() {
		if c.grammar = keys["grammar"].Text(); !filepath.IsLocal(c.grammar) {
			keys["grammar"].Failf("grammar is a name beside each case's grammar.xml; give any other path with --engine-grammar")
		}
	}
	if c.tool != nil && c.grammar != "" && !c.takesTransducer() {
		keys["command"].Failf("the command must have %q where the transducer goes", lookup.GrammarPlaceholder)
	}
	if form := keys["normal_form"]; form.Present() {
		c.normalForm = textfile.NormalForm(strings.ToLower(form.Text()))
		if !slices.Contains([]textfile.NormalForm{textfile.Composed, textfile.Decomposed, textfile.AsGiven}, c.normalForm) {
			form.Failf("normal_form is %q; write nfc, nfd or none", form.Text())
		} else if c.tool != nil {
			c.tool.Mapping.NormalForm = c.normalForm
		}
	}
	env, names := keys["env"].Entries()
	for _, name := range names {
		if name == "" || strings.Contains(name, "=") {
			env[name].Failf("%q is not the name of an environment variable", name)
		}
		c.env = append(c.env, name+"="+env[name].Text())
	}
	c.files = keys["files"].Texts()
	c.dir = filepath.Dir(path)
	return c, root.Err()
}

func (c config) takesTransducer() bool {
	return slices.ContainsFunc(c.command, func(arg string) bool { return strings.Contains(arg, lookup.GrammarPlaceholder) })
}

func readTool(keys yamlfile.Map, tool *lookup.Tool) {
	override := func(value yamlfile.Value, field *string) {
		if value.Present() {
			*field = value.Text()
		}
	}
	mapping := &tool.Mapping
	override(keys["separator"], &mapping.Separator)
	if keys["tags"].Present() {
		mapping.Tags = lookup.Tags(keys["tags"].OneOf(string(lookup.SplitTags), string(lookup.KeepTags)))
	} else if mapping.Separator == "" { // an analysis is then one id
		mapping.Tags = lookup.KeepTags
	}
	override(keys["form_separator"], &mapping.FormSeparator)
	mapping.Drop = keys["drop"].Texts()
	renames, _ := keys["rename"].Entries()
	mapping.Rename = map[string]string{}
	for from, to := range renames {
		mapping.Rename[from] = to.Text()
	}

	if keys["preset"].Present() {
		keys["output"].Failf("a preset has its own output format; give preset or output, not both")
		return
	}
	output := keys["output"].Map("unknown* cut_off weights max_results max_length")
	tool.Output = lookup.Columns{
		Unknown:    output["unknown"].Text(),
		CutOff:     output["cut_off"].Text(),
		Weights:    output["weights"].Bool(),
		MaxResults: output["max_results"].Int(1),
		MaxLength:  output["max_length"].Int(1),
	}
}
