package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
)

// Rows can only be compared if both sides name each morpheme, and name it alike.

// NamingOf is the --ids that the sides' templates have. The grammar is then named so for both.
func NamingOf(sides ...*Side) (ids hcxml.IDs, err error) {
	stated := ""
	for _, side := range sides {
		value := side.Adapter.Flag("--ids")
		if value != "" && stated != "" && value != stated {
			return ids, fmt.Errorf("the templates have --ids %s and --ids %s, so their rows cannot be compared; give both the same, or neither any", stated, value)
		}
		stated = cmp.Or(value, stated)
	}
	ids.Set(stated) // if it is no value of ours, the flag is some other program's
	return ids, nil
}

// checkIDs refuses sides whose rows cannot be compared by their ids.
func (r *Result) checkIDs() error {
	const fix = "add --ids id to its template, or give each morpheme a MorphemeId"
	reference := r.emptyIDs(r.Pair.Reference)
	unnamed := ""
	if reference.Partly > 0 && r.lacksOurNames(r.Pair.Reference) {
		unnamed = "reference"
	} else if r.emptyIDs(r.Pair.Adapter).Partly > 0 && r.lacksOurNames(r.Pair.Adapter) {
		unnamed = "adapter"
	}
	switch {
	case unnamed != "":
		return fmt.Errorf("%s was not compared: in the %s's rows an id is empty, so it does not read the copy of the grammar "+
			"in which compare has named the morphemes; %s", r.ID, unnamed, fix)
	case reference.AreAll():
		return fmt.Errorf("%s was not compared: in the reference's rows every id is empty, so one morpheme would pass for another; %s", r.ID, fix)
	case reference.Partly > 0:
		r.Notes = append(r.Notes, fmt.Sprintf("analyses in which an id is empty, so that one morpheme could pass for another: %d", reference.Partly))
	}
	return nil
}

func (r *Result) emptyIDs(side *Party) (empty contract.EmptyIDs) {
	for _, word := range r.Pair.Words {
		empty.Add(side.Of[word].First().Row)
	}
	return empty
}

// lacksOurNames reports a side whose rows have none of the names that compare has given. An empty id alone
// proves nothing: beside rules that only truncate, hc sometimes lists no morph at all.
func (r *Result) lacksOurNames(side *Party) bool {
	isOurs := map[string]bool{}
	for _, name := range r.Named {
		isOurs[name] = true
	}
	for word, outcomes := range side.Of {
		if slices.ContainsFunc(IDsIn(word, outcomes.First().Entries()), func(id string) bool { return isOurs[id] }) {
			return false
		}
	}
	return len(r.Named) > 0
}

// ReadsXML renames the morphemes in grammar.xml, and sees whether the side's answers follow. It is true if no word parses.
func (p *Party) ReadsXML(ctx context.Context, words []string) (reads bool, err error) {
	const prefix = "renamed-"
	renamed := *p.Subject
	if renamed.Document, err = renamed.Document.WithPrefixedIDs(prefix); err != nil {
		return false, err
	}
	parsed := where(words, func(word string) bool { return p.Of[word].First().Parses() })
	if len(parsed) == 0 {
		return true, nil
	}
	// With --ids, the rows would not show the MorphemeIds.
	side := &Side{Name: p.Side.Name, Adapter: p.Side.Adapter.WithoutFlag("--ids"), Limit: p.Limit, Call: p.Side.Call}
	word, probe := slices.MinFunc(parsed, ByLength), side.On(&renamed)
	err = probe.Ask(ctx, []string{word}, false)
	return strings.Contains(probe.Of[word].First().Signature, prefix), err
}
