package xample

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"morphshim/xample/projector"
)

// dictionaryCodes are XAmple's own names for the fields of an entry.
const dictionaryCodes = "AcCEFGLMOPTUZ!"

// entry is a dictionary record. XAmple reports it by its number, which our copy has as its underlying
// form: that survives any morphname, and keeps two equal entries from being merged.
type entry struct {
	fields    []field // for XAmple, marked by their codes
	kind      byte    // p, i, r or s
	interfix  bool
	morphname string // whole, as written
	nulls     int

	id     string
	form   *string // underlying, with its boundaries
	shape  *string
	morphs []morph // nil unless the entry lists them
	early  bool
}

// morph is an allomorph, which an analysis lists once however often it occurs.
type morph struct {
	key, id string
}

// commentMarkers may stand in a dictionary whose code table we had to assume.
var commentMarkers = []string{`\g`, `\ge`, `\gl`, `\gloss`, `\co`, `\com`, `\id`}

func (d dictionary) entries(listsMorphs bool) (entries []*entry, err error) {
	var e *entry
	for _, f := range readFields(d.text) {
		if f.marker == d.codes.recordMarker {
			e = &entry{kind: d.codes.kind[0]}
			entries = append(entries, e)
		}
		code, mapped := d.codes.codes[f.marker]
		switch {
		case e == nil:
		case mapped:
			err = e.addField(code, f)
		case listsMorphs:
			err = e.addOwnField(f)
		case d.codes.assumed && !slices.Contains(commentMarkers, f.marker):
			err = fmt.Errorf("unknown marker %s; put the cd.tab that goes with this dictionary in its folder", f.marker)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, entry %q: %w", d.name, e.morphname, err)
		}
	}
	if len(entries) == 0 && !listsMorphs {
		return nil, fmt.Errorf("%s has no entry that starts with %s at the start of a line", d.name, d.codes.recordMarker)
	}
	return entries, nil
}

func (e *entry) addField(code string, f field) error {
	switch code {
	case "M":
		if e.morphname == "" {
			// A bar starts a comment only after a space, so that an id may have one.
			line, _, _ := strings.Cut(f.text, "\n")
			line, _, _ = strings.Cut(strings.ReplaceAll(line, "\t|", " |"), " |")
			e.morphname = strings.TrimSpace(line)
			return nil
		}
	case "U":
		e.form = new(f.value())
		if unquoted, err := strconv.Unquote(*e.form); err == nil && strings.HasPrefix(*e.form, `"`) {
			e.form = &unquoted
		}
		return nil
	case "T":
		for i, word := range strings.Fields(strings.ToLower(f.value())) {
			if word[0] == 'n' {
				e.interfix = true
			} else if i == 0 && e.kind == 'u' {
				if e.kind = word[0]; !strings.Contains("pirs", word[:1]) {
					return fmt.Errorf("unknown type %q; write prefix, infix, root or suffix", word)
				}
			}
		}
		return nil
	case "A", "E":
		if f.firstWord() == "0" {
			e.nulls++
		}
	}
	e.fields = append(e.fields, field{`\` + code, f.text})
	return nil
}

// addOwnField reads what the projector writes for the shim.
func (e *entry) addOwnField(f field) error {
	key, quoted, _ := strings.Cut(f.value(), " ")
	switch f.marker {
	case projector.EarlyField:
		e.early = true
	case projector.ShapeField:
		shape, err := strconv.Unquote(f.value())
		if err != nil {
			return fmt.Errorf("%s needs a shape in double quotes", f.marker)
		}
		e.shape = &shape
	case projector.MorphField:
		if e.morphs = append([]morph{}, e.morphs...); key == projector.NoMorph {
			return nil
		}
		id, err := strconv.Unquote(strings.TrimSpace(quoted))
		if err != nil {
			return fmt.Errorf("%s needs an allomorph's name, then its MorphemeId in double quotes", f.marker)
		}
		e.morphs = append(e.morphs, morph{key, id})
	}
	return nil
}

// maxMorphname is where XAmple cuts a name, in bytes.
const maxMorphname = 63

// shortNames gives each morphname that XAmple would cut a short one, for the dictionary and the tests alike.
func shortNames(entries []*entry) *strings.Replacer {
	var long []string
	for _, e := range entries {
		if name := (field{text: e.morphname}).firstWord(); len(name) > maxMorphname {
			long = append(long, name)
		}
	}
	if long == nil {
		return nil
	}
	slices.SortFunc(long, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for i, name := range long {
		pairs = append(pairs, name, fmt.Sprint("long-morphname-", i))
	}
	return strings.NewReplacer(pairs...)
}

// writeDictionary returns one unified dictionary, and its code table.
func writeDictionary(entries []*entry) (lexicon, codes string) {
	var text strings.Builder
	for number, e := range entries {
		if e.kind == 'u' {
			e.kind = 'r'
		}
		kind := string(e.kind)
		if e.interfix {
			kind += " n"
		}
		name := (field{text: e.morphname}).firstWord()
		if name == "" && e.kind != 'r' { // a root takes its allomorph for a name
			name = fmt.Sprint("unnamed-", number)
		}
		text.WriteString(`\U ` + strconv.Itoa(number) + "\n\\T " + kind + "\n")
		if name != "" {
			text.WriteString(`\M ` + name + "\n")
		}
		writeFields(&text, e.fields)
	}
	codes = "\\unified \\U\n"
	for _, code := range dictionaryCodes {
		codes += fmt.Sprintf("\\ch \"\\%c\" \"%[1]c\"\n", code)
	}
	return text.String(), codes
}
