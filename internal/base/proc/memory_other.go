//go:build !linux && !windows

package proc

import "golang.org/x/sys/unix"

// AvailableMemory is about how many bytes new processes can take: half of what the machine has.
func AvailableMemory() int64 {
	total, _ := unix.SysctlUint64("hw.memsize")
	return int64(total / 2)
}
