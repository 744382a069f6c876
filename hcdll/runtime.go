package hcdll

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"morphshim/internal/base/cache"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/textfile"
	"morphshim/internal/shim/batch"
)

// tuning fits .NET to hc's search, which allocates gigabytes of short-lived objects in a few hot methods.
// The numbers are hexadecimal.
func tuning() []string {
	env := []string{
		"DOTNET_ThreadPool_UnfairSemaphoreSpinLimit=0", // an idle thread's spinning takes a core from another process
		// By default nothing is optimised until new methods stop appearing, which takes seconds.
		"DOTNET_TC_CallCountingDelayMs=0", "DOTNET_TC_CallCountThreshold=1000",
	}
	if proc.AvailableMemory() >= 4*youngHeap {
		env = append(env, fmt.Sprintf("DOTNET_GCgen0size=%x", youngHeap), fmt.Sprintf("DOTNET_GCgen0MaxBudget=%x", youngHeap))
	}
	return env
}

// isShort reports a job that would not repay the start of that collector's threads. All the jobs that share a resident must
// get the same answer, as its environment is part of its key.
func isShort(job *batch.Job) bool {
	const fewWords = 50
	if job.Stay.Idle > 0 {
		return !job.Stay.IsAsked // a case of a suite
	}
	return job.WordCount() < fewWords
}

// youngHeap is how many bytes a process allocates between collections.
const youngHeap = 256 << 20

// threadedTuning is for one process that has all the cores. The default collector would stop every thread
// and work on one core.
func threadedTuning(job *batch.Job, threads int) []string {
	const mostHeaps = 8
	heaps := min(threads, mostHeaps, int(proc.AvailableMemory()/(2*youngHeap)))
	if heaps < 2 || isShort(job) {
		return tuning()
	}
	return append(tuning(), "DOTNET_gcServer=1", "DOTNET_GCDynamicAdaptationMode=0", "DOTNET_GCNoAffinitize=1",
		fmt.Sprintf("DOTNET_GCHeapCount=%x", heaps),
		"DOTNET_TieredPGO=1", // here all the threads gain from one profile; the last value of a variable counts
	)
}

// runtimeEnv sets .NET up. Tuning yields to the user's own variables.
func runtimeEnv(tuning []string) []string {
	// In invariant mode .NET does not normalise, and hc silently skips every decomposed word.
	env := []string{"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=0", "DOTNET_CLI_TELEMETRY_OPTOUT=1"}
	tuning = append([]string{
		"DOTNET_EnableDiagnostics=0", // its sockets would stay in the temporary folder after a kill
		"DOTNET_gcConcurrent=0", "MONO_GC_PARAMS=nursery-size=128m",
		"DOTNET_TieredPGO=0", // each process would pay for the profiling, and gain too little
	}, tuning...)
	for _, entry := range tuning {
		if name, _, _ := strings.Cut(entry, "="); os.Getenv(name) == "" {
			env = append(env, entry)
		}
	}
	return env
}

// jitProfile lets .NET compile, on a spare core, the methods that earlier runs of this build needed.
// Each run works on a copy in its own folder, as .NET writes the file in place.
type jitProfile struct {
	runDir, saved string
}

const (
	profilePrefix = "jit"
	profileName   = profilePrefix + "_clrhost_clrhost_1.prof" // what .NET makes of the prefix
)

func newJITProfile(key, runDir string) jitProfile {
	dir, err := cache.Dir("hc")
	if err != nil {
		return jitProfile{}
	}
	p := jitProfile{runDir, filepath.Join(dir, key+".prof")}
	if profile, err := os.ReadFile(p.saved); err == nil && os.WriteFile(filepath.Join(runDir, profileName), profile, 0o600) != nil {
		return jitProfile{}
	}
	return p
}

func (p jitProfile) env() []string {
	if p.saved == "" {
		return nil
	}
	return []string{"DOTNET_MultiCoreJitProfile=" + filepath.Join(p.runDir, profilePrefix)}
}

// save keeps the profile of a finished run if it covers more than the saved one.
func (p jitProfile) save() {
	if p.saved == "" {
		return
	}
	profile, err := os.ReadFile(filepath.Join(p.runDir, profileName))
	if old, missing := os.Stat(p.saved); err == nil && (missing != nil || old.Size() < int64(len(profile))) {
		textfile.Replace(p.saved, profile)
	}
}
