package adaptertest

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/suite"
)

// OutputFaults each rewrite a right output.
var OutputFaults = map[string][2]string{
	"columns":    {`(?m)-$`, "-\textra"},
	"indexes":    {`(?m)^(\d)\t`, "1$1\t"},
	"ms":         {`\t\d+\tok`, "\t0.4\tok"},
	"status":     {`\tok\t`, "\tOK\t"},
	"every-word": {`(?m)^.*SKIPPED.*\n`, ""},
	"echo":       {`"`, `""`},
	"echo-nfd":   {"e\u0301", "\u00e9"},
	"dash":       {`(?m)\t-$`, "\tnone"},
	"sort-order": {`(𝐀𝐁\|ono);(.*)`, "$2;$1"},
	"skipped":    {`SKIPPED`, "ok"},
	"shape":      {`\(sh\)`, "sh"},
	"no-plural":  {`;FISH\+PL.*`, ";FISH+DU|kalas"},
}

// Toy gives the example case's words their expected rows, and obeys the contract but for one fault. That is named
// after the probe that finds it; or is "exit N"; or "crash N", on the word boom.
func Toy(fault string) adapter.Adapter {
	return adapter.InProcess("toy batch {grammar} {words} {output} --morpher {morpher}", func(ctx context.Context, args []string) int {
		return runToy(ctx, fault, args)
	})
}

var toyCase = sync.OnceValue(func() *suite.Case {
	c, err := suite.LoadCase(filepath.Join(testkit.Root(), "template", "example", "suite", ToyID))
	if err != nil {
		panic(err)
	}
	return c
})

func runToy(ctx context.Context, fault string, args []string) int {
	read := func(path string) string {
		content, _ := os.ReadFile(path)
		return string(content)
	}
	list, output, start := read(args[2]), args[3], 0
	if code, err := strconv.Atoi(strings.TrimPrefix(fault, "exit ")); err == nil {
		return code
	}
	switch crash, _ := strconv.Atoi(strings.TrimPrefix(fault, "crash ")); {
	case crash > 0 && list == "boom\n":
		return crash
	case fault == "hangs":
		<-ctx.Done()
	case fault == "runs", fault == "odd-paths" && strings.Contains(args[2], "%"):
		return 3
	case fault == "blank-lines":
		list = strings.ReplaceAll(list, "\n\n", "\n?\n")
	case fault == "bom-crlf":
		list = strings.ReplaceAll(list, "\uFEFF", "?")
	case len(args) > 6 && fault != "start":
		start, _ = strconv.Atoi(args[7])
	}
	grammar, err := loadGrammar(args[1], nil)
	if isMissing := read(args[1]) == ""; err != nil && (fault == "missing-grammar" && isMissing || fault == "broken-grammar" && !isMissing) {
		os.WriteFile(output, nil, 0o666)
		return 0
	} else if err != nil {
		return 65
	}
	run := toyCase().Runs[0]
	if strings.Contains(read(args[5]), "MaxRoots") && fault != "settings" {
		run = toyCase().Runs[1]
	}
	var rows []byte
	if start > 0 || fault == "repeatable" {
		rows = []byte(read(output))
	}
	index := 0
	for word := range contract.Words("words", strings.NewReader(list)) {
		if index >= start {
			rows = toyRow(index, word, run, grammar.Surface).Append(rows)
		}
		index++
	}
	if change, found := OutputFaults[fault]; found {
		rows = regexp.MustCompile(change[0]).ReplaceAll(rows, []byte(change[1]))
	}
	os.WriteFile(output, rows, 0o666)
	return 0
}

func toyRow(index int, word string, run suite.Run, table *hcxml.Table) contract.Row {
	row := contract.Row{Index: index, Word: word, Status: contract.OK, Signature: contract.NoAnalyses}
	for _, expected := range run.Expected {
		if textfile.NFC(expected.Word) == textfile.NFC(word) {
			row.Signature = contract.Signature(expected.Entries())
		}
	}
	if !table.CanSegment(word) {
		row.Status = contract.Skipped
	}
	return row
}
