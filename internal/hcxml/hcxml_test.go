package hcxml_test

import (
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
)

func TestMain(m *testing.M) { testkit.Main(m, nil) }

const (
	doctype = `<!DOCTYPE HermitCrabInput SYSTEM "HermitCrabInput.dtd">`
	source  = `<?xml version="1.0" encoding="utf-8"?>` + "\n" + doctype + `
<HermitCrabInput><Language isActive="no"><Name>off</Name></Language><Language><Name>L</Name>
<CharacterDefinitionTable id="t"><Name>t</Name><SegmentDefinitions>
<SegmentDefinition id="s"><Representations><Representation>s</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="sh"><Representations><Representation>sh</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="ha"><Representations><Representation>ha</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="e"><Representations><Representation>é</Representation><Representation>ee</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="x" isActive="no"><Representations><Representation>x</Representation></Representations></SegmentDefinition>
</SegmentDefinitions><BoundaryDefinitions>
<BoundaryDefinition id="b"><Representations><Representation>+</Representation></Representations></BoundaryDefinition>
</BoundaryDefinitions></CharacterDefinitionTable>
<Strata><Stratum characterDefinitionTable="t"><Name>s</Name></Stratum></Strata></Language></HermitCrabInput>
`
)

func load(t *testing.T, text string) (*hcxml.Grammar, error) {
	return hcxml.Load(filepath.Join(testkit.Dir(t, textfile.Folder{"grammar.xml": text}), "grammar.xml"))
}

func TestShapesHoweverTheGrammarIsSaved(t *testing.T) {
	ways := testkit.AsUsersSave(source)
	ways["Latin-1"] = strings.NewReplacer("utf-8", "ISO-8859-1", "é", "\xe9").Replace(source)
	ways["entity"] = strings.NewReplacer(`.dtd">`, `.dtd" [<!ENTITY plus "+">]>`, ">+<", ">&plus;<").Replace(source)
	for way, text := range ways {
		grammar, err := load(t, text)
		testkit.Must(t, err)
		// The longest spelling wins and is never given up, so sha is not s and ha.
		for form, want := range map[string]string{"ssh+ha": "s(sh)+?(ha)", "e\u0301": "[é(ee)]", "ee": "[é(ee)]", "sha": "", "x": "", "S": ""} {
			if shape, ok := grammar.Surface.Render(form); ok != (want != "") || ok && shape != want || ok != grammar.Surface.CanSegment(form) {
				t.Errorf("%s: %q renders as %q, %v; want %q", way, form, shape, ok, want)
			}
		}
	}
}

func TestFaultyGrammarNamesTheCause(t *testing.T) {
	for says, text := range map[string]string{
		"external file": strings.Replace(source, "HermitCrabInput.dtd", "other.dtd", 1),
		"external":      strings.Replace(source, `.dtd">`, `.dtd" [<!ENTITY x SYSTEM "other.txt">]>`, 1),
		"line 8":        strings.Replace(source, "é", "\xe9", 1),
		"spelling":      strings.Replace(source, ">ha<", ">sh<", 1),
		"grammar.xml":   source[:len(source)/2],
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestSkippedAsInHermitCrab(t *testing.T) {
	words := 0
	for _, c := range shimtest.Oracle(t, testkit.Need(t, contract.SuiteVariable)) {
		grammar, err := hcxml.Load(c.Grammar)
		testkit.Must(t, err)
		for i, word := range strings.Split(strings.TrimSpace(c.Words), "\n") {
			if words++; grammar.Surface.CanSegment(word) == strings.HasSuffix(c.Rows[i], " SKIPPED -") {
				t.Errorf("%s: the other verdict for %s", c.ID, c.Rows[i])
			}
		}
	}
	t.Log("words:", words)
}

// FuzzGrammar checks that segmenting and rendering agree on whatever loads.
func FuzzGrammar(f *testing.F) {
	f.Add(source[strings.Index(source, doctype):], "sh+ee")
	f.Fuzz(func(t *testing.T, text, word string) {
		document, err := hcxml.Parse("grammar.xml", text)
		if err != nil {
			return
		}
		if grammar, err := document.Grammar(); err == nil {
			if _, ok := grammar.Surface.Render(word); ok != grammar.Surface.CanSegment(word) {
				t.Errorf("%q renders, or segments, but not both", word)
			}
		}
	})
}
