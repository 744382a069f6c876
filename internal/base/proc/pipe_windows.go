package proc

import "os"

func outputPipe() (reader, writer *os.File, err error) { return os.Pipe() }

// awaitOutput need not wait, as no descendant escapes a job object.
func awaitOutput(*os.File, <-chan struct{}) error { return nil }
