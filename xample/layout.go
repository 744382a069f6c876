package xample

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"morphshim/xample/projector"
)

// sources are the texts of a grammar, whichever layout they came in.
type sources struct {
	control, orthography, textControl, wordGrammar, alphabet string
	dictionaries                                             []dictionary
}

type dictionary struct {
	name, text string
	codes      *codeTable
}

// codeTable gives XAmple's own code for each marker of a dictionary.
type codeTable struct {
	kind         string // unified, prefix, infix, suffix or root
	recordMarker string
	codes        map[string]string
	assumed      bool // the folder has no table, so an unknown marker may matter
}

var codeChange = regexp.MustCompile(`^(\S)(\\[^\s"']+)\S[\s>]+\S(\S)\S`)

func readCodeTables(name, text string) (map[string]*codeTable, error) {
	tables := map[string]*codeTable{}
	var table *codeTable
	for _, f := range readFields(text) {
		switch f.marker {
		case `\unified`, `\prefix`, `\infix`, `\suffix`, `\root`:
			table = &codeTable{kind: f.marker[1:], recordMarker: f.firstWord(), codes: map[string]string{}}
			tables[table.kind] = table
		case `\ch`:
			change := codeChange.FindStringSubmatch(f.value())
			if change == nil || table == nil || !strings.Contains(dictionaryCodes, change[3]) {
				return nil, fmt.Errorf(`%s: cannot read \ch %s; write \ch "\marker" "X", with X one of %s, below \unified or \root`, name, f.value(), dictionaryCodes)
			}
			table.recordMarker = cmp.Or(table.recordMarker, change[2])
			table.codes[change[2]] = change[3]
		}
	}
	if tables["unified"] == nil && tables["root"] == nil {
		return nil, fmt.Errorf(`%s has neither a \unified nor a \root table`, name)
	}
	return tables, nil
}

func readSources(f *folder) (s sources, err error) {
	load := func(target *string, name string, endings ...string) {
		if err == nil {
			name, err = f.find(name, endings...)
		}
		if err == nil {
			*target, err = f.file(name)
		}
		if err == nil && name != "" && strings.TrimSpace(*target) == "" {
			err = fmt.Errorf("%s in %s is empty", name, f.path)
		}
	}
	var commands string
	load(&s.wordGrammar, "gram.txt", "gram.txt", ".grm")
	load(&s.alphabet, projector.AlphabetFile)
	if load(&commands, "xample.cmd", ".cmd"); err == nil && commands != "" {
		return s, s.readByCommands(f, commands)
	}

	var lexicon, codes string // the layout that FieldWorks exports
	load(&s.control, "adctl.txt", "adctl.txt")
	load(&lexicon, "lex.txt", "lex.txt")
	load(&codes, "cd.tab", "cd.tab")
	if load(&s.textControl, "intx.ctl", "intx.ctl"); err != nil {
		return s, err
	}
	if s.control == "" || lexicon == "" {
		return s, fmt.Errorf("%s has neither a command file (xample.cmd) nor the *adctl.txt and *lex.txt that FieldWorks exports", f.path)
	}
	tables, err := readCodeTables("cd.tab", cmp.Or(codes, projector.CodeTable+`\ch "\entryType" "T"`))
	if err != nil || tables["unified"] == nil {
		return s, cmp.Or(err, errors.New(`cd.tab has no \unified table, which *lex.txt needs`))
	}
	tables["unified"].assumed = codes == ""
	s.dictionaries = []dictionary{{"lex.txt", lexicon, tables["unified"]}}
	return s, nil
}

// readByCommands takes a command file's answers in the order in which XAmple asks for them.
func (s *sources) readByCommands(f *folder, commands string) (err error) {
	answers := strings.Split(strings.TrimSpace(commands), "\n")
	next := func(required string) (name, text string) {
		if len(answers) > 0 {
			name, answers = field{text: answers[0]}.value(), answers[1:]
		}
		if err == nil && name == "" && required != "" {
			err = fmt.Errorf("the command file in %s names no %s; it needs one answer a line, as XAmple asks", f.path, required)
		}
		if err == nil {
			if text, err = f.file(name); err != nil {
				err = fmt.Errorf("the command file names a file that cannot be read: %w", err)
			}
		}
		return name, text
	}
	_, s.control = next("analysis control file")
	codesName, codes := next("code table")
	if _, s.orthography = next(""); err != nil {
		return err
	}
	tables, err := readCodeTables(codesName, codes)
	if err != nil {
		return err
	}
	last := tables["unified"]
	if last == nil {
		last = tables["root"]
		control := readFields(s.control)
		for _, kind := range []string{"prefix", "infix", "suffix"} {
			if limit, stated := lastValue(control, `\max`+kind[:1]); limit == "0" || !stated && kind != "suffix" {
				continue
			}
			if tables[kind] == nil {
				return fmt.Errorf(`%s has no \%s table, and \max%s is not 0`, codesName, kind, kind[:1])
			}
			name, text := next(kind + " dictionary")
			s.dictionaries = append(s.dictionaries, dictionary{name, text, tables[kind]})
		}
	}
	for name, text := next("dictionary"); name != ""; name, text = next("") {
		s.dictionaries = append(s.dictionaries, dictionary{name, text, last})
	}
	_, s.textControl = next("")
	return err
}
