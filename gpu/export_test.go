package gpu

import "testing"

// These take the driver to use in place of the system's.
var (
	OpenWith    = open
	AttachWith  = attach
	DevicesWith = devices
)

// SetGrid changes the threads in a block and in a grid until the test ends.
func SetGrid(t *testing.T, block, grid uint64) {
	oldBlock, oldGrid := blockThreads, gridThreads
	t.Cleanup(func() { blockThreads, gridThreads = oldBlock, oldGrid })
	blockThreads, gridThreads = block, grid
}
