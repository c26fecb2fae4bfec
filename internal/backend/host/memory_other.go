//go:build !linux && !darwin

package host

// Memory returns 0, since the machine's bytes of memory are unknown.
func Memory() uint64 { return 0 }
