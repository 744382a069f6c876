// Command morphshim runs conformance suites, checks adapters and starts new engines.
package main

import "morphshim/toolkit"

func main() { toolkit.Main() }
