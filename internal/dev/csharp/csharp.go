// Package csharp finds the C# compiler for go generate and for tests. No released program needs one.
package csharp

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"morphshim/internal/base/cache"
)

// SDK is a .NET SDK. Its compiler is called directly, as a project build would want a package feed.
type SDK struct {
	Dir   string
	Major string // of its version
}

var listedSDK = regexp.MustCompile(`(?m)^((\d+)\.\S+) \[(.*)\]\s*$`)

// FindSDK returns the newest that the dotnet on PATH has.
func FindSDK() (SDK, error) {
	list, err := exec.Command("dotnet", "--list-sdks").Output()
	if err != nil {
		return SDK{}, fmt.Errorf("install the .NET SDK, and put dotnet on PATH: %w", err)
	}
	listed := listedSDK.FindAllStringSubmatch(string(list), -1)
	if len(listed) == 0 {
		return SDK{}, errors.New("dotnet has no SDK; install one")
	}
	newest := listed[len(listed)-1]
	return SDK{Dir: filepath.Join(newest[3], newest[1]), Major: newest[2]}, nil
}

// Compiler is for dotnet to run.
func (s SDK) Compiler() string { return filepath.Join(s.Dir, "Roslyn", "bincore", "csc.dll") }

// StandardOptions compile for .NET Standard 2.0, which runs on .NET, the .NET Framework and Mono.
func (s SDK) StandardOptions() []string {
	return []string{"-nologo", "-noconfig", "-nostdlib", "-optimize", "-reference:" + filepath.Join(s.Dir, "ref", "netstandard.dll")}
}

// Sources lists a folder's C# files, with a stamp that changes with any of them.
func Sources(dir string) (paths []string, stamp string, err error) {
	if paths, err = filepath.Glob(filepath.Join(dir, "*.cs")); err != nil {
		return nil, "", err
	}
	var texts []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, "", err
		}
		texts = append(texts, string(text))
	}
	return paths, cache.Key(texts...), nil
}
