package edit

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/tool/compare"
)

// Two versions also give the same answers if the engine never sees the edit, or no word uses it.

// CheckSeen refuses two XML files if the engine takes a grammar of its own for each, and those are the same.
func CheckSeen(ctx context.Context, r *compare.Result) error {
	if r.Document == nil || r.Dir != r.Edited.Dir && r.Original.Source == r.Edited.Original.Source {
		return nil
	}
	if reads, err := r.Pair.Reference.ReadsXML(ctx, r.Pair.Words); err != nil || reads {
		return err
	}
	if r.Dir != r.Edited.Dir && (hasOwnFile(r.Dir, r.Edited.Dir) || hasOwnFile(r.Edited.Dir, r.Dir)) {
		return nil
	}
	return fmt.Errorf("%s was not compared: the engine's answers come from a grammar of its own, which is the same for both; "+
		"give the two versions of that as OLD and NEW", r.ID)
}

// hasOwnFile reports a file that could be an engine's grammar, and that the other folder does not have alike.
func hasOwnFile(dir, other string) (found bool) {
	fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		isOfCase := name == contract.WordsFile || name == contract.SettingsFile || strings.EqualFold(filepath.Ext(name), ".xml")
		if err != nil || !entry.Type().IsRegular() || isOfCase {
			return nil
		}
		theirs, missing := os.ReadFile(filepath.Join(other, name))
		if found = missing != nil; !found {
			own, _ := os.ReadFile(filepath.Join(dir, name))
			found = !slices.Equal(own, theirs)
		}
		if found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// changedMorphemes lists the names that are in only one version, or stand for something else in each.
func changedMorphemes(described [2][]contract.Morpheme, names [2][]string) []string {
	surplus := map[[2]string]int{}
	for version, step := range []int{1, -1} {
		for i, m := range described[version] {
			surplus[[2]string{names[version][i], m.Content}] += step
		}
	}
	isChanged := map[string]bool{}
	for key, count := range surplus {
		if count != 0 {
			isChanged[key[0]] = true
		}
	}
	return slices.Sorted(maps.Keys(isChanged))
}

// idsOf names the morphemes as --ids has. Of a folder, that can only be by gloss.
func idsOf(version *compare.Subject, described []contract.Morpheme) (ids []string) {
	if version.Document != nil {
		for _, m := range version.Document.Morphemes() {
			ids = append(ids, m.MorphemeID)
		}
		return ids
	}
	for _, m := range described {
		ids = append(ids, cmp.Or(m.Gloss, m.ID))
	}
	return ids
}

// Unreached names the morphemes that have changed, and that are in no analysis on either side. It has no line if there are none.
func (e *Edit) Unreached(results []*compare.Result) (lines []string) {
	if len(e.changed) == 0 {
		return nil
	}
	isReached := map[string]bool{}
	for _, r := range results {
		for _, word := range r.Pair.Words {
			entries := slices.Concat(r.Pair.Reference.Of[word].First().Entries(), r.Pair.Adapter.Of[word].First().Entries())
			for _, id := range compare.IDsIn(word, entries) {
				isReached[id] = true
			}
		}
	}
	unreached := slices.DeleteFunc(slices.Clone(e.changed), func(name string) bool { return isReached[name] })
	if len(unreached) == 0 {
		return nil
	}
	const mostNamed = 50
	return []string{"morphemes that changed, and that no word reached: " + compare.Some(unreached, mostNamed)}
}
