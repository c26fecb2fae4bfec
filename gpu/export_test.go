package gpu

import (
	"testing"

	"github.com/parand-go/parand/internal/driver"
)

// These take the driver to use in place of the system's.

var AttachWith = attach

func OpenWith[D driver.Driver](load func() (D, error), name string) (*Device, error) {
	return open(name, backEndOf("cuda", load), backEndOf("opencl", load))
}

func DevicesWith[D driver.Driver](load func() (D, error)) ([]Info, error) {
	return devices(backEndOf("cuda", load))
}

// SetGrid changes the threads in a block and in a grid until the test ends.
func SetGrid(t *testing.T, block, grid uint64) {
	oldBlock, oldGrid := blockThreads, gridThreads
	t.Cleanup(func() { blockThreads, gridThreads = oldBlock, oldGrid })
	blockThreads, gridThreads = block, grid
}
