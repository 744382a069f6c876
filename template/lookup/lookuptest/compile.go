// Package lookuptest compiles transducers with the real tools, for tests.
package lookuptest

import (
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"morphshim/internal/dev/testkit"
	"morphshim/template/lookup"
)

var (
	spaces = strings.NewReplacer(" ", "@_SPACE_@", "\t", "@_TAB_@")
	// flookup reads a letter and its combining marks as one symbol.
	fomaSymbol = regexp.MustCompile(`.\pM*`)
	tag        = regexp.MustCompile(`&lt;([\w-]+)&gt;`)
)

// Compile returns the path of a transducer that gives each pair's word its analysis.
func Compile(t testing.TB, preset string, pairs ...[2]string) string {
	t.Helper()
	if preset == "lttoolbox" {
		return compile(t, preset, dictionary(pairs), "lt-comp", "lr", "source", "out")
	}
	if preset == "foma" {
		var paths []string
		escape := func(text string) string { return "[%" + strings.Join(fomaSymbol.FindAllString(text, -1), " %") + "]" }
		for _, pair := range pairs {
			paths = append(paths, "["+escape(pair[1])+" .x. "+escape(pair[0])+"]")
		}
		return CompileRegex(t, strings.Join(paths, "\n| "))
	}
	var arcs strings.Builder
	state := 0
	for _, pair := range pairs {
		from := 0
		for side, text := range pair {
			for _, letter := range text {
				symbols := []any{"@0@", "@0@"}
				symbols[side] = spaces.Replace(string(letter))
				state++
				fmt.Fprintf(&arcs, "%d\t%d\t%s\t%s\n", from, state, symbols[0], symbols[1])
				from = state
			}
		}
		fmt.Fprintln(&arcs, from)
	}
	return CompileATT(t, preset, arcs.String())
}

// CompileRegex returns the path of a foma file with a network for each expression.
func CompileRegex(t testing.TB, expressions ...string) string {
	t.Helper()
	return compile(t, "foma", "regex "+strings.Join(expressions, ";\nregex ")+";\nsave stack out\n", "foma", "-f", "source")
}

// CompileATT takes AT&T text with the word's symbols in the third column.
func CompileATT(t testing.TB, preset, arcs string) string {
	t.Helper()
	switch preset {
	case "foma":
		return compile(t, preset, arcs, "foma", "-e", "read att source", "-e", "invert net", "-e", "save stack out", "-s")
	case "hfst":
		return compile(t, preset, arcs, "hfst-txt2fst", "-i", "source", "-o", "out")
	}
	return compile(t, preset, arcs, "lt-comp", "lr", "source", "out")
}

func dictionary(pairs [][2]string) string {
	var tags, entries string
	for _, pair := range pairs {
		side := func(text string) string { return strings.ReplaceAll(html.EscapeString(text), " ", "<b/>") }
		for _, found := range tag.FindAllStringSubmatch(side(pair[1]), -1) {
			tags += `<sdef n="` + found[1] + `"/>`
		}
		entries += "<e><p><l>" + side(pair[0]) + "</l><r>" + tag.ReplaceAllString(side(pair[1]), `<s n="$1"/>`) + "</r></p></e>\n"
	}
	return `<dictionary><alphabet/><sdefs>` + tags + `</sdefs><section id="main" type="standard">` + entries + "</section></dictionary>"
}

func compile(t testing.TB, preset, source string, command ...string) string {
	t.Helper()
	testkit.NeedTools(t, command[0], lookup.Preset(preset).Command[0])
	dir := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "source"), []byte(source), 0o666))
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	path := filepath.Join(dir, lookup.Preset(preset).Grammar)
	if err != nil || os.Rename(filepath.Join(dir, "out"), path) != nil {
		t.Fatalf("%s: %v\n%s", command[0], err, output)
	}
	return path
}
