package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/adapter"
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
	reference := r.emptyIDs(r.pair.reference)
	unnamed := ""
	if reference.Partly > 0 && r.lacksOurNames(r.pair.reference) {
		unnamed = "reference"
	} else if r.emptyIDs(r.pair.tested).Partly > 0 && r.lacksOurNames(r.pair.tested) {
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

func (r *Result) emptyIDs(side *adapter.History) (empty contract.EmptyIDs) {
	for _, word := range r.pair.asked {
		empty.Add(side.Of[word].First().Row)
	}
	return empty
}

// lacksOurNames reports a side whose rows have none of the names that compare has given. An empty id alone
// proves nothing: beside rules that only truncate, hc sometimes lists no morph at all.
func (r *Result) lacksOurNames(side *adapter.History) bool {
	isOurs := map[string]bool{}
	for _, name := range r.Named {
		isOurs[name] = true
	}
	for word, outcomes := range side.Of {
		for _, entry := range outcomes.First().Entries() {
			if slices.ContainsFunc(strings.Split(contract.IDsOf(word, entry), "+"), func(id string) bool { return isOurs[id] }) {
				return false
			}
		}
	}
	return len(r.Named) > 0
}

// readsXML renames the morphemes in grammar.xml, and sees whether the side's answers follow. It is true if no word parses.
func (s *Side) readsXML(ctx context.Context, r *Result, known *adapter.History) (reads bool, err error) {
	const prefix = "renamed-"
	renamed := *r.Subject
	if renamed.Document, err = r.Document.WithPrefixedIDs(prefix); err != nil {
		return false, err
	}
	parsed := slices.DeleteFunc(slices.Clone(r.pair.asked), func(word string) bool { return !known.Of[word].First().Parses() })
	if len(parsed) == 0 {
		return true, nil
	}
	word, history := slices.MinFunc(parsed, byLength), adapter.NewHistory()
	err = s.ask(ctx, history, &renamed, []string{word}, false)
	return strings.Contains(history.Of[word].First().Signature, prefix), err
}
