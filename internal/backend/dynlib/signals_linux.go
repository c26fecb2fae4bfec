package dynlib

import (
	"sync"
	"syscall"
	"unsafe"
)

// An Action is the kernel's struct sigaction.
type Action struct{ handler, flags, restorer, mask uint64 }

// ignore is SIG_IGN. Handlers above it are functions.
const ignore = 1

// sigaction takes nil for either action. It fails only for a signal that cannot have a handler.
func sigaction(s syscall.Signal, replacement, old *Action) {
	_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(s),
		uintptr(unsafe.Pointer(replacement)), uintptr(unsafe.Pointer(old)), unsafe.Sizeof(old.mask), 0, 0)
}

// GuardedActions returns the signal actions that GuardSignals restores. SIGFPE is left to the
// driver, because a driver's kernels can raise it and Go does not.
func GuardedActions() map[syscall.Signal]Action {
	actions := map[syscall.Signal]Action{}
	for s := syscall.SIGHUP; s <= syscall.SIGSYS; s++ {
		var a Action
		sigaction(s, nil, &a)
		actions[s] = a
	}
	delete(actions, syscall.SIGFPE)
	return actions
}

// Guards that overlap share the actions from before the first, since the others may find a library's.
var guards struct {
	sync.Mutex
	count int
	saved map[syscall.Signal]Action
}

// GuardSignals returns a function that undoes what a library has done to signal handlers meanwhile.
// Compilers need it. PoCL's LLVM installs handlers that swallow SIGUSR1 and can turn the panic of
// a nil pointer into a crash. NVRTC puts Go's back without their flags, so that Ctrl-C crashes.
func GuardSignals() (restore func()) {
	guards.Lock()
	defer guards.Unlock()
	if guards.count++; guards.count == 1 {
		guards.saved = GuardedActions()
	}
	return restoreSignals
}

func restoreSignals() {
	guards.Lock()
	defer guards.Unlock()
	guards.count--
	ofGo := guards.saved[syscall.SIGURG] // which preempts goroutines
	for s, now := range GuardedActions() {
		isForeign := now.handler > ignore && now != ofGo // any other change is the work of os/signal
		if was := guards.saved[s]; isForeign && now != was {
			sigaction(s, &was, nil)
		}
	}
}
