package hcdll

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"morphshim/internal/base/cache"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/warm"
	"morphshim/internal/shim/batch"
)

// script is script mode: hc's own batch command makes every row. The plain way is to start hc as a user would. As a
// shortcut, the bridge calls hc's main program: on several threads of one process, or again and again in a resident one.
type script struct {
	job     *batch.Job
	hc      Install
	grammar string

	threads         int
	resident        *warm.Resident // nil if there is none
	residentCommand proc.Command
}

const (
	// longList repays another process, however light the grammar.
	longList = 2000
	// About what one load of a grammar takes, beside a share for each of its bytes.
	baseMemory, memoryPerByte = 600 << 20, 200
)

func (s *script) plan() *batch.Plan {
	plan := s.plainPlan()
	memory := int64(baseMemory)
	if info, err := os.Stat(s.grammar); err == nil {
		memory += memoryPerByte * info.Size()
	}
	s.threads = 1
	if s.hc.assembly == "" { // it cannot have the bridge, so only processes can share the work
		plan.Scaling = batch.Scaling{Automatic: true, LongList: longList, Memory: memory}
	} else {
		plan.Scaling = batch.Scaling{Threads: true}
		s.threads = s.chooseThreads(memory)
	}
	how := ""
	if s.resident, s.residentCommand = s.hc.resident(s.job, threadedTuning(s.job, runtime.GOMAXPROCS(0))); s.resident != nil {
		how = ", kept resident"
	}
	s.job.Notef("script mode: the batch command of %v%s", s.hc, how)
	return plan
}

// chooseThreads leaves a short list to one thread, as each loads the grammar for itself.
func (s *script) chooseThreads(memory int64) int {
	if s.job.Jobs > 0 {
		return s.job.Jobs
	}
	wordsEach := 12
	if s.job.Stay.Idle > 0 && !s.job.Stay.IsAsked { // the cases of a suite are light, and run side by side
		wordsEach = 100
	}
	return max(1, min(runtime.GOMAXPROCS(0), int(proc.AvailableMemory()/memory), s.job.WordCount()/wordsEach))
}

func (s *script) plainPlan() *batch.Plan {
	newDialect := func(context.Context) batch.Dialect { return &scriptRun{script: s} }
	return &batch.Plan{NewDialect: newDialect, Input: batch.WholeList, Delivery: batch.Immediate}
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
	_, err := s.job.Ask(ctx, s.plainPlan(), nil)
	if errors.Is(err, errNoBatch) {
		os.WriteFile(saved, []byte(no), 0o600)
		return true, nil
	}
	if err == nil {
		os.WriteFile(saved, []byte(yes), 0o600)
	}
	return false, err
}
