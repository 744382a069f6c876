// Command hcdll-shim is the conformance adapter of package hcdll.
package main

import (
	"morphshim/hcdll"
	"morphshim/internal/shim/batch"
)

func main() { batch.Main(&hcdll.Engine{}) }
