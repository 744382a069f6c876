package contract_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/testkit"
)

func readSettings(t *testing.T, text string) (contract.Settings, error) {
	return contract.ReadSettings(filepath.Join(testkit.Dir(t, textfile.Folder{"morpher.json": text}), "morpher.json"))
}

func TestSettingsAsUsersSaveThem(t *testing.T) {
	for way, text := range testkit.AsUsersSave("{\n  \"MaxRoots\": 3,\n  \"GuessRoots\": true\n}\n") {
		settings, err := readSettings(t, text)
		testkit.Must(t, err)
		testkit.Equal(t, way, settings, contract.Settings{MaxRoots: 3, StatesMaxRoots: true, MergeAnalyses: true, GuessRoots: true})
	}
}

func TestFaultySettingsNameTheCause(t *testing.T) {
	for text, says := range map[string]string{
		`{"maxroots": 3}`: "case-sensitive", `{"MaxRoots": 0}`: "from 1", `{"MaxRoots": 2.0}`: "whole number", `{"MaxRoots": "3"}`: "whole number",
		`{"DelReapps": -1}`: "from 0", `{"DelReapps": 3000000000}`: "2147483647", `{"GuessRoots": null}`: "true or false",
		`{"MaxRoots": 3, "MaxRoots": 2}`: "duplicate", `[]`: "object", `{} {}`: "morpher.json", ``: "morpher.json",
	} {
		if _, err := readSettings(t, text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want %q", text, err, says)
		}
	}
}

func FuzzUTF16Order(f *testing.F) {
	f.Add("𝐀𝐁", "ＡＢ")
	f.Add("a\uFFFF", "a\U00010000")
	f.Add("é", "è|")
	f.Fuzz(func(t *testing.T, a, b string) {
		want := slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
		if got := contract.CompareUTF16(a, b); utf8.ValidString(a) && utf8.ValidString(b) && max(-1, min(1, got)) != want {
			t.Errorf("%q against %q: %d, want %d", a, b, got, want)
		}
	})
}

// FuzzWords checks that every word that is accepted survives in a row.
func FuzzWords(f *testing.F) {
	for _, list := range testkit.AsUsersSave("a\n\u00A0b c\u3000\n𝜊\n") {
		f.Add(list)
	}
	f.Fuzz(func(t *testing.T, list string) {
		for word, err := range contract.Words("words.txt", strings.NewReader(list)) {
			if err != nil {
				return
			}
			row := contract.Row{Word: word, Status: contract.OK, Signature: contract.NoAnalyses}
			back, err := contract.ParseRow(strings.TrimSuffix(string(row.Append(nil)), "\n"))
			if err != nil || back != row || word == "" || word != strings.TrimSpace(word) || !utf8.ValidString(word) {
				t.Errorf("the word %q comes back as %v, %v", word, back, err)
			}
		}
	})
}

// FuzzTSV checks that every row that is accepted is written back as an equal one.
func FuzzTSV(f *testing.F) {
	f.Add("0\ta\tSTARTED\r\n0\ta\t3\tok\tA|a;B|a\n1\tb\t0.4\tok\t-\n2\tc\t0\tSKIPPED\t-")
	f.Fuzz(func(t *testing.T, tsv string) {
		for line, err := range contract.Lines(strings.NewReader(tsv)) {
			if err != nil || line.Fault != nil {
				continue
			}
			back, err := contract.ParseRow(strings.TrimSuffix(string(line.Append(nil)), "\n"))
			if err != nil || back != line.Row || contract.Compare([]contract.Row{back}, []contract.Row{line.Row}) != nil {
				t.Errorf("%q comes back as %v, %v", line.Text, back, err)
			}
		}
	})
}

func TestARightAnalysisGivenTooOftenOrTooSeldomSaysSo(t *testing.T) {
	row := func(signature string) contract.Row {
		return contract.Row{Word: "a", Status: contract.OK, Signature: signature}
	}
	testkit.Contains(t, contract.CompareRows(row("A|a"), row("A|a;A|a;B|a")).Describe(""), "extra   A|a (twice, expected once)\n", "extra   B|a\n")
	testkit.Contains(t, contract.CompareRows(row("A|a;A|a;A|a"), row("A|a")).Describe(""), "missing A|a (once, expected 3 times)\n")
}
