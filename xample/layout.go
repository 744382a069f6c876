package xample

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"morphshim/xample/projector/alphabet"
	"morphshim/xample/projector/output"
)

// sources are the files of a grammar, whichever layout they came in.
type sources struct {
	control, codes, orthography, textControl, wordGrammar file
	dictionaries                                          []dictionary
	alphabet                                              file // only a projection has one
	isExport                                              bool // FieldWorks has written it, so it is run as FieldWorks runs it
}

func (s *sources) files() []file {
	files := []file{s.control, s.codes, s.orthography, s.textControl, s.wordGrammar, s.alphabet}
	for _, d := range s.dictionaries {
		files = append(files, d.file)
	}
	return files
}

// FieldWorks exports a project as <name>adctl.txt, <name>lex.txt and <name>gram.txt.
const controlEnding = "adctl.txt"

// fieldWorksCodes stands in for the code table that FieldWorks keeps in its own folder.
const fieldWorksCodes = output.CodeTable + `\ch "\entryType" "T"
\ch "\noload" "!"
`

// sibling names another file of the export that a control file belongs to.
func sibling(control file, ending string) string {
	name := filepath.Base(strings.ReplaceAll(control.name, `\`, "/"))
	if !hasEnding(name, controlEnding) {
		return ending
	}
	return name[:len(name)-len(controlEnding)] + ending
}

func readSources(f *folder) (*sources, error) {
	s := &sources{}
	var commands file
	var err error
	if !hasEnding(f.chosen, controlEnding) {
		if commands, err = f.find([]string{f.chosen, "xample.cmd"}, f.commandFiles()); err != nil {
			return nil, fmt.Errorf("%w, or give the command file in place of the folder", err)
		}
	}
	if commands.name != "" {
		err = s.readByCommands(f, commands)
	} else {
		err = s.readExport(f)
	}
	if err != nil {
		return nil, err
	}
	if s.wordGrammar, err = f.findWordGrammar(s.control, commands); err != nil {
		return nil, err
	}
	s.alphabet, err = f.find([]string{alphabet.FileName}, nil)
	return s, err
}

// commandFiles leaves out Windows' own .cmd scripts, which lie in FieldWorks' temporary folder too. A command file
// starts with the name of a control file, and then that of a code table.
func (f *folder) commandFiles() []string {
	all := f.endingIn(".cmd")
	commands := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		text, _ := readFile(filepath.Join(f.path, name))
		answers := strings.Split(strings.TrimSpace(text), "\n")
		namesFile := func(answer string) bool {
			info, err := os.Stat(locate(f.path, field{text: answer}.value()))
			return err == nil && !info.IsDir()
		}
		return len(answers) < 2 || !namesFile(answers[0]) && !namesFile(answers[1])
	})
	if len(commands) == 0 && len(f.endingIn(controlEnding)) == 0 {
		return all // so that the user learns what is wrong with it
	}
	return commands
}

// unclaimed lists the files with one of the endings, but for those that belong to a *adctl.txt beside them.
func (f *folder) unclaimed(endings ...string) []string {
	return slices.DeleteFunc(f.endingIn(endings...), func(name string) bool {
		return slices.ContainsFunc(f.endingIn(controlEnding), func(control string) bool {
			return strings.EqualFold(name, sibling(file{name: control}, endings[0]))
		})
	})
}

// findWordGrammar never guesses. XAmple takes that file from its command line, so no other names it, and a sentence
// grammar that lies beside it would make every word fail.
func (f *folder) findWordGrammar(control, commands file) (file, error) {
	switch f.wordGrammar {
	case "":
	case "none":
		return file{}, nil
	default:
		path := f.wordGrammar
		if _, err := os.Stat(path); err == nil {
			path, _ = filepath.Abs(path)
		}
		text, err := f.read(path)
		if err != nil {
			return file{}, fmt.Errorf("cannot read --word-grammar: %w; check the path", err)
		}
		return file{f.wordGrammar, text}, nil
	}
	besideCommands := strings.TrimSuffix(commands.name, filepath.Ext(commands.name)) + ".grm"
	found, err := f.find([]string{sibling(control, "gram.txt"), besideCommands, "gram.txt"}, nil)
	if others := f.unclaimed("gram.txt", ".grm"); found.name == "" && len(others) > 0 {
		return file{}, fmt.Errorf("%s has %s, but nothing says whether XAmple is to take a word grammar from that; give --word-grammar %s, or --word-grammar none",
			f.path, strings.Join(others, " and "), others[0])
	}
	return found, err
}

// readExport reads the layout that FieldWorks exports, which has no command file.
func (s *sources) readExport(f *folder) error {
	var lexicon file
	var errs [4]error
	s.control, errs[0] = f.find([]string{f.chosen, controlEnding}, f.endingIn(controlEnding))
	if errs[0] != nil {
		return fmt.Errorf("%w, or give that of one project in place of the folder", errs[0])
	}
	s.isExport = len(s.control.name) > len(controlEnding)
	lexicon, errs[1] = f.find([]string{sibling(s.control, "lex.txt"), "lex.txt"}, f.unclaimed("lex.txt"))
	s.codes, errs[2] = f.find([]string{"cd.tab"}, f.endingIn("cd.tab"))
	s.textControl, errs[3] = f.find([]string{"intx.ctl"}, f.endingIn("intx.ctl"))
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	if s.control.name == "" || lexicon.name == "" {
		return fmt.Errorf("%s has neither a command file (xample.cmd) nor the *adctl.txt and *lex.txt that FieldWorks exports", f.path)
	}
	assumed := s.codes.name == ""
	if assumed {
		s.codes = file{"cd.tab", fieldWorksCodes}
	}
	table := readCodeTables(s.codes.text)[unified]
	if table == nil {
		return fmt.Errorf(`%s has no \unified table, which %s needs`, s.codes.name, lexicon.name)
	}
	s.dictionaries = []dictionary{{lexicon, table}}
	if assumed {
		return s.dictionaries[0].checkMarkers()
	}
	return nil
}

// readByCommands takes a command file's answers in the order in which XAmple asks for them.
func (s *sources) readByCommands(f *folder, commands file) error {
	answers := strings.Split(strings.TrimSpace(commands.text), "\n")
	var failure error
	next := func() file {
		if len(answers) == 0 || failure != nil {
			return file{}
		}
		named := file{name: field{text: answers[0]}.value()}
		answers = answers[1:]
		if named.name != "" {
			named.text, failure = f.read(named.name)
		}
		return named
	}
	s.control, s.codes, s.orthography = next(), next(), next()
	var dictionaries []file
	for named := next(); named.name != ""; named = next() {
		dictionaries = append(dictionaries, named)
	}
	s.textControl = next()
	if failure != nil {
		return fmt.Errorf("%s names a file that cannot be read: %w", commands.name, failure)
	}

	tables := readCodeTables(s.codes.text)
	kinds := dictionaryKinds(tables, s.control, dictionaries)
	if s.control.name == "" || s.codes.name == "" || len(dictionaries) < len(kinds) {
		return fmt.Errorf("%s in %s needs one answer a line, as XAmple asks: the analysis control file, the code table, "+
			"the orthography table or a blank line, the dictionaries (%s), a blank line, and the text control file if there is one",
			commands.name, f.path, strings.Join(kindNames(kinds), ", "))
	}
	for i, named := range dictionaries {
		kind := kinds[min(i, len(kinds)-1)]
		if tables[kind] == nil {
			return fmt.Errorf(`%s has no \%s table, which %s needs`, s.codes.name, kind, named.name)
		}
		s.dictionaries = append(s.dictionaries, dictionary{named, tables[kind]})
	}
	return nil
}

// dictionaryKinds lists what XAmple asks for, in order. It asks for the last kind again and again.
func dictionaryKinds(tables map[kind]*codeTable, control file, dictionaries []file) []kind {
	// With both sorts of table, the user chooses on XAmple's command line. Only unified entries state their type.
	statesTypes := func(f file) bool { return dictionary{f, tables[unified]}.statesTypes() }
	if tables[unified] != nil && (tables[root] == nil || slices.ContainsFunc(dictionaries, statesTypes)) {
		return []kind{unified}
	}
	var kinds []kind
	fields := readFields(control.text)
	for _, affix := range []kind{prefix, infix, suffix} {
		limit, stated := lastNumber(fields, `\max`+string(affix[:1]))
		if limit > 0 || !stated && affix == suffix { // by default XAmple allows suffixes only
			kinds = append(kinds, affix)
		}
	}
	return append(kinds, root)
}

func kindNames(kinds []kind) []string {
	var names []string
	for _, k := range kinds {
		names = append(names, string(k))
	}
	return names
}
