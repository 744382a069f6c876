package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var listedSDK = regexp.MustCompile(`(?m)^((\d+)\.\S+) \[(.*)\]\s*$`)

// CompileCSharp builds an assembly with the newest .NET SDK, in a folder that lasts for all of a
// package's tests, and puts its libraries beside it. One whose sources have a Main is a program.
func CompileCSharp(t testing.TB, name string, libraries []string, sources ...string) string {
	t.Helper()
	NeedTools(t, "dotnet")
	list, err := exec.Command("dotnet", "--list-sdks").Output()
	Must(t, err)
	listed := listedSDK.FindAllStringSubmatch(string(list), -1)
	if len(listed) == 0 {
		t.Skip("dotnet has no SDK")
	}
	newest := listed[len(listed)-1]
	version, major, sdks := newest[1], newest[2], newest[3]
	framework, _ := filepath.Glob(filepath.Join(sdks, "..", "packs", "Microsoft.NETCore.App.Ref", major+".*", "ref", "*", "*.dll"))

	dir, err := os.MkdirTemp(Scratch(), "")
	Must(t, err)
	assembly := filepath.Join(dir, name)
	options := []string{"-nologo", "-optimize", "-target:library", fmt.Sprintf(`-out:"%s"`, assembly)}
	for _, reference := range slices.Concat(framework, libraries) {
		options = append(options, fmt.Sprintf(`-reference:"%s"`, reference))
	}
	for _, library := range libraries {
		Must(t, os.WriteFile(filepath.Join(dir, filepath.Base(library)), []byte(Read(t, library)), 0o666))
	}
	if slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(Read(t, source), " Main(") }) {
		options = append(options, "-target:exe")
		config := fmt.Sprintf(`{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s.0.0"}}}`, major)
		Must(t, os.WriteFile(strings.TrimSuffix(assembly, ".dll")+".runtimeconfig.json", []byte(config), 0o666))
	}
	optionsFile := filepath.Join(t.TempDir(), "options") // too long for a command line on Windows
	Must(t, os.WriteFile(optionsFile, []byte(strings.Join(options, "\n")), 0o666))
	compile := exec.Command("dotnet", append([]string{filepath.Join(sdks, version, "Roslyn", "bincore", "csc.dll"), "@" + optionsFile}, sources...)...)
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return assembly
}
