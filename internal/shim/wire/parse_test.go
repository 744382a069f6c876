package wire

import (
	"testing"

	"github.com/go-json-experiment/json"
)

// FuzzReply checks that a reply that is accepted says one thing, and keeps all its analyses.
func FuzzReply(f *testing.F) {
	f.Add(`{"id":0,"analyses":[{"morphs":["A",""],"form":"a+"},{"morphs":[],"shape":"a"}],"ms":1e99}`)
	f.Add(`{"id":1,"skipped":true,"analyses":null}`)
	f.Fuzz(func(t *testing.T, line string) {
		var reply ParseReply
		if json.Unmarshal([]byte(line), &reply) != nil {
			return
		}
		answer, fault := reply.answer()
		if fault == "" && (len(answer.Analyses) != len(reply.Analyses) || answer.Skipped && reply.Analyses != nil || answer.Millis != nil && *answer.Millis < 0) {
			t.Errorf("%s becomes %+v", line, answer)
		}
	})
}
