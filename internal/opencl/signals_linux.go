package opencl

import (
	"syscall"
	"unsafe"
)

// saveSignalHandlers returns a function that puts back the handlers of the signals that programs
// listen for. The LLVM in a driver such as PoCL replaces them as it starts, and then swallows
// SIGUSR1. Those of faults stay replaced, since a driver may need them.
func saveSignalHandlers() (restore func()) {
	const maskBytes = 8
	type action [4]uint64 // the kernel's struct sigaction
	saved := map[syscall.Signal]*action{}
	for _, s := range []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2} {
		old := new(action)
		if _, _, errno := syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(s), 0, uintptr(unsafe.Pointer(old)), maskBytes, 0, 0); errno == 0 {
			saved[s] = old
		}
	}
	return func() {
		for s, old := range saved {
			_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(s), uintptr(unsafe.Pointer(old)), 0, maskBytes, 0, 0) // the kernel gave it, so takes it
		}
	}
}
