// Package curand is cuRAND's host API, with cuRAND's numbers, on the CPU and on
// NVIDIA GPUs. It never loads that library, and needs no cgo.
//
// Words and uniforms equal cuRAND's bit for bit, and normals to within rounding.
// Poisson values are exact, and so differ. A [Generator] and a [DeviceGenerator] agree
// with each other to the bit. docs/curand.md goes through cuRAND call by call.
//
// New programs are better served by package parand, whose values do not depend on
// the history of calls.
package curand

import (
	"errors"
	"fmt"

	"github.com/parand-go/parand/gpu"
)

// Version returns the version of cuRAND whose output this package reproduces, in the format of
// curandGetVersion.
func Version() int { return 10400 }

// Failures that errors.Is can tell apart, besides those of package gpu.
var (
	// ErrType: the generator's Type does not have the setting or the output.
	ErrType = errors.New("wrong type of generator")
	// ErrOutOfRange: an argument is not allowed.
	ErrOutOfRange = errors.New("argument out of range")
	// ErrLengthNotMultiple: the number of values is no multiple of the dimensions.
	ErrLengthNotMultiple = errors.New("length is not a multiple of the dimensions")
	// ErrClosed: the generator, or something that it needs, has been closed.
	ErrClosed = gpu.ErrClosed
)

func fail(kind error, format string, args ...any) error {
	return fmt.Errorf("curand: %w: "+format, append([]any{kind}, args...)...)
}

// A Type selects an engine. Its numeric value is that of cuRAND's curandRngType_t.
type Type int

// The types. Constructors also take cuRAND's defaults: 100 for XORWOW, and 200 for Sobol32.
const (
	XORWOW           Type = 101
	MRG32k3a         Type = 121
	MTGP32           Type = 141
	MT19937          Type = 142
	Philox           Type = 161
	Sobol32          Type = 201
	ScrambledSobol32 Type = 202
	Sobol64          Type = 203
	ScrambledSobol64 Type = 204
)

// typeNames are part of saved state. Those of the pseudo-random types are a lanes.Engine.
var typeNames = map[Type]string{
	XORWOW: "xorwow", MRG32k3a: "mrg32k3a", MTGP32: "mtgp32", MT19937: "mt19937", Philox: "philox4x32-10",
	Sobol32: "sobol32", ScrambledSobol32: "scrambled_sobol32", Sobol64: "sobol64", ScrambledSobol64: "scrambled_sobol64",
}

func (t Type) String() string {
	if name, ok := typeNames[t]; ok {
		return name
	}
	return fmt.Sprintf("Type(%d)", int(t))
}

func (t Type) isQuasi() bool     { return t >= Sobol32 }
func (t Type) isScrambled() bool { return t == ScrambledSobol32 || t == ScrambledSobol64 }

func (t Type) bits() int {
	if t >= Sobol64 {
		return 64
	}
	return 32
}

// An Ordering is a way to interleave an engine's subsequences. Its numeric value is that of
// cuRAND's curandOrdering_t. cuRAND's dynamic ordering is not offered, since its values depend on
// the GPU.
type Ordering int

// The orderings. Best is the same as Default, and only XORWOW has Seeded. Sobol points have only
// one order, and accept Default for it.
const (
	Best         Ordering = 100
	Default      Ordering = 101
	Seeded       Ordering = 102
	Legacy       Ordering = 103
	QuasiDefault Ordering = 201
)
