//go:build (amd64 || arm64) && !nogpu

package dynlib

import (
	"fmt"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// open does not search the working directory, where anyone may have put a file. A name with
// a folder is a path, which Windows wants in full, and the DLLs that it needs may lie beside it.
func open(name string) (uintptr, error) {
	var search uintptr = windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS
	if path, err := filepath.Abs(name); err == nil && filepath.Base(name) != name {
		name, search = path, search|windows.LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR
	}
	handle, err := windows.LoadLibraryEx(name, 0, search)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return uintptr(handle), nil
}

func lookup(handle uintptr, name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(handle), name)
}
