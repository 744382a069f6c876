// Command generic-shim is the conformance adapter of package template.
package main

import (
	"morphshim/shims"
	"morphshim/template"
)

func main() { shims.Main(&template.Engine{}) }
