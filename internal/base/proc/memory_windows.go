package proc

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var globalMemoryStatusEx = windows.NewLazySystemDLL("kernel32.dll").NewProc("GlobalMemoryStatusEx")

// AvailableMemory is about how many bytes new processes can take.
func AvailableMemory() int64 {
	var status struct { // MEMORYSTATUSEX
		size      uint32
		_         uint32
		_         uint64
		available uint64
		_         [5]uint64
	}
	status.size = uint32(unsafe.Sizeof(status))
	globalMemoryStatusEx.Call(uintptr(unsafe.Pointer(&status)))
	return int64(status.available)
}
