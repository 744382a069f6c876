// Command hcdll-shim is the conformance adapter of package hcdll.
package main

import (
	"morphshim/hcdll"
	"morphshim/internal/batch"
)

func main() { batch.Main(&hcdll.Engine{}) }
