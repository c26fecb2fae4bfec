package gpu

import (
	"errors"
	"testing"
	"time"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/backend/usercode"
)

// These take the driver to use in place of the system's.

var AttachWith = attach

func OpenWith[D driver.Driver](load func() (D, error), name string) (*Device, error) {
	return open(name, backEndOf("cuda", load), backEndOf("opencl", load))
}

func DevicesWith[D driver.Driver](load func() (D, error)) ([]Info, error) {
	return devices(backEndOf("cuda", load))
}

// SetCode gives a program its device code, before the first launch.
func SetCode(p *Program, code string) { p.stamp, p.code = usercode.Stamp(code), code }

// SetGrid changes the threads in a block and in a grid until the test ends.
func SetGrid(t *testing.T, block, grid uint64) {
	oldBlock, oldGrid := blockThreads, gridThreads
	t.Cleanup(func() { blockThreads, gridThreads = oldBlock, oldGrid })
	blockThreads, gridThreads = block, grid
}

// GridTimes returns how long the first grids of a kernel take, if its threads each add so much.
func GridTimes(longestLaunch uint64, each time.Duration, grids int) (times []time.Duration) {
	for p := newPace(longestLaunch); len(times) < grids; p.adjust(times[len(times)-1]) {
		times = append(times, time.Duration(p.threads)*each)
	}
	return times
}

// FillBothWays fills one buffer as usual, and another by the kernel for stored words, which never guesses. Both get d's bits.
func FillBothWays(g *parand.Generator, usual, exact, words *Buffer[uint32], d interface{ Words() int }) error {
	s, err := samplerOf(d, 4)
	if err != nil {
		return err
	}
	return errors.Join(fill(g, usual.region(), d, 1, nil), exact.region().Do("fill", func(q device.Session) error {
		out := fillcode.Output{Address: uint64(exact.region().Start), N: uint64(exact.Len()), Size: 4, Dims: 1}
		return s.mapWords(q, fillcode.Words{Stored: uint64(words.region().Start)}, out)
	}))
}

// StageLocally has an OpenCL device stage tables as NVIDIA's does, on one multiprocessor.
func StageLocally(d *Device) { d.core().Stagers = fillcode.Stagers{Count: 1, Local: true} }

// SetProcessors changes how many multiprocessors a device counts on until the test ends.
func SetProcessors(t *testing.T, d *Device, n uint64) {
	old := d.core().Processors
	t.Cleanup(func() { d.core().Processors = old })
	d.core().Processors = n
}
