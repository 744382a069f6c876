// Command morphshim runs conformance suites, checks adapters and starts new engines.
package main

import "morphshim/internal/tool/command"

func main() { command.Main() }
