package host

import "golang.org/x/sys/unix"

// Memory returns the machine's bytes of memory, or 0 if that is unknown.
func Memory() uint64 {
	bytes, _ := unix.SysctlUint64("hw.memsize")
	return bytes
}
