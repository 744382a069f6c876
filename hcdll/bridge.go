package hcdll

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/textfile"
	"morphshim/internal/shim/batch"
)

//go:generate go run ./bridge/build

// bridgeAssembly is compiled from the C# in bridge/, for .NET Standard 2.0, so that no user needs a compiler.
//
//go:embed bridge/bridge.dll
var bridgeAssembly string

// anyRuntime lets dotnet run the bridge as a program, on the newest .NET that it has.
const anyRuntime = `{"runtimeOptions": {"rollForward": "LatestMajor", "framework": {"name": "Microsoft.NETCore.App", "version": "3.1.0"}}}`

// bridgeName is an .exe only where Windows is to run it.
func (i Install) bridgeName() string {
	if !i.HasTool && i.runner == "" {
		return "morphshim-bridge.exe"
	}
	return "morphshim-bridge.dll"
}

func (i Install) bridgeFiles() textfile.Folder {
	return textfile.Folder{i.bridgeName(): bridgeAssembly, "morphshim-bridge.runtimeconfig.json": anyRuntime}
}

// bridgeCommand starts the bridge that lies in dir: inside the tool if there is one, and otherwise as a program.
func (i Install) bridgeCommand(dir string, tuning []string) (proc.Command, error) {
	bridge := filepath.Join(dir, i.bridgeName())
	if !i.HasTool {
		return proc.Command{Args: i.command(bridge, i.folders...), Env: i.env(tuning), Dir: dir}, nil
	}
	if strings.ContainsRune(bridge, os.PathListSeparator) {
		return proc.Command{}, exit.Unavailable.Errorf(".NET cannot load %s, as its path has a %q; point TMPDIR (TEMP on Windows) to another folder", bridge, os.PathListSeparator)
	}
	return proc.Command{Args: i.command(i.Path), Env: append(i.env(tuning), "DOTNET_STARTUP_HOOKS="+bridge), Dir: dir}, nil
}

// bridged is the command for a process of this job's own.
func (i Install) bridged(job *batch.Job, tuning []string) (proc.Command, error) {
	dir, err := job.TempDir()
	if err != nil {
		return proc.Command{}, err
	}
	if err := i.bridgeFiles().Write(dir); err != nil {
		return proc.Command{}, fmt.Errorf("cannot write the bridge: %w; make room in the temporary folder", err)
	}
	return i.bridgeCommand(dir, tuning)
}
