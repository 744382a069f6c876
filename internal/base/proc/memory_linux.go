package proc

import (
	"fmt"
	"math"
	"os"
	"strings"
)

// AvailableMemory is about how many bytes new processes can take, within a container's limit too.
func AvailableMemory() int64 {
	available := int64(math.MaxInt64)
	info, _ := os.ReadFile("/proc/meminfo")
	if _, rest, found := strings.Cut(string(info), "MemAvailable:"); found {
		var kilobytes int64
		fmt.Sscan(rest, &kilobytes)
		available = kilobytes << 10
	}
	for _, path := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		var limit int64
		text, _ := os.ReadFile(path)
		if _, err := fmt.Sscan(string(text), &limit); err == nil {
			available = min(available, limit)
		}
	}
	return available
}
