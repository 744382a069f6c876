// Command xample-shim is the conformance adapter of package xample.
package main

import (
	"morphshim/shims"
	"morphshim/xample"
)

func main() { shims.Main(&xample.Engine{}) }
