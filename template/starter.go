package template

import (
	"embed"
	"fmt"
	"io/fs"
	"runtime"
	"strings"

	"morphshim/internal/base/textfile"
)

//go:embed example/engine.go example/engine.yaml example/words.txt example/suite starters
var embedded embed.FS

// ExampleCase is the id of the one case in ExampleSuite.
const ExampleCase = "languages/toy"

func embeddedFolder(dir string) textfile.Folder {
	sub, _ := fs.Sub(embedded, dir)
	files, _ := textfile.LoadFolder(sub) // embedded files cannot fail to read
	return files
}

// ExampleSuite is a suite of one case, for the starter engines and any engine that reads HermitCrab XML.
func ExampleSuite() textfile.Folder { return embeddedFolder("example/suite") }

// Starter is the worked example, with its engine in the given language.
func Starter(language string) (textfile.Folder, error) {
	files := embeddedFolder("example")
	var source, program string
	switch language {
	case "go":
		return files, nil
	case "node":
		source, program = "engine.js", "node"
	case "python":
		source, program = "engine.py", "python3"
		if runtime.GOOS == "windows" {
			program = "python"
		}
	default:
		return nil, fmt.Errorf("--lang is %q; write python, go or node", language)
	}
	delete(files, "engine.go")
	files[source] = embeddedFolder("starters")[source]
	files["engine.yaml"] = strings.Replace(files["engine.yaml"], "[go, run, engine.go]", "["+program+", "+source+"]", 1)
	return files, nil
}
