// Command xample-shim is the conformance adapter of package xample.
package main

import (
	"morphshim/internal/shim/batch"
	"morphshim/xample"
	_ "morphshim/xample/library" // lets this binary load xample.dll
)

func main() { batch.Main(&xample.Engine{}) }
