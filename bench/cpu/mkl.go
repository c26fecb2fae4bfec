package main

import (
	"fmt"
	"log"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/dynlib"
)

// An mkl is a stream of oneMKL's vector statistics library. Its methods
// return one function for each of its ways to fill a slice, or none if it is nil.
type mkl struct {
	library *dynlib.Library
	stream  uintptr
}

func openMKL(path string) (*mkl, error) {
	if err := claimIntelProcessor(); err != nil {
		return nil, fmt.Errorf("it would run its slow generic code: %w", err)
	}
	library, err := dynlib.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; install conda-forge's mkl=2024.2.2 and name its libmkl_rt.so.2 with -mkl", err)
	}
	const sequential = 1 // from mkl_service.h
	m := &mkl{library: library}
	function[func(int32) int32](m, "MKL_Set_Threading_Layer")(sequential)
	return m.on(mklPhilox, 1), nil
}

// Engines, from mkl_vsl_defines.h.
const (
	mklMRG32k3a = 3 << 20
	mklSobol    = 6 << 20
	mklMT19937  = 8 << 20
	mklSFMT     = 13 << 20
	mklPhilox   = 16 << 20
)

// on returns a stream of another engine. Sobol takes its dimensions as the seed.
func (m *mkl) on(engine int32, seed uint32) *mkl {
	if m == nil {
		return nil
	}
	other := &mkl{library: m.library}
	checkMKL(function[func(*uintptr, int32, uint32) int32](m, "vslNewStream")(&other.stream, engine, seed))
	return other
}

// outputs are an engine's own, which for MRG32k3a are less work than 32 even bits.
func (m *mkl) outputs(dst []uint32) []func() { return ways(m, "viRngUniformBits", 1, dst, [4]int32{}) }

func function[F any](m *mkl, name string) (f F) {
	var address dynlib.Func
	if err := m.library.Bind(map[string]*dynlib.Func{name: &address}); err != nil {
		log.Fatal(err)
	}
	dynlib.Register(&f, address)
	return f
}

func checkMKL(status int32) {
	if status != 0 {
		log.Fatalf("oneMKL failed with status %d", status)
	}
}

// A generate is a function of oneMKL with the most parameters that any has. C
// ignores the arguments that a function does not take.
type generate[P any] = func(method int32, stream uintptr, n int32, dst unsafe.Pointer, a, b, c, d P) int32

func ways[T, P any](m *mkl, name string, methods int32, dst []T, parameters [4]P) (runs []func()) {
	if m == nil {
		return nil
	}
	f, p := function[generate[P]](m, name), parameters
	for method := range methods {
		runs = append(runs, func() {
			checkMKL(f(method, m.stream, int32(len(dst)), unsafe.Pointer(&dst[0]), p[0], p[1], p[2], p[3]))
		})
	}
	return runs
}

func (m *mkl) bits(dst []uint32) []func() { return ways(m, "viRngUniformBits32", 1, dst, [4]int32{}) }

func (m *mkl) integers(dst []uint32, n int32) []func() {
	return ways(m, "viRngUniform", 1, dst, [4]int32{0, n})
}

func (m *mkl) uniform32(dst []float32) []func() {
	return ways(m, "vsRngUniform", 1, dst, [4]float32{0, 1})
}

func (m *mkl) uniform64(dst []float64) []func() {
	return ways(m, "vdRngUniform", 1, dst, [4]float64{0, 1})
}

func (m *mkl) normal32(dst []float32) []func() {
	return ways(m, "vsRngGaussian", 3, dst, [4]float32{0, 1})
}

func (m *mkl) normal64(dst []float64) []func() {
	return ways(m, "vdRngGaussian", 3, dst, [4]float64{0, 1})
}

func (m *mkl) logNormal32(dst []float32) []func() {
	return ways(m, "vsRngLognormal", 2, dst, [4]float32{0, 1, 0, 1})
}

func (m *mkl) logNormal64(dst []float64) []func() {
	return ways(m, "vdRngLognormal", 2, dst, [4]float64{0, 1, 0, 1})
}

func (m *mkl) poisson(dst []uint32, lambda float64) []func() {
	return ways(m, "viRngPoisson", 2, dst, [4]float64{lambda})
}

func (m *mkl) exponential(dst []float64) []func() {
	return ways(m, "vdRngExponential", 1, dst, [4]float64{0, 1})
}

func (m *mkl) gamma(dst []float64, shape float64) []func() {
	return ways(m, "vdRngGamma", 1, dst, [4]float64{shape, 0, 1})
}

func (m *mkl) binomial(dst []uint32, n int32, p float64) []func() {
	if m == nil {
		return nil
	}
	f := function[func(method int32, stream uintptr, n int32, dst unsafe.Pointer, trials int32, p float64) int32](m, "viRngBinomial")
	return []func(){func() { checkMKL(f(0, m.stream, int32(len(dst)), unsafe.Pointer(&dst[0]), n, p)) }}
}
