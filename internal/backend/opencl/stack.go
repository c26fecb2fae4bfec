package opencl

import (
	"errors"
	"fmt"

	"github.com/parand-go/parand/internal/backend/driver"
)

// fitStack shrinks the work-groups of a user's kernel, which takes any shape, for a device that is a CPU.
// There all items of a work-group keep their variables on the stack of one thread, and overflowing it kills the process.
func fitStack(grid *driver.Grid, itemBytes, stackBytes int64) error {
	const driversOwn = 64 << 10
	if itemBytes > stackBytes-driversOwn {
		return fmt.Errorf("%w: the kernel's variables and their copies may take %d KiB, and this device runs it on a stack of %d KiB",
			errors.ErrUnsupported, itemBytes>>10, stackBytes>>10)
	}
	// A compiler may keep more than one copy of a variable.
	items, room := uint64(grid.Blocks)*uint64(grid.Threads), stackBytes/4
	for grid.Threads > 1 && int64(grid.Threads)*itemBytes > room {
		grid.Threads /= 2
	}
	grid.Blocks = uint32((items + uint64(grid.Threads) - 1) / uint64(grid.Threads))
	return nil
}
