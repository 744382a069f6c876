package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
)

var probes = []probe{
	{name: "runs", fix: "exit 0 and write the output file; an engine that needs its own grammar needs --case", run: finishes},
	{name: "columns", fix: "write idx, word, ms, status and signature as UTF-8, separated by tabs, with no header", run: wellFormed(contract.ErrColumns)},
	{name: "indexes", fix: "number the words from 0, in the order of the list", run: indexes},
	{name: "ms", fix: "write whole milliseconds, such as 0; the harness drops a row with 0.4", run: wellFormed(contract.ErrMillis)},
	{name: "status", fix: "write ok, even with no analysis, or SKIPPED", run: wellFormed(contract.ErrStatus)},
	{name: "every-word", fix: "write one row for each line of the list, a repeated or unknown word too", run: everyWord},
	{name: "echo", fix: "write the word as it was given, with no quoting or change of case", run: echoes(`a"<b&`, "1/2", "Año göl", "año=", "7", "#x", `a\n`, "\U0001D70A")},
	{name: "echo-nfd", fix: "write the word as it was given, not normalised", run: echoes("caf\u00e9", "cafe\u0301")},
	{name: "dash", fix: "write - for no analyses and for SKIPPED, and ID+ID|shape for each analysis", run: dash},
	{name: "sort-order", fix: "sort the analyses by UTF-16 code unit, not by UTF-8 byte or by locale", run: sorted},
	{name: "skipped", fix: "write SKIPPED for just those words that the last stratum's table cannot segment, after NFD", run: skipped},
	{name: "blank-lines", fix: "trim each line, drop the blank ones, and count only the rest", run: reads(func(list string) string {
		return "\n" + strings.TrimSuffix(strings.ReplaceAll(list, "\n", " \n\n\t\n "), " ")
	})},
	{name: "bom-crlf", fix: "drop a BOM from the word list, and accept CRLF", run: reads(func(list string) string {
		return "\uFEFF" + strings.ReplaceAll(list, "\n", "\r\n")
	})},
	{name: "odd-paths", fix: "pass paths as arguments, not through a shell, a script or a URI", run: func(s *subject) verdict { return s.try(setup{odd: true}).sameAs(s.plain) }},
	{name: "start", fix: "for --start N, skip N words and append", optional: true, run: resumes},
	{name: "repeatable", fix: "give the same rows each time, and replace an existing output", run: repeats},
	{name: "missing-grammar", fix: "exit non-zero when the grammar cannot be read", run: refuses(func(string) string { return "" })},
	{name: "broken-grammar", fix: "exit non-zero when the grammar does not load", run: refuses(func(grammar string) string { return grammar[:len(grammar)/2] })},
	{name: "settings", fix: "apply each setting in morpher.json, or exit non-zero", run: settings},
}

func finishes(s *subject) verdict {
	if s.plain.Failed() {
		return s.plain.failure()
	}
	return verdict{}
}

func wellFormed(fault error) func(*subject) verdict {
	return func(s *subject) verdict {
		for _, line := range s.plain.lines {
			named := slices.Contains([]error{contract.ErrIndex, contract.ErrMillis, contract.ErrStatus}, line.Fault)
			hasOtherFault := line.Fault != nil && !named // such as bytes that are not text
			if errors.Is(line.Fault, fault) || fault == contract.ErrColumns && hasOtherFault {
				return failf("%s", line.Describe())
			}
			if fault == contract.ErrMillis && line.Millis < 0 {
				return failf("line %d has a negative ms", line.Number)
			}
		}
		return verdict{}
	}
}

// indexes allows rows in any order, as the contract does.
func indexes(s *subject) verdict {
	seen := map[int]bool{}
	for _, line := range s.plain.lines {
		if line.Fault == contract.ErrIndex {
			return failf("%s", line.Describe())
		}
		if line.Fault != nil || !slices.Contains(s.words, line.Word) {
			continue
		}
		if line.Index < 0 || line.Index >= len(s.words) || s.words[line.Index] != line.Word || seen[line.Index] {
			return failf("line %d gives %q the index %d", line.Number, line.Word, line.Index)
		}
		seen[line.Index] = true
	}
	return verdict{}
}

func everyWord(s *subject) verdict {
	if len(s.plain.lines) != len(s.words) {
		return failf("%d rows for %d words", len(s.plain.lines), len(s.words))
	}
	return verdict{}
}

// echoes looks at the case's words too, but leaves missing rows to every-word.
func echoes(odd ...string) func(*subject) verdict {
	return func(s *subject) verdict {
		t := s.try(setup{words: adapter.List(slices.Concat(odd, s.words))})
		if t.Failed() {
			return t.failure()
		}
		echoed := func(t trial, word string) bool {
			return slices.ContainsFunc(t.lines, func(line contract.Line) bool { return strings.Contains(line.Text, "\t"+word+"\t") })
		}
		for i, word := range slices.Concat(odd, s.words) {
			if !echoed(t, word) && (i < len(odd) || len(t.lines) == len(odd)+len(s.words)) {
				return failf("no row has the word %+q", word)
			}
		}
		return verdict{}
	}
}

func dash(s *subject) verdict {
	for _, row := range s.plain.rows {
		isSignature := row.Status == contract.OK && strings.Contains(row.Signature, "|")
		if row.Signature != contract.NoAnalyses && !isSignature {
			return failf("%q is %s with the signature %s", row.Word, row.Status, textfile.Excerpt(row.Signature))
		}
	}
	return verdict{}
}

func sorted(s *subject) verdict {
	result := verdict{Skip, "no word has two analyses"}
	for _, row := range s.plain.rows {
		entries := row.Entries()
		if len(entries) < 2 || slices.ContainsFunc(entries, func(entry string) bool { return !strings.Contains(entry, "|") }) {
			continue // or an id has a semicolon
		}
		if result = (verdict{}); !slices.IsSortedFunc(entries, contract.CompareUTF16) {
			return failf("the analyses of %q are out of order: %s", row.Word, textfile.Excerpt(row.Signature))
		}
	}
	return result
}

func skipped(s *subject) verdict {
	var decomposed []string
	for _, word := range s.words {
		decomposed = append(decomposed, textfile.NFD(word))
	}
	rows := s.plain.rows
	if !slices.Equal(decomposed, s.words) {
		rows = slices.Concat(rows, s.try(setup{words: adapter.List(decomposed)}).rows)
	}
	for _, row := range rows {
		if can := s.table.CanSegment(row.Word); can == (row.Status == contract.Skipped) {
			ability := "cannot"
			if can {
				ability = "can"
			}
			return failf("%+q is %s, but the character table %s segment it", row.Word, row.Status, ability)
		}
	}
	return verdict{}
}

func reads(resave func(list string) string) func(*subject) verdict {
	return func(s *subject) verdict { return s.try(setup{words: resave(adapter.List(s.words))}).sameAs(s.plain) }
}

// resumes marks the rows that are to be kept, to tell them from rows written anew.
func resumes(s *subject) verdict {
	const mark = 987654
	start := len(s.words) / 2
	var kept []byte
	for _, row := range s.plain.rows {
		if row.Millis = mark; row.Index < start {
			kept = row.Append(kept)
		}
	}
	t := s.try(setup{changed: textfile.Folder{adapter.OutputFile: string(kept)}, args: []string{"--start", fmt.Sprint(start)}})
	if slices.ContainsFunc(t.rows, func(row contract.Row) bool { return row.Index < start && row.Millis != mark }) {
		return failf("with --start %d, the rows below it were written anew", start)
	}
	return t.sameAs(s.plain)
}

func repeats(s *subject) verdict {
	return s.try(setup{changed: textfile.Folder{adapter.OutputFile: "0\tstale\t0\tok\t-\n"}}).sameAs(s.plain)
}

func refuses(spoil func(grammar string) string) func(*subject) verdict {
	return func(s *subject) verdict {
		t := s.try(setup{changed: textfile.Folder{contract.GrammarFile: spoil(s.files[contract.GrammarFile])}})
		if t.Code != 0 {
			return verdict{}
		} else if t.Failed() {
			return t.failure()
		}
		return failf("the adapter exited 0 and wrote %d rows", len(t.lines))
	}
}

// settings needs a word that the adapter gets right by default and that a variant changes. Without
// {morpher} in the template the adapter does not claim to take settings, so it is only warned.
func settings(s *subject) verdict {
	result := verdict{Skip, "no variant changes a word that the adapter gets right"}
	matches := func(want contract.Row, rows []contract.Row) bool {
		at := slices.IndexFunc(rows, func(row contract.Row) bool { return row.Word == want.Word })
		return at >= 0 && contract.Compare([]contract.Row{want}, rows[at:at+1]) == nil
	}
	for _, variant := range s.c.Runs[1:] {
		at := slices.IndexFunc(s.c.Runs[0].Expected, func(row contract.Row) bool { return matches(row, s.plain.rows) && !matches(row, variant.Expected) })
		if at < 0 {
			continue
		}
		telling := s.c.Runs[0].Expected[at]
		t := s.try(setup{changed: textfile.Folder{contract.SettingsFile: variant.Morpher}})
		switch result = (verdict{}); {
		case t.Code != 0:
		case t.Failed():
			return t.failure()
		case matches(telling, t.rows) && s.adapter.TakesSettings():
			return failf("with %s, %q has the same analyses as without", strings.TrimSpace(variant.Morpher), telling.Word)
		case matches(telling, t.rows):
			return verdict{Warn, "the template has no {morpher}, and a morpher.json beside the grammar is ignored"}
		}
	}
	return result
}
