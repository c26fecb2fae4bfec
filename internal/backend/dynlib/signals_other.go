//go:build !linux

package dynlib

// GuardSignals does nothing: only libraries for Linux are known to replace handlers.
func GuardSignals() (restore func()) { return func() {} }
