package lookup

import (
	"fmt"
	"io"
	"os"

	"morphshim/shims"
)

func inspectHFST(_ *shims.Job, transducer string, command []string) ([]string, error) {
	file, err := os.Open(transducer)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	const magic = "HFST\x00"
	if start, _ := io.ReadAll(io.LimitReader(file, int64(len(magic)))); string(start) != magic {
		return nil, fmt.Errorf("%s is not an HFST transducer; compile one with hfst-lexc, or convert one with hfst-fst2fst", transducer)
	}
	return command, nil
}
