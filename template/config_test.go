package template

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
)

func fakeCommand(habits ...string) string {
	self, _ := os.Executable()
	return fmt.Sprintf("command: ['%s', -test-role, engine, '%s']\n", self, strings.Join(habits, "', '"))
}

func TestConfigAsUsersSaveIt(t *testing.T) {
	grammar := toy(t)
	config := "version: 1\n" + fakeCommand("load={''protocol'':1,''check_alphabet'':false}") + "env:\n  A: 010\n  B: null\n  C: C:\\tools\ngrammar: lexicon.txt\n"
	for way, text := range testkit.AsUsersSave(config) {
		t.Run(way, func(t *testing.T) {
			path := filepath.Join(testkit.Dir(t, textfile.Folder{"engine.yaml": text}), "engine.yaml")
			shimtest.Batch(t, &Engine{}, grammar, "env=A\nenv=B\nenv=C\nenv=TEST_LOADED", "--config", path).Want(t, exit.OK).WantRows(t,
				"0 env=A ok 010|", "1 env=B ok null|", `2 env=C ok C:\tools|`, "3 env=TEST_LOADED ok 2 "+filepath.Join(filepath.Dir(grammar), "lexicon.txt")+"|")
		})
	}
}

func TestFaultyConfigIsRefused(t *testing.T) {
	for text, says := range map[string]string{
		"command: python3 engine.py":            "must be a list",
		"comand: [a]":                           `unknown key "comand"`,
		"command: [a]\ncommand: [b]":            "twice",
		"version: 2\nnew_key: 1":                "upgrade",
		`command: ["C:\tools\query.exe"]`:       "Windows path",
		"command: [a]\nseparator: x":            "line-oriented",
		"preset: foma\ncommand: [flookup]":      "{grammar}",
		"command: [a]\ngrammar: absent.txt":     "absent.txt is neither beside",
		"command: [a]\nnormal_form: composed\n": "nfc, nfd or none",
	} {
		path := filepath.Join(testkit.Dir(t, textfile.Folder{"engine.yaml": text}), "engine.yaml")
		shimtest.Batch(t, &Engine{}, toy(t), "a", "--config", path).Want(t, exit.BadFile, says).WantRows(t)
	}
}

func TestNormalFormIsSentButNotEchoed(t *testing.T) {
	path := filepath.Join(testkit.Dir(t, textfile.Folder{"engine.yaml": fakeCommand("echo") + "normal_form: nfc\n"}), "engine.yaml")
	shimtest.Batch(t, &Engine{}, toy(t), "kafe\u0301", "--config", path).Want(t, exit.OK).WantRows(t, "0 kafe\u0301 ok kafé|kafé")
}

func TestWhyNot(t *testing.T) {
	query := func(word string) string {
		return `{"word":"` + word + `","expect":[{"morpheme":"A","allomorph":"a","msa_guid":"g"}]}` + "\n"
	}
	ask := func(queries string, engine string) (shimtest.Result, string) {
		dir := testkit.Dir(t, textfile.Folder{"queries": queries, "answers": ""})
		result := shimtest.Run(t, &Engine{}, "why-not", toy(t), filepath.Join(dir, "queries"), filepath.Join(dir, "answers"), engine)
		return result, testkit.Read(t, dir, "answers")
	}
	result, answers := ask(query("ka")+"\n{\"word\":1}\n", fake())
	result.Want(t, exit.OK)
	first, second, _ := strings.Cut(answers, "\n")
	testkit.Equal(t, "the answer", first,
		`{"expect":[{"morpheme":"A","allomorph":"a","msa_guid":"g"}],"failure":{"kind":"stem_name","hc_reason":"BoundRoot"},"notes":"n","result":"rejected","word":"ka"}`)
	testkit.Contains(t, second, `"expect":[]`, `"result":"unknown"`, "line 3", `"word":""`)

	result, answers = ask(query("ka")+query("crash"), fake())
	result.Want(t, exit.Crash, `"crash"`)
	testkit.Contains(t, answers, `"result":"rejected"`, `"reason":"engine_failure"`)
	result, _ = ask(query("ka"), fake("load={'protocol':1}"))
	result.Want(t, exit.Unsupported, "verbs")
}
