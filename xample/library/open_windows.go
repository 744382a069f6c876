package library

import "golang.org/x/sys/windows"

// open looks for the libraries that xample.dll needs in its own folder, where FieldWorks has them.
func open(path string) (lookUp func(name string) (uintptr, error), err error) {
	windows.SetErrorMode(windows.SEM_FAILCRITICALERRORS | windows.SEM_NOGPFAULTERRORBOX) // nobody is there to close a dialog
	handle, err := windows.LoadLibraryEx(path, 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH)
	return func(name string) (uintptr, error) { return windows.GetProcAddress(handle, name) }, err
}
