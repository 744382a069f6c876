package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/dev/csharp"
)

// CompileCSharp builds an assembly with the newest .NET SDK, in a folder that lasts for all of a package's tests,
// and puts its libraries beside it. One whose sources have a Main is a program for that .NET, and any other a
// library for .NET Standard.
func CompileCSharp(t testing.TB, name string, libraries []string, sources ...string) string {
	t.Helper()
	NeedTools(t, "dotnet")
	sdk, err := csharp.FindSDK()
	if err != nil {
		skipOrFail(t, err.Error())
	}
	dir, err := os.MkdirTemp(Scratch(), "")
	Must(t, err)
	assembly := filepath.Join(dir, name)
	for _, library := range libraries {
		Must(t, os.WriteFile(filepath.Join(dir, filepath.Base(library)), []byte(Read(t, library)), 0o666))
	}
	options := append(sdk.StandardOptions(), "-target:library")
	if slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(Read(t, source), " Main(") }) {
		options = []string{"-nologo", "-optimize", "-target:exe"}
		framework, _ := filepath.Glob(filepath.Join(sdk.Dir, "..", "..", "packs", "Microsoft.NETCore.App.Ref", sdk.Major+".*", "ref", "*", "*.dll"))
		libraries = slices.Concat(libraries, framework)
		config := fmt.Sprintf(`{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s.0.0"}}}`, sdk.Major)
		Must(t, os.WriteFile(strings.TrimSuffix(assembly, ".dll")+".runtimeconfig.json", []byte(config), 0o666))
	}
	var references string
	for _, library := range libraries {
		references += fmt.Sprintf(`-reference:"%s"`+"\n", library)
	}
	referencesFile := filepath.Join(t.TempDir(), "references") // too long for a command line on Windows
	Must(t, os.WriteFile(referencesFile, []byte(references), 0o666))
	compile := exec.Command("dotnet", slices.Concat([]string{sdk.Compiler(), "@" + referencesFile, "-out:" + assembly}, options, sources)...)
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return assembly
}
