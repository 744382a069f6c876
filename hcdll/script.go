package hcdll

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"morphshim/internal/batch"
	"morphshim/internal/cache"
	"morphshim/internal/proc"
	"morphshim/internal/warm"
)

// script is script mode: hc's own batch command makes every row. It runs in a new process or, for the
// cases of a suite, again and again in a resident one.
type script struct {
	job     *batch.Job
	hc      Install
	grammar string
}

// resident is how a resident hc is started.
type resident struct {
	*warm.Resident
	command proc.Command
}

const (
	// longList repays another process, however light the grammar.
	longList = 2000
	// startCost is a new process's time until its code is compiled, even for the smallest grammar.
	startCost = 600 * time.Millisecond
	// About what a process takes, beside a share for each byte of the grammar.
	baseMemory, memoryPerByte = 600 << 20, 200
)

func (s *script) plan(ctx context.Context) *batch.Plan {
	prepared := sync.OnceValues(func() (*resident, error) { return s.prepareResident(ctx) })
	how := ""
	if s.job.MayKeepWarm() {
		if _, err := prepared(); err == nil {
			how = ", kept resident"
		} else if s.job.KeepWarm() {
			s.job.Notef("--keep-warm has no effect: %v", err)
		}
	}
	s.job.Notef("script mode: the batch command of %s%s", s.hc.Path, how)

	plan := s.coldPlan()
	var hasStarted atomic.Bool
	plan.NewDialect = func(context.Context) batch.Dialect {
		run := &scriptRun{script: s}
		// A job that needs a second process will need more, and each would compile hc's code anew.
		isFurther := hasStarted.Swap(true) && !s.job.RefusesResidents()
		if s.job.MayKeepWarm() || isFurther {
			run.resident, _ = prepared()
		}
		return run
	}
	plan.Scaling = batch.Scaling{Automatic: true, LongList: longList, Start: startCost, Memory: baseMemory}
	if info, err := os.Stat(s.grammar); err == nil {
		plan.Scaling.Memory += memoryPerByte * info.Size()
	}
	return plan
}

func (s *script) coldPlan() *batch.Plan {
	newDialect := func(context.Context) batch.Dialect { return &scriptRun{script: s} }
	return &batch.Plan{NewDialect: newDialect, Input: batch.WholeList, Delivery: batch.Immediate}
}

func (s *script) prepareResident(ctx context.Context) (*resident, error) {
	copied, err := s.hc.copyForResident()
	if err != nil {
		return nil, err
	}
	command, err := bridged(ctx, s.job, copied, tuning())
	if err != nil {
		return nil, err
	}
	return &resident{s.job.Resident(nil), command}, nil
}

// batchLiteral is the command's name as an assembly stores it: its length, then UTF-16.
var batchLiteral = []byte("\x0bb\x00a\x00t\x00c\x00h\x00")

// lacksBatch is true of released builds. Where the assembly does not show the command, hc is asked, once
// for each build.
func (s *script) lacksBatch(ctx context.Context) (bool, error) {
	if assembly, _ := os.ReadFile(s.hc.assembly); bytes.Contains(assembly, batchLiteral) {
		return false, nil
	}
	const yes, no = "has batch", "no batch"
	saved := ""
	if dir, err := cache.Dir("hc"); err == nil {
		saved = filepath.Join(dir, s.hc.key+".batch")
	}
	if known, _ := os.ReadFile(saved); string(known) == yes || string(known) == no {
		return string(known) == no, nil
	}
	_, err := s.job.Ask(ctx, s.coldPlan(), nil)
	if errors.Is(err, errNoBatch) {
		os.WriteFile(saved, []byte(no), 0o600)
		return true, nil
	}
	if err == nil {
		os.WriteFile(saved, []byte(yes), 0o600)
	}
	return false, err
}
