// Package probe has small kernels that test operations which GPU compilers have got wrong, or are
// allowed to change. They are translated like a user's, and Go's own result on the CPU is the
// reference.
package probe

//go:generate go tool parand-compile

import (
	"errors"
	"slices"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/kernel"
)

// A Probe is a kernel and its launcher.
type Probe struct {
	Name   string
	kernel func(t *kernel.Thread, out []uint64)
	launch func(d *gpu.Device, g *parand.Generator, threads kernel.Range, out *gpu.Buffer[uint64]) error
}

// All lists the probes.
var All = []Probe{
	{"a negation inside min or max", nestedExtremes, launchNestedExtremes},
	{"a negation before a shift", shiftedNegation, launchShiftedNegation},
	{"wrapping in 8 and 16 bits", narrowWrap, launchNarrowWrap},
	{"integer division and long shifts", wideIntegers, launchWideIntegers},
	{"float32 arithmetic", floats32, launchFloats32},
	{"a sum of float32 constants", foldedSum, launchFoldedSum},
	{"float64 arithmetic", floats64, launchFloats64},
	{"draws with constant parameters", draws, launchDraws},
	{"atomics", atomics, launchAtomics},
	{"32 KiB of local variables", largeLocals, launchLargeLocals},
}

const threads = 4096

// Run returns an error if any thread's result on the device differs from the CPU's.
func (p Probe) Run(device *gpu.Device) error {
	want, got := make([]uint64, threads), make([]uint64, threads)
	if err := parand.Fill(parand.New(1), want, dist.NewBits[uint64]()); err != nil {
		return err
	}
	buffer, err := gpu.Alloc[uint64](device, threads)
	if err != nil {
		return err
	}
	if err := errors.Join(
		buffer.CopyFrom(want), p.launch(device, parand.New(2), kernel.Threads(threads), buffer), buffer.CopyTo(got), buffer.Close(),
		kernel.Run(parand.New(2), kernel.Threads(threads), func(t *kernel.Thread) { p.kernel(t, want) }),
	); err != nil {
		return err
	}
	if !slices.Equal(got, want) {
		return errors.New("the device's bits differ from the CPU's")
	}
	return nil
}
