package fuzz

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/randomgrammar"
	"morphshim/internal/tool/record"
	"morphshim/internal/tool/shrink"
	"morphshim/internal/tool/suite"
	"morphshim/internal/tool/verdict"
)

// Group is a confirmed difference, and stands for those that are like it.
type Group struct {
	*compare.Result
	Seed  uint64
	Alike int // further grammars that differ in the same way, with at least the same constructs

	symptom    compare.Symptom
	constructs []randomgrammar.Construct // of the shrunk case or, without one, around the morphemes that differ
	sample     *randomgrammar.Sample
	suspected  int // how many differences have looked like it
}

// describe goes by the simplest difference. It is false if there is none.
func (g *Group) describe() bool {
	differences := slices.DeleteFunc(slices.Collect(g.Findings()), func(f compare.Finding) bool { return f.Ruling.SoFar != verdict.Different })
	if len(differences) == 0 {
		return false
	}
	simplest := slices.MinFunc(differences, compare.BySimplicity)
	g.symptom, g.constructs = simplest.Symptom(), constructsAround(g.sample, simplest.Involved())
	return true
}

func (g *Group) hasConstructsOf(other *Group) bool {
	lacks := func(c randomgrammar.Construct) bool { return !slices.Contains(g.constructs, c) }
	return !slices.ContainsFunc(other.constructs, lacks)
}

// constructsAround lists those that are left of a sample with only some of its morphemes. An id that is none of
// the grammar's is a guessed root.
func constructsAround(sample *randomgrammar.Sample, ids []string) []randomgrammar.Construct {
	model, guessed := sample.Document.Model(), slices.Clone(ids)
	for _, m := range sample.Document.Morphemes() {
		guessed = slices.DeleteFunc(guessed, func(id string) bool { return id == m.MorphemeID })
	}
	var cuts []hcxml.Cut
	for _, p := range model.Parts() {
		mayBeGuessed := len(guessed) > 0 && p.Element.Tag == "LexicalEntry"
		isOtherMorpheme := p.Field == "MorphemeId" && len(ids) > 0 && !slices.Contains(ids, p.Value)
		if isOtherMorpheme && !mayBeGuessed && !p.Element.IsInactive {
			cuts = append(cuts, hcxml.Cut{Element: p.Element})
		}
	}
	settings := sample.Settings
	settings.GuessRoots = settings.GuessRoots && (len(guessed) > 0 || len(ids) == 0)
	return randomgrammar.In(model.Without(cuts), settings)
}

// isLikeKnownGroup counts a difference that is likely to have a known cause, so that little time goes on it. The
// first, second, fourth and so on are examined all the same, in case a new cause hides among them.
func (r *Run) isLikeKnownGroup(found *Group) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, known := range slices.Backward(r.groups) {
		if known.symptom == found.symptom && found.hasConstructsOf(known) {
			known.suspected++
			isPowerOfTwo := known.suspected&(known.suspected-1) == 0
			if !isPowerOfTwo {
				known.Alike++
			}
			return !isPowerOfTwo
		}
	}
	return false
}

// add is false for a difference that a known group stands for.
func (r *Run) add(found *Group) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, known := range r.groups {
		if known == found {
			return true
		}
		isSame := slices.Equal(known.constructs, found.constructs) || r.CaseDir == "" && found.hasConstructsOf(known)
		if known.symptom == found.symptom && isSame {
			known.Alike++
			return false
		}
	}
	r.groups = append(r.groups, found)
	r.Print(found.Line() + "\n" + found.Details())
	return true
}

// writeCase shrinks a difference, if cases are wanted, and writes it unless it turns out to be a known one.
// What keeps it from shrinking is only a note, as the difference stands.
func (r *Run) writeCase(ctx context.Context, found *Group) error {
	if r.CaseDir == "" {
		r.add(found)
		return nil
	}
	if !r.KeepGoing {
		r.Print("shrinking; Ctrl-C keeps the best case so far\n")
	}
	shrunk, err := shrink.Difference(ctx, r.Comparer, []*compare.Result{found.Result}, func(*shrink.Case) error { return nil })
	if shrunk != nil {
		settings, _ := contract.ParseSettings(shrunk.Morpher)
		found.constructs = randomgrammar.In(shrunk.Grammar.Model(), settings)
	}
	if !r.add(found) {
		return context.Cause(ctx)
	}
	if err != nil && ctx.Err() == nil {
		r.note(found, err.Error())
	}
	if shrunk == nil {
		return context.Cause(ctx)
	}
	left := randomgrammar.Join(found.constructs, ", ")
	if left == "" {
		left = "none but roots and plain affixes"
	}
	shrunk.Words[0].Note = fmt.Sprintf("Found by morphshim fuzz %s. Constructs left: %s. %s", r.flags(found.Seed, 1), left, shrunk.Words[0].Note)
	place := suite.Place{Wanted: r.caseDir(found)}
	if err := place.Save(shrunk.Draft); err != nil {
		return fmt.Errorf("cannot write the case: %w", err)
	}
	r.note(found, fmt.Sprintf("wrote the case %s; %s; constructs left: %s", place.Dir, shrunk.Describe(), left))
	if err == nil && !shrunk.HasRules {
		r.note(found, record.NoRulesHint)
	}
	return context.Cause(ctx)
}

func (r *Run) note(found *Group, text string) {
	found.Notes = append(found.Notes, text)
	r.Print("    " + text + "\n")
}

// caseDir is named for the first few constructs and the seed.
func (r *Run) caseDir(found *Group) string {
	const mostNamed = 3
	name := randomgrammar.Join(found.constructs[:min(mostNamed, len(found.constructs))], "-")
	return filepath.Join(r.CaseDir, "edge-cases", strings.TrimPrefix(fmt.Sprint(name, "-seed-", found.Seed), "-"))
}
