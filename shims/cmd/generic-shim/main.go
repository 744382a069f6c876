// Command generic-shim is the conformance adapter of package template.
package main

import (
	"morphshim/internal/shim/batch"
	"morphshim/template"
)

func main() { batch.Main(&template.Engine{}) }
