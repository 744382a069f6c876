package warm

import (
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/proc"
)

func TestKeeperThatCannotListenGivesTheCause(t *testing.T) {
	link, err := startKeeper(filepath.Join(t.TempDir(), "absent", "socket"), proc.Command{})
	if link != nil || err == nil || !strings.Contains(err.Error(), "listen unix") {
		t.Errorf("got %v, want the error of listening", err)
	}
}
