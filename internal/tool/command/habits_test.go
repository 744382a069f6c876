package command

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
)

func TestHelpSuggestionsAndCompletion(t *testing.T) {
	for _, c := range []struct {
		args string
		code int
		want string
	}{
		{"help compare", 0, "OLD NEW"}, {"compare -h", 0, "--max-slowdown R"}, {"--version", 0, "morphshim 0."},
		{"rnu", 2, "Did you mean this?\n\trun"}, {"help rnu", 2, "\trun"}, {"", 2, "Available Commands"},
		{"run x --adaptor hc", 2, "did you mean --adapter?"}, {"run x --zzz", 2, "see morphshim run --help"},
		{"completion bash", 0, "__start_morphshim"}, {"completion zsh", 0, "#compdef"}, {"completion fish", 0, "complete -c morphshim"},
		{"completion powershell", 0, "Register-ArgumentCompleter"}, {"completion", 2, "name the shell"}, {"completion csh", 2, "csh"},
		{"__complete run --ad", 0, "--adapter"},
		{"export case -", 2, "stdout"}, {"run x --adapter hc --report -", 2, "stdout"}, {"accept r --baseline=", 2, "empty value"},
		{"compare a b c", 2, "usage"}, {"compare a --max-slowdown NaN", 2, "such as 1.5"},
	} {
		testkit.Contains(t, morphshim(t, c.code, strings.Fields(c.args)...), c.want)
	}
}

func TestBisectSkipsOnlyWhatCouldNotBeJudged(t *testing.T) {
	grammar, words := toyGrammar(t, "kala\n")
	root := toySuite(t, textfile.Folder{toyID + "/words.yaml": labelledWords})
	morphshim(t, 125, "run", root, "--bisect", "--adapter", "nowhere/hc.dll")
	morphshim(t, 1, "run", root, "--bisect", "--adapter", slots())
	morphshim(t, 0, "run", root, "--bisect", "--adapter", slots(), "--word", "kala")
	morphshim(t, 125, "compare", grammar, "--words", words, "--bisect", "--reference", slots(), "--adapter", "nowhere/hc.dll")
	morphshim(t, 125, "fuzz", "--bisect", "--reference", slots(), "--adapter", "nowhere/hc.dll")
	for _, mistake := range []string{"run x --timeout 5 --bisect", "run --bisect", "rnu x --bisect", "run x --bisct", "run x --adapter hc --capabilities x --bisect"} {
		morphshim(t, 128, strings.Fields(mistake)...)
	}
}

func TestReproduceNamesOneWord(t *testing.T) {
	words := strings.Replace(labelledWords, `"FISH+SNOW|kalalumi", rules: []`, `"FISH+SNOW|kalalumi", rules: [compound]`, 1)
	root, report := toySuite(t, textfile.Folder{toyID + "/words.yaml": words}), t.TempDir()
	printed := morphshim(t, 1, "run", root, "--adapter", slots(), "--report", report)
	testkit.Contains(t, printed, "missing FISH+SNOW|kalalumi\n              by the rules compound\n", "--filter languages/toy --word kalalumi\n")
	testkit.Contains(t, testkit.Read(t, report, "findings.jsonl"), `"rules":{"FISH+SNOW|kalalumi":["compound"]}`)

	file := filepath.Join(root, toyID, "grammar.xml")
	testkit.Contains(t, morphshim(t, 1, "run", file, "--adapter", slots(), "--word", "kalalumi"), "0 of 1 pass")
	testkit.Contains(t, morphshim(t, 2, "run", file, "--adapter", slots(), "--word", "kalalum"), "none of the chosen cases")

	// The other known failure was not asked, so it is not fixed. Nor may such a report replace the baseline.
	baseline := filepath.Join(t.TempDir(), "known.yaml")
	morphshim(t, 0, "accept", report, "--baseline", baseline)
	testkit.Contains(t, morphshim(t, 0, "run", root, "--adapter", slots(), "--word", "kalalumi", "--baseline", baseline, "--report", report), "[KNOWN]")
	testkit.Contains(t, morphshim(t, 2, "accept", report, "--baseline", baseline), "filtered")

	testkit.Must(t, os.Remove(filepath.Join(root, toyID, "words.yaml")))
	testkit.Contains(t, morphshim(t, 2, "run", file, "--adapter", slots()), "morphshim record")
}

func TestCompareChoosesCasesAndReportsToCI(t *testing.T) {
	root, report := toySuite(t, nil, "edge-cases/a", "edge-cases/b"), t.TempDir()
	adapter := slots("{morpher}")
	compare := func(code int, flags ...string) (runs []string) {
		t.Helper()
		for line := range strings.Lines(morphshim(t, code, append([]string{"compare", root, "--reference", slots("{morpher}"), "--adapter", adapter, "--report", report}, flags...)...)) {
			if strings.HasPrefix(line, "[") && !strings.Contains(line, "variant") {
				runs = append(runs, strings.Fields(line)[1])
			}
		}
		return runs
	}
	testkit.Equal(t, "all", compare(0, "--jobs", "4"), []string{"edge-cases/a", "edge-cases/b", toyID})
	testkit.Equal(t, "a shard", compare(0, "--filter", "edge-cases/*", "--shard", "2/2"), []string{"edge-cases/b"})
	testkit.Contains(t, testkit.Read(t, report, "junit.xml"), `tests="2" failures="0"`)
	compare(0, "--filter", "toy", "--time")
	testkit.Contains(t, testkit.Read(t, report, "times.json"), "\n\t\"ratio\": ")
	compare(2, "--exclude", "e", "--exclude", "toy")
	compare(2, "--filter", "nothing")

	// No engine takes under a thousandth of its own time, or over a million times it.
	compare(0, "--filter", "toy", "--max-slowdown", "1e6")
	adapter = slots("{morpher}", "late=kala")
	compare(1, "--filter", "toy", "--max-slowdown", "0.001")
	testkit.Contains(t, testkit.Read(t, report, "junit.xml"), `failures="1"`, "over --max-slowdown")

	adapter = slots("{morpher}", "crash=kala")
	compare(1, "--filter", "toy")
	testkit.Contains(t, testkit.Read(t, report, "junit.xml"), `tests="2" failures="2"`)
	testkit.Contains(t, testkit.Read(t, report, "summary.md"), "## Failures", "kala: only the reference answered")
}

func TestSameCommandOnBothSidesIsAWarning(t *testing.T) {
	grammar, words := toyGrammar(t, "kala\n")
	testkit.Contains(t, morphshim(t, 0, "compare", grammar, "--words", words, "--reference", slots(), "--adapter", slots()), "the same command")
	if strings.Contains(morphshim(t, 0, "compare", grammar, "--words", words, "--reference", slots(), "--adapter", slots("x")), "warning") {
		t.Error("two commands are taken for one")
	}
}
