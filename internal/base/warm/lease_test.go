package warm

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"morphshim/internal/base/proc"
)

func TestASocketThatCannotBeOpenedGivesTheCause(t *testing.T) {
	if err := trySocket(filepath.Join(t.TempDir(), "absent", "socket")); err == nil || !strings.Contains(err.Error(), "listen unix") {
		t.Errorf("got %v, want the error of listening", err)
	}
}

func TestOrdersKeepAnyText(t *testing.T) {
	sent := orders{"a b", "", proc.Command{Args: []string{"\xff\n", ""}, Env: []string{`A="`}, Dir: "ø"}}
	var pipe strings.Builder
	sent.write(&pipe)
	if got, err := readOrders(strings.NewReader(pipe.String())); err != nil || !reflect.DeepEqual(got, sent) {
		t.Errorf("got %+v, %v", got, err)
	}
}
