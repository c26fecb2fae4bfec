//go:build !linux

package opencl

// saveSignalHandlers does nothing: only drivers for Linux are known to replace them.
func saveSignalHandlers() (restore func()) { return func() {} }
