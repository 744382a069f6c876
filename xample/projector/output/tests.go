package output

import (
	"fmt"
	"slices"
	"strings"

	"morphshim/xample/projector/entries"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/steps"
)

// XAmple cuts a word into entries in every way that passes its tests, and gives each way to the word grammar,
// which is slow. The tests read properties of the entries. Those for Once, NeedsCompany and OnlyAlone decide
// which analyses there are. The others only spare the word grammar hopeless candidates.

const fixedProperties = "Once ClosesOnce NeedsCompany OnlyAlone NonHead OneSided AfterOtherSide NeverFirst NeedsHost IsCopy BeforeCopy AfterCopy CopiesAll Plain Uneven"

const fixedTests = `
| An inner affix has a lower order class.
\pt PrefixOrder NOT (left type is prefix) OR (current orderclassmin < left orderclassmax)
\st SuffixOrder NOT (left type is suffix) OR (left orderclassmin < current orderclassmax)

| A rule that may apply only once.
\pt PrefixOnce NOT (current property is Once) OR NOT (FOR_SOME_LEFT ((LEFT morphname is current morphname) AND (LEFT property is Once)))
\st SuffixOnce NOT (current property is Once) OR NOT (FOR_SOME_LEFT ((LEFT morphname is current morphname) AND (LEFT property is Once)))
\st ClosingOnce NOT (current property is ClosesOnce) OR NOT (FOR_SOME_LEFT ((LEFT morphname is current morphname) AND (LEFT property is ClosesOnce)))

| Where a prefix and a suffix can apply in either order, each order has its own entries.
\st PrefixFirst NOT (current property is AfterOtherSide) OR (FOR_SOME_LEFT ((LEFT type is prefix) AND (LEFT property is OneSided)))
\ft SuffixFirst NOT ((current type is prefix) AND (current property is AfterOtherSide)) OR (FOR_SOME_RIGHT ((RIGHT type is suffix) AND (RIGHT property is OneSided)))

| Each half of a circumfix needs the other.
\st Opened (current property is OneSided) OR (FOR_SOME_LEFT LEFT morphname is current morphname)
\ft Closed (current property is OneSided) OR NOT (current type is prefix) OR (FOR_SOME_RIGHT RIGHT morphname is current morphname)

| A bound root needs another morph, and an allomorph that loses to a bound one must be alone.
\ft Company NOT (current property is NeedsCompany) OR NOT (` + isAlone + `)
\ft Alone NOT (current property is OnlyAlone) OR (` + isAlone + `)
`

const isAlone = `(FOR_ALL_LEFT LEFT morphname is current morphname) AND (FOR_ALL_RIGHT RIGHT morphname is current morphname)`

const changeTests = `
| A host needs its marker. The tests that look left pass over a word's first entry, so the second checks it.
\pt PrefixStart NOT (INITIAL property is NeverFirst)
\rt RootStart NOT (INITIAL property is NeverFirst)
\st SuffixStart NOT (INITIAL property is NeverFirst)

| A copy stands beside its marker. It has the letters of an entry that gives it, unless one of them is Uneven.
\pt PrefixBeside NOT (left property is IsCopy) OR (left morphname is current morphname)
\rt RootBeside NOT (left property is IsCopy)
\st SuffixBeside NOT (current property is IsCopy) OR (left morphname is current morphname)
\pt PrefixWithin ` + isWithinCopy + `
\st SuffixWithin ` + isWithinCopy + `
\ft AllCopied NOT (current property is CopiesAll) OR (FOR_ALL_LEFT ((LEFT type is prefix) OR NOT (LEFT property is Plain) OR
    (FOR_SOME_RIGHT ((RIGHT property is Uneven) OR ((RIGHT allomorph is LEFT allomorph) AND (RIGHT property is IsCopy))))))
`

const isWithinCopy = `(NOT (left property is BeforeCopy) OR (current property is IsCopy)) AND (NOT (current property is AfterCopy) OR (left property is IsCopy))`

// mostTested is how many changes have properties and tests, as XAmple takes only 255 properties.
const mostTested = 50

// edges says which ends of a form are boundaries, as a number below 4.
func edges(f grammar.Form) (number int) {
	for i, n := range []*grammar.Node{f[0], f[len(f)-1]} {
		if n.IsBoundary {
			number += i + 1
		}
	}
	return number
}

// tests returns all the properties, and the tests of the control file.
func tests(changes []*steps.Change) (properties []string, text string) {
	properties, text = strings.Fields(fixedProperties), fixedTests
	if len(changes) == 0 {
		return properties, text
	}
	text += changeTests
	declare := func(name string, number int) string {
		properties = append(properties, fmt.Sprint(name, number))
		return properties[len(properties)-1]
	}
	// add writes a test for each kind of entry (pt, rt, st) or for the whole word (ft).
	add := func(kinds, property, condition string) {
		for kind := range strings.FieldsSeq(kinds) {
			text += fmt.Sprintf("\\%s Test%d NOT (current property is %s) OR %s\n", kind, strings.Count(text, "\n"), property, condition)
		}
	}
	some := func(side, property string) string {
		return fmt.Sprintf("(FOR_SOME_%s %[1]s property is %s)", side, property)
	}
	anywhere := func(property string) string { return some("LEFT", property) + " OR " + some("RIGHT", property) }
	for number := range 4 {
		const source = "(FOR_SOME_%[1]s ((%[1]s property is Uneven) OR ((%[1]s allomorph is current allomorph) AND (%[1]s property is %[2]s))))"
		gives, spells := declare("Gives", number), declare("Spells", number)
		add("st", spells, fmt.Sprintf(source, "LEFT", gives))
		add("ft", spells, "(current type is suffix) OR "+fmt.Sprintf(source, "RIGHT", gives))
	}
	level, previous := "", ""
	for i, c := range changes[:min(len(changes), mostTested)] {
		host, marker := declare("Host", c.Number), declare("Marker", c.Number)
		add("pt rt st", declare("AfterHost", c.Number), some("LEFT", host))
		add("ft", marker, "NOT (current property is NeedsHost) OR "+anywhere(host))
		if c.MarkerIsPrefix() {
			add("pt rt st", host, some("LEFT", marker))
		} else {
			add("ft", host, anywhere(marker))
			add("st", marker, "NOT (current property is NeedsHost) OR "+some("LEFT", host))
		}
		if c.MarkerIsPrefix() && c.StartsWithHost() {
			add("pt rt", "Plain", "NOT (left property is "+marker+") OR (current property is "+host+")")
		}
		if i > 0 && changes[i-1].Level == c.Level {
			continue
		}
		previous, level = level, declare("Level", c.Level)
		add("pt st", level, "NOT "+some("LEFT", level))
		if previous != "" {
			add("ft", level, anywhere(previous))
		}
	}
	return properties, text
}

func (d *dictionary) propertiesOf(e entries.Entry) (properties []string) {
	add := func(has bool, name ...any) {
		if has && !slices.Contains(properties, fmt.Sprint(name...)) {
			properties = append(properties, fmt.Sprint(name...))
		}
	}
	s := e.Step
	add(e.AppliesOnce && !isClosing(e), "Once")
	add(e.AppliesOnce && isClosing(e), "ClosesOnce")
	add(slices.Contains(s.Promises, steps.Promise{Fact: steps.NotAlone, Holds: true}), "NeedsCompany")
	add(slices.Contains(s.Promises, steps.Promise{Fact: steps.NotAlone, Holds: false}), "OnlyAlone")
	add(s.NonHead != nil, "NonHead")
	add(s.Side() != steps.Neither && s.Spells == nil, "OneSided")
	add(s.Follows == steps.OtherSide, "AfterOtherSide")
	if c := s.Applies; c != nil && c.Number < mostTested && !isClosing(e) {
		add(true, "Marker", c.Number)
		add(true, "Level", c.Level)
		add(c.NeedsHost(), "NeedsHost")
	}
	add(s.Applies != nil && e.Side == steps.Right && s.Applies.CopiesAll(), "CopiesAll")
	add(s.IsBeforeCopy() && (e.Side == steps.Right || s.Spells != nil), "BeforeCopy")

	form := steps.FormOf(e.Pieces)
	hasItsLetters := func(f grammar.Form) bool { return len(e.Spellings) == 1 && slices.Equal(f.Segments(), form.Segments()) }
	isSteady, isCopiedWhole := hasItsLetters(form), true
	for _, t := range s.Originals {
		c, labels := t.Change, t.Labels[e.Side]
		add(c.Number < mostTested, "Host", c.Number)
		add(c.Number < mostTested && labels != nil && c.FollowsHost(labels[0]), "AfterHost", c.Number)
		add(c.MarkerIsPrefix(), "NeverFirst")
		isSteady, isCopiedWhole = isSteady && hasItsLetters(t.Forms[e.Side]), isCopiedWhole && !c.Copies(steps.Right)
	}
	add(d.grammar.hasCopies && form != nil && isSteady && isCopiedWhole, "Plain")
	for _, source := range s.CopySources {
		if source.Entry == e.Side && source.Copy != nil {
			add(s.Spells == nil || s.Originals != nil, "Gives", edges(source.Copy.Form)) // a plain copy only passes on what another gave
			add(!hasItsLetters(source.Copy.Form) || source.Change == s.Applies, "Uneven")
		}
	}
	if s.Spells != nil {
		add(true, "IsCopy")
		add(s.Spells.NeverFirst, "AfterCopy")
		add(s.Spells.NeverFirst, "NeverFirst")
		add(isSteady, "Spells", edges(s.Spells.Form))
		add(!isSteady, "Uneven")
	}
	return properties
}

// RootTests are further tests for a projected control file. They change no analysis, but keep XAmple from
// trying compounds that the word grammar would reject for their number of roots.
func RootTests(maxRoots int) string {
	test := "NOT (current property is NonHead)"
	if maxRoots == 2 {
		test += " OR NOT (FOR_SOME_LEFT LEFT property is NonHead)"
	} else if maxRoots > 2 {
		return ""
	}
	return fmt.Sprintf("\n\\pt PrefixRoots %s\n\\st SuffixRoots %[1]s\n", test)
}
