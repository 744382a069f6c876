package batch

import (
	"os"
	"slices"
	"strings"
	"time"

	"morphshim/internal/base/warm"
	"morphshim/internal/contract"
)

// Stay says how long an engine may stay resident after its work, for the next invocation to use.
type Stay struct {
	Idle    time.Duration // 0 if it may not
	Session string        // the command with which it leaves; empty if there is none
	IsAsked bool          // by --keep-warm, and not only because more invocations are sure to follow
}

// How long a resident waits for its next use.
const (
	idleInSession    = 10 * time.Minute // it also leaves as soon as its command has ended
	idleUnderHarness = 3 * time.Second
)

func (c *command) stay() Stay {
	session := os.Getenv(warm.SessionVariable)
	switch {
	case c.flags.Changed("keep-warm"):
		return Stay{Idle: c.keepWarm, IsAsked: c.keepWarm > 0}
	case session != "":
		return Stay{Idle: idleInSession, Session: session}
	case isHarnessOutput(c.flags.Arg(3)):
		return Stay{Idle: idleUnderHarness}
	}
	return Stay{}
}

// Resident describes a resident engine that is built from these files, beyond those that its command names. It is nil
// if the engine may not stay.
func (j *Job) Resident(files []string) *warm.Resident {
	if j.Stay.Idle == 0 {
		return nil
	}
	return &warm.Resident{Files: files, IsOfJob: j.isOwnFile(), JobVariable: contract.CaseVariable, Idle: j.Stay.Idle, Session: j.Stay.Session}
}

// isOwnFile finds, in an engine's folder, what belongs to a job and not to the engine: this job's words,
// output and log, and the outputs of earlier ones.
func (j *Job) isOwnFile() func(path string) bool {
	var jobFiles []string
	if j.words != nil {
		jobFiles = []string{j.words.name, j.output}
	}
	var own []os.FileInfo
	for _, path := range jobFiles {
		if info, err := os.Stat(path); err == nil {
			own = append(own, info)
		}
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil {
			own = append(own, info)
		}
	}
	return func(path string) bool {
		info, err := os.Stat(path)
		if err == nil && slices.ContainsFunc(own, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			return true
		}
		return strings.HasSuffix(path, ".tsv.lock") || strings.HasSuffix(path, ".tsv") && startsWithRow(path)
	}
}

func startsWithRow(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	for line, err := range contract.Lines(file) {
		return err == nil && line.Fault == nil
	}
	return true // another run has just begun it
}
