package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/verdict"
)

// The kinds of Finding, beside those of contract.Difference.
const (
	OneSided   = "one-sided"
	Unanswered = "unanswered" // by both
	Unstable   = "unstable"
	Refused    = "refused" // the whole grammar
)

// Finding is a ruling in words. It is a line of findings.jsonl.
type Finding struct {
	Run string `json:"run"`
	contract.Difference
	Reference     string         `json:"reference,omitempty"` // its answer; Answer is the adapter's
	Morphemes     []string       `json:"morphemes,omitempty"` // that the word's group has in common
	Reason        verdict.Reason `json:"reason,omitempty"`
	IsExcused     bool           `json:"excused,omitzero"`
	IsUnconfirmed bool           `json:"unconfirmed,omitzero"`

	IsAdapterOnly bool `json:"adapter_only,omitzero"` // it can do what the reference cannot

	Ruling verdict.Ruling `json:"-"`
}

// Finding words the ruling on a word.
func (p *Pair) Finding(word string) Finding { return p.describe(word, p.Rule(word)) }

// Findings are those on the whole grammar, and on each word that is not simply the same.
func (p *Pair) Findings() (findings []Finding) {
	for _, ruling := range p.ruleGrammar() {
		findings = append(findings, p.describe(ruling.Adapter.Word, ruling))
	}
	for _, word := range p.Words {
		if !p.Agrees(word) {
			findings = append(findings, p.Finding(word))
		}
	}
	return findings
}

func (p *Pair) describe(word string, r verdict.Ruling) Finding {
	f := Finding{Run: p.subject.ID, Reason: r.Reason, Ruling: r, IsExcused: r.SoFar <= verdict.LeftOut, IsUnconfirmed: r.Verdict == verdict.AskAgain}
	switch r.Reason {
	case verdict.OtherAnswer, verdict.RareAnswer, verdict.ReferenceVaries:
		f.Difference = p.describeAnswers(word, r)
	case verdict.Refused, verdict.FailsOnList, verdict.UnaskedRow, verdict.NothingParses:
		f.Kind, f.Message = p.describeGrammar(r)
	default:
		f.Difference = p.describeFailure(word, r)
	}
	f.Word, f.IsEdit = word, p.subject.Edited != nil
	adapterLoads := p.Adapter.Loads && p.Adapter.Refusal == nil
	f.IsAdapterOnly = r.Reason == verdict.OnlyAdapter || r.Reason == verdict.Refused && adapterLoads
	if len(p.Reference.Of[word]) > 0 {
		f.Reference, f.Answer = r.Reference.String(), r.Adapter.String()
	}
	return f
}

func (p *Pair) describeAnswers(word string, r verdict.Ruling) (d contract.Difference) {
	reference, tested := p.subject.Sides()
	expected, got := p.Reference.Of[word].Answers(), p.Adapter.Of[word].Answers()
	variety := func(side string, answers adapter.Outcomes, odd adapter.Outcome) string {
		usual := answers[slices.IndexFunc(answers, func(o adapter.Outcome) bool { return !o.Equals(odd) })]
		return fmt.Sprintf("%s disagrees with itself: on %d of %d tries it gave %s, and on others %s", side, odd.Times, answers.Tries(),
			textfile.Excerpt(odd.String()), textfile.Excerpt(usual.String()))
	}
	if r.Reason == verdict.ReferenceVaries {
		return contract.Difference{Kind: Unstable, Message: variety(reference, expected, r.Reference)}
	}
	d = contract.CompareRows(r.Reference.Row, r.Adapter.Row)
	d.IsEdit = p.subject.Edited != nil
	if d.Kind == contract.OtherStatus {
		d.Message = fmt.Sprintf("status %s, %s %s", r.Adapter.Status, d.Expectation(), r.Reference.Status)
	} else if len(expected) > 1 && len(r.Missing)+len(r.Extra) > 0 {
		d = contract.Difference{Kind: contract.OtherAnalyses, Missing: r.Missing, Extra: r.Extra,
			Message: fmt.Sprintf("the analyses differ from each of %s's %d answers", reference, len(expected))}
	}
	if len(got) > 1 {
		d.Kind, d.Message = Unstable, variety(tested, got, r.Adapter)
	}
	return d
}

func (p *Pair) describeFailure(word string, r verdict.Ruling) (d contract.Difference) {
	reference, tested := p.subject.Sides()
	say := func(kind, format string, args ...any) { d.Kind, d.Message = kind, fmt.Sprintf(format, args...) }
	switch {
	case r.Reason == verdict.OnlyReference:
		say(OneSided, "only %s answered; %s: %s", reference, tested, r.Adapter.Failure.Explain())
		d.Missing = r.Reference.Entries()
	case r.Reason == verdict.OnlyAdapter:
		say(OneSided, "only %s answered; %s: %s", tested, reference, r.Reference.Failure.Explain())
		d.Extra = r.Adapter.Entries()
	case r.Reason == verdict.NeitherAnswers:
		say(Unanswered, "neither side answered\n  %s: %s\n  %s: %s", reference, r.Reference.Failure.Explain(), tested, r.Adapter.Failure.Explain())
	case r.Reason == verdict.NotAsked:
		say(Unanswered, "it was not asked, as a side had failed on other words")
	case r.Reason == verdict.ReferenceFails:
		say(Unstable, "%s failed on %d of %d tries: %s", reference, r.Reference.Times, p.Reference.Of[word].Tries(), r.Reference.Failure.Explain())
	case word == wholeList:
		say(Unstable, "%s failed once on a list, but on no word alone: %s", tested, r.Adapter.Failure.Explain())
	case r.Adapter.Failure != nil:
		say(Unstable, "%s failed on %d of %d tries: %s", tested, r.Adapter.Times, p.Adapter.Of[word].Tries(), r.Adapter.Failure.Explain())
	}
	if r.Reason == verdict.AdapterFails && r.Adapter.Kind == adapter.Hung && r.Adapter.Times == 1 {
		d.Message += "\n  It has timed out elsewhere too, and only a single timeout is let off."
	}
	return d
}

func (p *Pair) describeGrammar(r verdict.Ruling) (kind, message string) {
	reference, tested := p.subject.Sides()
	var lines []string
	say := func(isWanted bool, format string, args ...any) {
		if isWanted {
			lines = append(lines, strings.TrimSpace(fmt.Sprintf(format, args...)))
		}
	}
	failures := []*adapter.Ending{r.Reference.Failure, r.Adapter.Failure}
	for i, side := range []string{reference, tested} {
		switch {
		case failures[i] == nil:
		case r.Reason == verdict.FailsOnList:
			say(true, "%s failed on a list, but on no word alone: %s", side, failures[i].Explain())
		case p.subject.Edited != nil:
			say(true, "the engine cannot run %s: %s", side, failures[i].Explain())
		default:
			say(true, "%s cannot run the grammar: %s", side, failures[i].Explain())
		}
	}
	switch r.Reason {
	case verdict.Refused:
		kind = Refused
	case verdict.FailsOnList:
		kind = Unstable
		say(r.SoFar == verdict.NotCompared, "%s fails in that way too, but perhaps on other words", reference)
	case verdict.UnaskedRow:
		kind = contract.ExtraWord
		say(true, "%s wrote a row for a word that was not asked", tested)
	default:
		kind = Unanswered
		say(len(p.Words) == 0, "there is no word to compare; give some with --words")
		say(len(p.Words) > 0, "no word was parsed and compared, and rejections alone show nothing; give words that should parse")
		for _, printed := range slices.Compact([]string{p.Reference.Printed, p.Adapter.Printed}) {
			say(printed != "", "%s", adapter.Ending{Message: "the engine said:", Printed: printed}.Explain())
		}
	}
	return kind, strings.Join(lines, "\n")
}

// Symptom is equal for findings that are wrong in the same way.
type Symptom struct {
	Verdict     verdict.Verdict
	Reason      verdict.Reason
	Kind        string
	Lacks, Adds bool // analyses
}

// Symptom leaves out the word and its morphemes.
func (f Finding) Symptom() Symptom {
	s := Symptom{Verdict: f.Ruling.SoFar, Reason: f.Reason, Kind: f.Kind}
	if f.Kind == contract.OtherAnalyses {
		s.Lacks, s.Adds = len(f.Missing) > 0, len(f.Extra) > 0
	}
	return s
}

// Involved lists the ids in its missing and extra analyses.
func (f Finding) Involved() []string { return IDsIn(f.Word, slices.Concat(f.Missing, f.Extra)) }

// IDsIn lists each id of a word's analyses once.
func IDsIn(word string, entries []string) (ids []string) {
	for _, entry := range entries {
		ids = append(ids, strings.Split(contract.IDsOf(word, entry), "+")...)
	}
	slices.Sort(ids)
	return slices.DeleteFunc(slices.Compact(ids), func(id string) bool { return id == "" })
}

// ByLength puts the shorter word first.
func ByLength(a, b string) int {
	return cmp.Or(cmp.Compare(utf8.RuneCountInString(a), utf8.RuneCountInString(b)), cmp.Compare(a, b))
}

// BySimplicity prefers the finding that involves the fewest morphemes.
func BySimplicity(a, b Finding) int {
	return cmp.Or(cmp.Compare(len(a.Involved()), len(b.Involved())), ByLength(a.Word, b.Word))
}
