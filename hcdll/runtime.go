package hcdll

import (
	"os"
	"path/filepath"
	"strings"

	"morphshim/internal/cache"
	"morphshim/internal/textfile"
)

var shortRun = []string{"DOTNET_TieredPGO=0"}

func tuning() []string { return strings.Fields(os.Getenv("TUNE")) }

// runtimeEnv sets .NET up. Tuning yields to the user's own variables.
func runtimeEnv(tuning []string) []string {
	// In invariant mode .NET does not normalise, and hc silently skips every decomposed word.
	env := []string{"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=0", "DOTNET_CLI_TELEMETRY_OPTOUT=1"}
	tuning = append([]string{
		"DOTNET_EnableDiagnostics=0", // its sockets would stay in the temporary folder after a kill
		"DOTNET_gcConcurrent=0",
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
