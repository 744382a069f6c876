//go:build unix

package cache

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// MakePrivate creates a folder that only this user can enter, and refuses another user's.
func MakePrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	var stat unix.Stat_t
	if err := unix.Lstat(dir, &stat); err != nil {
		return err
	}
	if int(stat.Uid) != os.Geteuid() || stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		return fmt.Errorf("%s is a link, or belongs to another user", dir)
	}
	if stat.Mode&0o077 != 0 {
		return os.Chmod(dir, 0o700)
	}
	return nil
}

// changeStamp notices a copy that keeps the size and the modification time.
func changeStamp(path string, _ os.FileInfo) any {
	var stat unix.Stat_t
	unix.Stat(path, &stat)
	return [2]int64{int64(stat.Ino), stat.Ctim.Nano()}
}
