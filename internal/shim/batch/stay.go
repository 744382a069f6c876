package batch

import (
	"os"
	"time"

	"morphshim/internal/base/warm"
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
	return &warm.Resident{Files: files, JobFiles: j.ownFiles(), Idle: j.Stay.Idle, Session: j.Stay.Session}
}

// ownFiles are no part of an engine, even if they lie in its folder.
func (j *Job) ownFiles() []string {
	if j.words == nil {
		return nil
	}
	return []string{j.words.name, j.output}
}
