//go:build unix

package library

import "github.com/ebitengine/purego"

// open binds lazily, as libxample.so refers to functions that it neither has nor calls.
func open(path string) (lookUp func(name string) (uintptr, error), err error) {
	handle, err := purego.Dlopen(path, purego.RTLD_LAZY|purego.RTLD_LOCAL)
	return func(name string) (uintptr, error) { return purego.Dlsym(handle, name) }, err
}
