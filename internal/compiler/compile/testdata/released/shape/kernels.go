package shape

import (
	"github.com/parand-go/parand"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/kernel"
)

//parand:kernel
func double(t *kernel.Thread, x *int) { *x *= 2 }

// Double is SECRET, in a file that happens to have a device file's name.
func Double(device *gpu.Device, x int) (int, error) {
	err := launchDouble(device, parand.New(seed), kernel.Threads(1), &x)
	return x, err
}

const seed = 1 // SECRET too
