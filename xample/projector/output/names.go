package output

import (
	"fmt"
	"strings"
	"unicode"
)

// names hands out identifiers that XAmple reads as one token, as close to the wanted text as they can be.
type names struct {
	given map[any]string
	taken map[string]int
}

// reserved are the words of XAmple's grammar file, in any case.
var reserved = strings.Fields("rule let be parameter define constraint as is x cat lex gloss")

func newNames(taken ...string) *names {
	n := &names{map[any]string{}, map[string]int{}}
	for _, name := range append(taken, reserved...) {
		n.taken[strings.ToLower(name)] = 1
	}
	return n
}

// of returns the same name for the same key.
func (n *names) of(key any, wanted string) string {
	name, _ := n.claim(key, wanted)
	return name
}

// claim also reports whether the key is new.
func (n *names) claim(key any, wanted string) (name string, isNew bool) {
	if name, known := n.given[key]; known {
		return name, false
	}
	const longest = 40
	var base strings.Builder
	for i, word := range strings.FieldsFunc(wanted, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if i > 0 {
			word = strings.ToUpper(word[:1]) + word[1:]
		}
		base.WriteString(word)
	}
	stem := base.String()[:min(base.Len(), longest)]
	if stem == "" || unicode.IsDigit(rune(stem[0])) {
		stem = "n" + stem
	}
	name = stem
	for n.taken[strings.ToLower(name)] > 0 {
		n.taken[strings.ToLower(stem)]++
		name = fmt.Sprint(stem, "v", n.taken[strings.ToLower(stem)])
	}
	n.taken[strings.ToLower(name)], n.given[key] = 1, name
	return name, true
}
