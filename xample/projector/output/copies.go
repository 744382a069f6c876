package output

import (
	"fmt"
	"slices"

	"morphshim/xample/projector/entries"
	"morphshim/xample/projector/steps"
)

// A stem can be of any length, so no register can say what its copy must be. The word grammar keeps a list
// instead, for each copy that a change can make. Each entry has the ends of its own short stretch of every
// list, as <c first> and <c last>, and a rule joins the stretches of its daughters. After a marker, each
// entry that spells a copy takes the next item off the list.

// copyRules are the rules of the word grammar for a grammar with copies.
const copyRules = `
Rule X = PrefixCopy Copying
    <Copying c left id> = <PrefixCopy id>  <X c left> = <Copying c left rest>  <X c right> = <Copying c right>
    <X cat> = <PrefixCopy do next>  <X do> = <PrefixCopy do then>  <X s> = <Copying s>%s
Rule X = Copying SuffixCopy
    <Copying c right id> = <SuffixCopy id>  <X c right> = <Copying c right rest>  <X c left> = <Copying c left>
    <X cat> = <SuffixCopy do next>  <X do> = <SuffixCopy do then>  <X s> = <Copying s>%s
Rule Stem = Copying
    <Copying c left id> = end  <Copying c right id> = end  <Stem s> = <Copying s>%s
`

// joined is the equations that give a mother the lists of its daughters, in a grammar that has lists.
func (g *wordGrammar) joined(mother string, daughters ...string) string {
	if !g.hasCopies {
		return ""
	}
	text, open := "\n  ", "<"+mother+" c first>"
	for _, daughter := range daughters {
		text, open = text+fmt.Sprintf("  %s = <%s c first>", open, daughter), "<"+daughter+" c last>"
	}
	return text + fmt.Sprintf("  <%s c last> = %s", mother, open)
}

// list gives the paths to the ends of an entry's stretch of a list. A copy on the left is spelled from right to left.
func list(c *steps.Change, side steps.Side) (head, tail string) {
	head, tail = fmt.Sprint("c first ", side, c.Number), fmt.Sprint("c last ", side, c.Number)
	if side == steps.Left {
		return tail, head
	}
	return head, tail
}

// goal is the category to which a step leads a stem. After a marker, a rule there picks the change's lists.
func (g *wordGrammar) goal(s *steps.Step) string {
	c := s.Applies
	switch {
	case s.Spells != nil:
		return "Copying"
	case c == nil || !c.HasCopy():
		return "Stem"
	}
	name, isNew := g.symbols.claim(c, "after "+c.ID)
	if isNew {
		fmt.Fprintf(&g.tables, "\nRule X = %s\n    <X cat> = Copying  <X s> = <%[1]s s>%s\n", name, g.joined("X", name))
		for _, side := range steps.Sides {
			if head, _ := list(c, side); c.Copies(side) {
				fmt.Fprintf(&g.tables, "    <X c %s> = <%s %s>\n", side, name, head)
			} else {
				fmt.Fprintf(&g.tables, "    <X c %s id> = end\n", side)
			}
		}
	}
	return name
}

// copyTemplates give an entry its stretch of each list, and the item that it spells. XAmple is slow both with
// many templates and with many on one entry. So one template has the structure, and the others give each of
// the entry's few forms its number, digit by digit.
func (g *wordGrammar) copyTemplates(e entries.Entry) (templates []string) {
	const base = 64
	var forms []int
	structure := ""
	item := func(path string, c *steps.Copy) {
		if !slices.Contains(forms, c.Number) {
			forms = append(forms, c.Number)
			for rest, place := c.Number, g.CopiedForms; place > 0; rest, place = rest/base, place/base {
				templates = append(templates, g.define("digit", fmt.Sprintf("<form%d d%d> = n%d", len(forms), place, rest%base)))
			}
		}
		structure += fmt.Sprintf("\n    <%s form> = <form%d>  <%[1]s of> = %[3]s", path, slices.Index(forms, c.Number)+1, g.attributes.of(c.Of, c.Of.ID))
	}
	s := e.Step
	if s.Spells != nil {
		item("id", s.Spells)
	}
	for _, c := range g.Changes {
		for _, side := range steps.Sides {
			head, tail := list(c, side)
			at := slices.IndexFunc(s.CopySources, func(source steps.CopySource) bool {
				return source.Change == c && source.To == side && source.Entry == e.Side
			})
			if at >= 0 && s.CopySources[at].Copy != nil {
				item(head+" id", s.CopySources[at].Copy)
				head += " rest"
			}
			if at >= 0 && s.Applies == c {
				structure, head = structure+"\n    <"+head+" id> = end", head+" rest"
			}
			if c.Copies(side) {
				structure += "\n    <" + head + "> = <" + tail + ">"
			}
		}
	}
	if structure != "" {
		templates = append(templates, g.define("lists", structure))
	}
	return templates
}
