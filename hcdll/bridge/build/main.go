// Build compiles the bridge with the newest .NET SDK. go generate runs it in the folder hcdll.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"morphshim/internal/dev/csharp"
)

func main() {
	if err := build("bridge"); err != nil {
		log.Fatal(err)
	}
}

func build(dir string) error {
	sources, stamp, err := csharp.Sources(dir)
	if err != nil {
		return err
	}
	sdk, err := csharp.FindSDK()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "bridge")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	// The assembly says which sources it was made from, so that a test can tell without a compiler if it is stale.
	stampFile := filepath.Join(scratch, "Stamp.cs")
	if err := os.WriteFile(stampFile, fmt.Appendf(nil, `[assembly: System.Reflection.AssemblyMetadata("sources", "%s")]`, stamp), 0o600); err != nil {
		return err
	}
	args := append(sdk.StandardOptions(), "-target:exe", "-warnaserror", "-deterministic", "-pathmap:"+scratch+"=.",
		"-out:"+filepath.Join(scratch, "morphshim-bridge.dll"), stampFile)
	compile := exec.Command("dotnet", append(append([]string{sdk.Compiler()}, args...), sources...)...)
	if output, err := compile.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	assembly, err := os.ReadFile(filepath.Join(scratch, "morphshim-bridge.dll"))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "bridge.dll"), assembly, 0o644)
}
