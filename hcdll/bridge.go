package hcdll

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"morphshim/internal/batch"
	"morphshim/internal/cache"
	"morphshim/internal/exit"
	"morphshim/internal/proc"
	"morphshim/internal/textfile"
)

//go:embed bridge
var bridgeFolder embed.FS

func bridgeSources() textfile.Folder {
	folder, _ := fs.Sub(bridgeFolder, "bridge")
	sources, _ := textfile.LoadFolder(folder)
	return sources
}

// bridged is the command that starts hc with the bridge in it.
func bridged(ctx context.Context, job *batch.Job, hc Install, tuning []string) (proc.Command, error) {
	scratch, err := job.TempDir()
	if err != nil {
		return proc.Command{}, err
	}
	bridge, err := compiledBridge(ctx, scratch)
	if err != nil {
		return proc.Command{}, err
	}
	if strings.ContainsRune(bridge, os.PathListSeparator) {
		return proc.Command{}, exit.Unavailable.Errorf(".NET cannot load %s, as its path has a %q; set MORPHSHIM_CACHE to another folder", bridge, os.PathListSeparator)
	}
	return proc.Command{Args: hc.args(), Env: append(hc.env(tuning), "DOTNET_STARTUP_HOOKS="+bridge), Dir: filepath.Dir(bridge)}, nil
}

// compiledBridge returns the bridge's assembly from the cache, compiling it in scratch on first use.
// Shims that start together each compile their own, and any one of the equal results serves.
func compiledBridge(ctx context.Context, scratch string) (string, error) {
	name := "bridge-" + cache.Key(fmt.Sprint(bridgeSources())) + ".dll"
	dir, noCache := cache.Dir("hc")
	cached := filepath.Join(dir, name)
	if noCache == nil && isAssembly(cached) {
		return cached, nil
	}
	compiled := filepath.Join(scratch, name)
	if err := compileBridge(ctx, compiled); err != nil {
		return "", err
	}
	assembly, err := os.ReadFile(compiled)
	if err != nil {
		return "", err
	}
	if noCache == nil && (isAssembly(cached) || textfile.Replace(cached, assembly) == nil) {
		return cached, nil
	}
	return compiled, nil
}

// isAssembly is false for the empty file that a power cut can leave.
func isAssembly(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}

// compileBridge calls the SDK's compiler directly: a project build would want a package feed.
func compileBridge(ctx context.Context, assembly string) error {
	dotnet, sdk, err := FindSDK(ctx)
	if err != nil {
		return err
	}
	dir := filepath.Dir(assembly)
	standard, err := os.ReadFile(filepath.Join(sdk, standardLibrary))
	if err != nil {
		return err
	}
	// Copies, because the compiler splits a path at commas and semicolons.
	files := bridgeSources()
	sources := slices.Sorted(maps.Keys(files))
	files["netstandard.dll"] = string(standard)
	if err := files.Write(dir); err != nil {
		return err
	}
	var output proc.Capture
	status, err := proc.Run(ctx, proc.Command{
		Args: append([]string{dotnet, filepath.Join(sdk, compiler), "-nologo", "-noconfig", "-nostdlib", "-optimize", "-deterministic",
			"-target:library", "-reference:netstandard.dll", "-out:" + filepath.Base(assembly)}, sources...),
		Env: append(runtimeEnv(nil), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1"),
		Dir: dir,
	}, &output)
	if err == nil && status.Code != 0 {
		return exit.Unavailable.Errorf("the .NET SDK in %s could not compile the host bridge (%s): %s", sdk, status.Text, summary(output.String()))
	}
	return err
}

const (
	compiler        = "Roslyn/bincore/csc.dll"
	standardLibrary = "ref/netstandard.dll" // lets one assembly load into any .NET version
)

var listedSDK = regexp.MustCompile(`(?m)^(\S+) \[(.*)\]\s*$`)

// FindSDK returns dotnet and the folder of its newest SDK.
func FindSDK(ctx context.Context) (dotnet, sdk string, err error) {
	const need = "host mode needs the .NET SDK once, to compile its bridge"
	if dotnet, err = findDotnet(); err != nil {
		return "", "", exit.Unavailable.Errorf("%s: %w", need, err)
	}
	var list proc.Capture
	if _, err := proc.Run(ctx, proc.Command{Args: []string{dotnet, "--list-sdks"}, Env: runtimeEnv(nil)}, &list); err != nil {
		return "", "", err
	}
	for _, listed := range slices.Backward(listedSDK.FindAllStringSubmatch(list.String(), -1)) {
		sdk = filepath.Join(listed[2], listed[1])
		if isAssembly(filepath.Join(sdk, compiler)) && isAssembly(filepath.Join(sdk, standardLibrary)) {
			return dotnet, sdk, nil
		}
	}
	return "", "", exit.Unavailable.Errorf("%s, and %s has none; install the SDK, not only the runtime", need, dotnet)
}
