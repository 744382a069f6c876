package alphabet

import (
	"strings"
	"testing"

	hc "morphshim/internal/dev/hctest"
	"morphshim/internal/dev/testkit"
)

func TestWordsAreSpelledBySegmentInEachFormat(t *testing.T) {
	file := File(hc.Grammar(hc.Stratum("", nil, "", "ka")).Load(t))
	for _, format := range []string{formatName, olderFormat} {
		a, err := Read(FileName, strings.Replace(file, formatName, format, 1))
		testkit.Must(t, err)
		spelled, boundaries, segments, ok := a.Spell("shas+h")
		testkit.Equal(t, format, []any{spelled, len(boundaries), boundaries[0].After, segments, ok}, []any{"=SH;ash", 1, 3, 4, true})
		testkit.Equal(t, "spelled back", a.Unspell("ka=SH;"), "kash")
	}
}
