package hcdll

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"morphshim/internal/base/exit"
	"morphshim/internal/shim/batch"
)

// assignments are the values of --set. Only the bridge can tell which names a build has.
type assignments []string

var assignment = regexp.MustCompile(`^(\w+=).*$`)

func (all *assignments) add(written string) error {
	found := assignment.FindStringSubmatch(written)
	if found == nil {
		return errors.New("write NAME=VALUE, such as maxDegreeOfParallelism=1")
	}
	start := strings.ToLower(found[1])
	if at := slices.IndexFunc(*all, func(earlier string) bool { return strings.HasPrefix(strings.ToLower(earlier), start) }); at >= 0 {
		return fmt.Errorf("there is also --set %s; keep one", (*all)[at])
	}
	*all = append(*all, written)
	return nil
}

// loadFields are for the bridge's load request. It also tells the user what is set.
func (e *Engine) loadFields(job *batch.Job) (map[string]string, error) {
	if len(e.sets) == 0 {
		return map[string]string{}, nil
	}
	if e.mode == scriptMode {
		return nil, exit.Usage.Errorf("hc's batch command cannot apply --set; use --mode auto or --mode host")
	}
	job.Notef("set on the Morpher: %s", strings.Join(e.sets, ", "))
	return map[string]string{"set": strings.Join(e.sets, "\n")}, nil
}
