package opencl

import (
	"sync"
	"syscall"
)

// threadStackBytes returns the stack that a driver's threads get. The C library takes it from the process's
// limit, and gives 2 MiB if there is none. Intel's runtime picks a size itself, so a larger limit does not count.
var threadStackBytes = sync.OnceValue(func() int64 {
	const withoutLimit, usual = 2 << 20, 8 << 20
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_STACK, &limit); err != nil || limit.Cur > usual {
		return withoutLimit
	}
	return int64(limit.Cur)
})
