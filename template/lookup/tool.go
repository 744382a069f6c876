// Package lookup drives line-oriented analysers, which read one word a line and speak no JSON: foma,
// HFST, lttoolbox and any tool that engine.yaml describes in their terms.
package lookup

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"morphshim/internal/shim/batch"
	"morphshim/internal/shim/spelling"
)

// GrammarPlaceholder stands for the transducer in a tool's command.
const GrammarPlaceholder = "{grammar}"

// Tool describes an analyser.
type Tool struct {
	Command     []string
	Grammar     string // the transducer's file name beside grammar.xml
	Install     string // how to get the tool
	VersionFlag string
	Output      Columns
	Mapping     Mapping

	stream     bool           // the output is Apertium's stream format, not Columns
	reserved   *regexp.Regexp // what the tool reads as something else, and has no escape for
	delivery   batch.Delivery
	flushFlag  string // the option of its command without which it answers in blocks, and twice as fast
	env        []string
	ownCommand bool // the user wrote it, so it has all the options that they want
	isKnown    bool // it is one of the presets' programs, and so may run beside itself and answer in blocks
	// inspect refuses a file that the tool would misread.
	inspect func(job *batch.Job, tool Tool, transducer string) (inspection, error)
}

// inspection is what a look into a transducer has shown.
type inspection struct {
	command    []string          // the tool's, changed to suit the transducer
	alphabet   spelling.Alphabet // nil if it is not known
	whyUnknown string            // a likely cause if no word is known
	mayGiveUp  bool              // see giveup.go
}

// cyclicMark is how hfst-lookup shows that it has cut a list short.
const cyclicMark = "[...cyclic...]"

var presets = map[string]Tool{
	"foma": {
		Command:     []string{"flookup", "-b", GrammarPlaceholder},
		Grammar:     "grammar.fomabin",
		VersionFlag: "-v",
		Install:     "install foma (Debian: apt-get install foma)",
		Output:      Columns{Unknown: "+?"},
		delivery:    batch.Immediate,
		flushFlag:   "-b",
		inspect:     inspectFoma,
	},
	"hfst": {
		// hfst-optimized-lookup is faster, but hides cut-offs and overruns its buffer on long words.
		Command:     []string{"hfst-lookup", "--quiet", "--pipe-mode", GrammarPlaceholder},
		Grammar:     "grammar.hfst",
		VersionFlag: "--version",
		Install:     "install HFST (Debian: apt-get install hfst)",
		Output:      Columns{Unknown: "{word}+?\tinf", Weights: true},
		reserved:    regexp.MustCompile(`@_(EPSILON_SYMBOL|SPACE|TAB|COLON|BACKSLASH)_@`),
		delivery:    batch.Immediate,
		env:         []string{"LC_ALL=C"}, // it dies of a locale that is not installed, and reads UTF-8 under any
		inspect:     inspectHFST,
	},
	"lttoolbox": {
		Command:     []string{"lt-proc", "--null-flush", "--case-sensitive", "--no-default-ignore", GrammarPlaceholder},
		Grammar:     "grammar.automorf.bin",
		VersionFlag: "--version",
		Install:     "install lttoolbox (Debian: apt-get install lttoolbox-dev)",
		stream:      true,
		reserved:    regexp.MustCompile("\uFFFF"), // its end of input
		delivery:    batch.InBlocks,
		inspect:     inspectLttoolbox,
	},
}

// PresetNames lists the built-in tools.
func PresetNames() []string { return slices.Sorted(maps.Keys(presets)) }

// Preset returns a built-in tool. For any other name it is a blank one, to be described.
func Preset(name string) Tool {
	tool, isKnown := presets[name]
	tool.isKnown = isKnown
	tool.Mapping = Mapping{Separator: "+"}
	if tool.stream {
		tool.Mapping.Tags = declaredTags
	}
	return tool
}

// WithCommand replaces the command. Whether that flushes after each word is then unknown.
func (t Tool) WithCommand(command []string) Tool {
	t.Command, t.ownCommand = command, true
	if len(command) > 0 && strings.TrimSuffix(filepath.Base(command[0]), ".exe") == "flookup" && !t.isKnown {
		t.isKnown, t.inspect = true, inspectFoma // its silence about loops does not depend on the preset
	}
	if t.delivery == batch.Immediate {
		t.delivery = batch.Unknown
	}
	return t
}
