// Command hcdll-shim is the conformance adapter of package hcdll.
package main

import (
	"morphshim/hcdll"
	"morphshim/shims"
)

func main() { shims.Main(&hcdll.Engine{}) }
