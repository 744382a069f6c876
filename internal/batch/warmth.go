package batch

import (
	"os"
	"time"

	"morphshim/internal/warm"
)

// warmth says whether engines stay resident between invocations.
type warmth struct {
	idle    time.Duration // 0 for no resident
	session string        // the run of a suite with which they end; empty outside one
	isAsked bool          // by --keep-warm, and not only because more invocations are sure to follow
}

// How long a resident waits for the next invocation of a suite.
const (
	idleInSession    = time.Minute // only if its command was killed: otherwise that ends it
	idleUnderHarness = 3 * time.Second
)

func (c *command) warmth() warmth {
	session := os.Getenv(warm.SessionVariable)
	switch {
	case c.flags.Changed("keep-warm"):
		return warmth{idle: c.keepWarm, isAsked: c.keepWarm > 0}
	case session != "":
		return warmth{idle: idleInSession, session: session}
	case isHarnessOutput(c.flags.Arg(3)):
		return warmth{idle: idleUnderHarness}
	}
	return warmth{}
}

// KeepWarm reports whether the user has asked for a resident engine.
func (j *Job) KeepWarm() bool { return j.warmth.isAsked }

// MayKeepWarm reports whether a resident engine is asked for, or would serve the next case of a suite.
func (j *Job) MayKeepWarm() bool { return j.warmth.idle > 0 }

// Resident describes a resident engine that is built from these files, beyond those that its command names.
func (j *Job) Resident(files []string) *warm.Resident {
	resident := &warm.Resident{Files: files, Idle: j.warmth.idle, Session: j.warmth.session, IsOptional: !j.warmth.isAsked}
	if j.words != nil {
		resident.JobFiles = []string{j.words.name, j.output}
	}
	return resident
}
