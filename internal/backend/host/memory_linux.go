package host

import "golang.org/x/sys/unix"

// Memory returns the machine's bytes of memory, or 0 if that is unknown.
func Memory() uint64 {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info)                          // which leaves zeros if it fails
	return uint64(info.Totalram) * uint64(info.Unit) //nolint:unconvert // it has 32 bits on some processors
}
