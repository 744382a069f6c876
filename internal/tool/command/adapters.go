package command

import (
	"errors"
	"strings"
	"time"

	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/compare"
	"morphshim/template/lookup"
)

var adapterUsage = "`ADAPTER`: hc, xample, " + strings.Join(lookup.PresetNames(), ", ") +
	", the path of an engine or its engine.yaml, a command, or a template with {grammar}, {words} and {output}"

const referenceUsage = "`ADAPTER` of the engine that is taken to be right"

// parseAdapter reads the value of a flag such as --adapter.
func parseAdapter(flag, written string) (adapter.Adapter, error) {
	parsed, err := adapter.Resolve(written)
	if errors.Is(err, adapter.ErrEmpty) {
		err = usagef("give the %s's command, such as --%[1]s hc or --%[1]s myengine/engine.yaml", flag)
	}
	if err == nil {
		err = checkUnambiguous(flag, written)
	}
	return parsed, err
}

// newSide makes an adapter part of a session, so that its engine stays resident.
func newSide(name, written string, session adapter.Session, limit time.Duration) (*compare.Side, error) {
	parsed, err := parseAdapter(name, written)
	return &compare.Side{Name: name, Adapter: session.Join(parsed), Limit: limit}, err
}

func newComparer(reference, tested string, session adapter.Session, limit time.Duration, stdout console) (c *compare.Comparer, err error) {
	c = &compare.Comparer{}
	if c.Reference, err = newSide("reference", reference, session, limit); err != nil {
		return nil, err
	}
	if c.Adapter, err = newSide("adapter", tested, session, limit); err != nil {
		return nil, err
	}
	if c.Reference.Adapter.IsSameCommand(c.Adapter.Adapter) {
		stdout.warn("the reference and the adapter are the same command, so this compares an engine with itself")
	} else if isOneBuild(c.Reference.Adapter, c.Adapter.Adapter) {
		stdout.warn("the reference and the adapter are one build, so this compares an engine with itself")
	}
	return c, nil
}
