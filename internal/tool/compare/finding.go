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

// reasons has each one's kind, and its words, in which {1} is the reference and {2} the adapter.
var reasons = map[verdict.Reason]struct{ kind, text string }{
	verdict.OtherAnswer:     {Unstable, "{2} varies"},
	verdict.OnlyReference:   {OneSided, "only {1} answered"},
	verdict.OnlyAdapter:     {OneSided, "only {2} answered"},
	verdict.NeitherAnswers:  {Unanswered, "neither side answered"},
	verdict.AdapterFails:    {Unstable, "{2} does not always answer"},
	verdict.BothFail:        {Unstable, "neither side always answers"},
	verdict.ReferenceFails:  {Unstable, "{1} failed"},
	verdict.LoneTimeout:     {Unstable, "{2} timed out once"},
	verdict.LaterTimeout:    {Unstable, "{2} has timed out elsewhere too"},
	verdict.ReferenceVaries: {Unstable, "{1} varies"},
	verdict.RareAnswer:      {Unstable, "{2} seldom varies, and {1} varies too"},
	verdict.NotAsked:        {Unanswered, "not asked"},
	verdict.Refused:         {Refused, "the grammar did not run"},
	verdict.FailsOnList:     {Unstable, "a failure on a list, but on no word alone"},
	verdict.UnaskedRow:      {contract.ExtraWord, "{2} wrote a row for a word that was not asked"},
	verdict.NothingParses:   {Unanswered, "no word was parsed and compared"},
}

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
	f.Kind, f.Message = reasons[r.Reason].kind, p.subject.reasonText(r.Reason)+p.describeFailures(word, r)
	switch r.Reason {
	case verdict.OtherAnswer, verdict.RareAnswer, verdict.ReferenceVaries:
		f.Difference = p.describeAnswers(word, r)
	case verdict.OnlyReference:
		f.Missing = r.Reference.Entries()
	case verdict.OnlyAdapter:
		f.Extra = r.Adapter.Entries()
	case verdict.NothingParses: // a shim often knows why
		said := adapter.Ending{Printed: cmp.Or(p.Adapter.Printed, p.Reference.Printed)}
		f.Message = strings.TrimSpace(f.Message + "; give words that should parse\n" + said.Tail("    "))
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

// describeFailures has a line for each side that has failed, with the engine's own words.
func (p *Pair) describeFailures(word string, r verdict.Ruling) (text string) {
	reference, tested := p.subject.Sides()
	add := func(side string, o adapter.Outcome, all adapter.Outcomes) {
		if len(all) > 1 {
			side += fmt.Sprintf(", on %d of %d tries", o.Times, all.Tries())
		}
		if o.Failure != nil {
			text += "\n  " + side + ": " + o.Failure.Explain()
		}
	}
	add(reference, r.Reference, p.Reference.Of[word])
	add(tested, r.Adapter, p.Adapter.Of[word])
	return text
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
