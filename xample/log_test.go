package xample

import (
	"strings"
	"testing"

	"morphshim/internal/dev/testkit"
)

// The messages are those of the library and the Windows program. The program built on Linux omits them.
func TestDroppedRulesThatOnlySomeBuildsReport(t *testing.T) {
	for _, message := range []string{
		"MORPHEME CO-OCCURRENCE: Undefined morpheme class None (in entry W)",
		"ALLOMORPHS NEVER CO-OCCUR: Missing } to terminate ANCC label",
		"CHANGE ENVIRONMENT:\n    Undefined class Q string environment constraint",
	} {
		var log loading
		newLog(strings.NewReader("AMPLE Error Message:\r\n" + message + "\r\n\r\nOutput file: out\r\n")).readLoading(&log)
		testkit.Equal(t, "dropped", log.dropped.first, []string{message})
		testkit.Equal(t, "loaded", log.loaded, true)
	}
}
