package compare

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/tool/generate"
	"morphshim/internal/tool/verdict"
)

// Result is the comparison on one subject.
type Result struct {
	*Subject
	Pair      *Pair
	Skipped   string
	IsPartial bool // it was stopped, so words may be missing and findings unconfirmed
	Tally     verdict.Tally
	Groups    []*Group
	Coverage  *generate.Coverage
	Notes     []string
	Took      time.Duration
}

// Group is findings that are likely to have one cause.
type Group struct {
	Symptom
	Morphemes []string // those that all its findings involve

	result *Result
	// A finding on a word is made when it is wanted, as a million would fill the memory.
	ofGrammar []Finding
	words     []string // the shortest first
}

// Count counts its findings.
func (g *Group) Count() int { return len(g.ofGrammar) + len(g.words) }

// Shown lists its first few.
func (g *Group) Shown(most int) (findings []Finding) {
	for i := range min(most, g.Count()) {
		findings = append(findings, g.finding(i))
	}
	return findings
}

func (g *Group) finding(place int) (f Finding) {
	if place < len(g.ofGrammar) {
		f = g.ofGrammar[place]
	} else {
		f = g.result.Pair.Finding(g.words[place-len(g.ofGrammar)])
	}
	f.Morphemes = g.Morphemes
	return f
}

func (r *Result) addTimeSince(start time.Time) { r.Took += time.Since(start) }

func (r *Result) hasNews() bool {
	return r != nil && (r.Tally.Compared() > 0 || r.Tally.Verdict == verdict.Different)
}

// Note adds a remark, once.
func (r *Result) Note(text string) {
	if !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}

// Conclude tallies and groups the rulings as they stand. The error is what has stopped the comparison, if anything.
func (r *Result) Conclude(stopped error) {
	p := r.Pair
	r.IsPartial, r.Tally = stopped != nil, verdict.Tally{}
	ofGrammar := p.ruleGrammar()
	for _, ruling := range ofGrammar {
		r.Tally.Weigh(ruling)
	}
	wasCutShort := p.IsRefused() || r.IsPartial
	var words []string
	for _, word := range p.Words {
		ruling := p.Rule(word)
		if ruling.Reason == verdict.NotAsked && wasCutShort { // one finding says it for all such words
			ruling.Verdict = ruling.SoFar
		} else if ruling.Reason != "" {
			words = append(words, word)
		}
		r.Tally.AddWord(ruling)
	}
	mayParseNothing := r.ExpectsNoParse || r.IsRandom // fuzz asks that of all its grammars together
	if r.Tally.IsVacuous() && !mayParseNothing && !wasCutShort {
		ofGrammar = append(ofGrammar, verdict.Vacuous)
		r.Tally.Weigh(verdict.Vacuous)
	}
	spaced := where(r.Words, func(word string) bool { return strings.Contains(word, " ") })
	if contract.LooksLikeText(len(r.Words), len(spaced)) {
		r.Note(contract.RunningTextHint)
	}
	r.group(ofGrammar, words)
}

// mostGroups bounds the memory where each word has a morpheme of its own. Further findings are grouped by symptom alone.
const mostGroups = 10_000

// group puts each finding with the morpheme that is most to blame.
func (r *Result) group(ofGrammar []verdict.Ruling, words []string) {
	type key struct {
		Symptom
		morpheme string
	}
	groups, blame := map[key]*Group{}, r.blame(words)
	r.Groups = nil
	groupOf := func(f Finding) *Group {
		involved, k := f.Involved(), key{Symptom: f.Symptom()}
		if len(involved) > 0 {
			k.morpheme = slices.MaxFunc(involved, func(a, b string) int { return cmp.Compare(blame[a], blame[b]) })
		}
		if groups[k] == nil && len(groups) >= mostGroups {
			k.morpheme = ""
		}
		if groups[k] == nil {
			groups[k] = &Group{Symptom: k.Symptom, Morphemes: involved, result: r}
			r.Groups = append(r.Groups, groups[k])
		}
		g := groups[k]
		g.Morphemes = slices.DeleteFunc(g.Morphemes, func(id string) bool { return !slices.Contains(involved, id) })
		return g
	}
	for _, ruling := range ofGrammar {
		f := r.Pair.describe(ruling.Adapter.Word, ruling)
		g := groupOf(f)
		g.ofGrammar = append(g.ofGrammar, f)
	}
	slices.SortFunc(words, ByLength)
	for _, word := range words {
		g := groupOf(r.Pair.Finding(word))
		g.words = append(g.words, word)
	}
	slices.SortStableFunc(r.Groups, func(a, b *Group) int { return cmp.Compare(b.Verdict, a.Verdict) })
}

// blame is high for a morpheme that is in many of the words, and in few that agree.
func (r *Result) blame(words []string) map[string]float64 {
	if len(words) == 0 {
		return nil
	}
	blame, agreeing := map[string]float64{}, map[string]float64{}
	for _, word := range words {
		for _, id := range r.Pair.Finding(word).Involved() {
			blame[id]++
		}
	}
	for word, ids := range r.Parsed() {
		if r.Pair.Agrees(word) {
			for _, id := range ids {
				agreeing[id]++
			}
		}
	}
	for id, differing := range blame {
		blame[id] = differing * differing / (differing + agreeing[id])
	}
	return blame
}

// Findings yields them all, group by group.
func (r *Result) Findings() iter.Seq[Finding] {
	return func(yield func(Finding) bool) {
		for _, g := range r.Groups {
			for i := range g.Count() {
				if !yield(g.finding(i)) {
					return
				}
			}
		}
	}
}

// Parsed yields each word that the reference parses and the adapter answers, with the ids in its analyses.
func (r *Result) Parsed() iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for _, word := range r.Pair.Words {
			answer := r.Pair.Reference.Of[word].First()
			if answer.Parses() && r.Pair.Adapter.Answers(word) && !yield(word, IDsIn(word, answer.Entries())) {
				return
			}
		}
	}
}

// Count adds results up.
func Count(results []*Result) (total verdict.Tally) {
	for _, r := range results {
		total.Add(r.Tally)
	}
	return total
}
