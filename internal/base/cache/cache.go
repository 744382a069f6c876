// Package cache keeps what is costly to make in the user's cache folder, by the identity of its sources.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
)

// Variable names the environment variable that moves the cache.
const Variable = "MORPHSHIM_CACHE"

// Dir returns a folder of the cache, which only this user can enter.
func Dir(name string) (string, error) {
	root := os.Getenv(Variable)
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("no cache folder: %w; set %s", err, Variable)
		}
		root = filepath.Join(user, "morphshim")
	}
	dir, err := filepath.Abs(filepath.Join(root, name))
	if err == nil {
		err = MakePrivate(dir)
	}
	if err != nil {
		return "", fmt.Errorf("cannot use the cache folder: %w; set %s to a folder of your own", err, Variable)
	}
	return dir, nil
}

// Key is a short name that changes with any of the texts.
func Key(texts ...string) string {
	hash := sha256.New()
	for _, text := range texts {
		fmt.Fprintf(hash, "%d:%s", len(text), text)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// Stamps returns, for each file, text that changes whenever the file is written or replaced.
func Stamps(paths ...string) []string {
	stamps := make([]string, len(paths))
	for i, path := range paths {
		stamps[i] = path
		if info, err := os.Stat(path); err == nil {
			stamps[i] = fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano(), changeStamp(path, info))
		}
	}
	return stamps
}
