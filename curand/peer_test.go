package curand_test

import (
	"errors"
	"flag"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/internal/testing/libcurand"
)

var (
	seed   = flag.Uint64("seed", 1, "of the random calls")
	rounds = flag.Int("rounds", 6, "random generators of each type")
)

var openPeer = sync.OnceValues(func() (*libcurand.Library, error) {
	return libcurand.Open(filepath.Join(libcurand.Dir(), "lib", "libcurand.so.10"))
})

func needPeer(t *testing.T) *libcurand.Library {
	t.Helper()
	libcurand.Need(t)
	library, err := openPeer()
	check(t, err)
	return library
}

// peersTables returns the option that gives a type cuRAND's output, if it needs one.
func peersTables(t *testing.T, typ curand.Type) []curand.Option {
	t.Helper()
	switch typ {
	case curand.ScrambledSobol32:
		return []curand.Option{curand.WithScramble32(peersTable[[32]uint32](t, "curandGetDirectionVectors32", 102), peersTable[uint32](t, "curandGetScrambleConstants32", 0))}
	case curand.ScrambledSobol64:
		return []curand.Option{curand.WithScramble64(peersTable[[64]uint64](t, "curandGetDirectionVectors64", 104), peersTable[uint64](t, "curandGetScrambleConstants64", 0))}
	}
	return nil
}

func peersTable[T any](t *testing.T, function string, set uintptr) []T {
	t.Helper()
	var first *T
	check(t, needPeer(t).Call(function, uintptr(unsafe.Pointer(&first)), set))
	return unsafe.Slice(first, curand.MaxDimensions)
}

type peer struct {
	libcurand.Generator
	device *gpu.Device // nil for the host
}

func (p peer) SetSeed(seed uint64) error     { return p.Set("curandSetPseudoRandomGeneratorSeed", seed) }
func (p peer) SetOffset(offset uint64) error { return p.Set("curandSetGeneratorOffset", offset) }
func (p peer) Close() error                  { return p.Set("curandDestroyGenerator", 0) }

func (p peer) SetOrdering(o curand.Ordering) error {
	return p.Set("curandSetGeneratorOrdering", uint64(o))
}

func (p peer) SetDimensions(dims int) error {
	return p.Set("curandSetQuasiRandomGeneratorDimensions", uint64(dims))
}

var peersNames = map[string]string{
	"u32": "", "u64": "LongLong", "uniform_f32": "Uniform", "uniform_f64": "UniformDouble", "normal_f32": "Normal", "normal_f64": "NormalDouble",
	"lognormal_f32": "LogNormal", "lognormal_f64": "LogNormalDouble", "poisson": "Poisson", "poisson_of": "Poisson",
}

func (p peer) generate(c call) (values, error) {
	fill, v := must(p.Bound("curandGenerate"+peersNames[c.Output], c.a, c.b)), values{c, make([]byte, c.N*c.size())}
	if p.device == nil {
		var pinner runtime.Pinner
		defer pinner.Unpin()
		pinner.Pin(&v.bytes[0])
		return v, fill(uintptr(unsafe.Pointer(&v.bytes[0])), c.N)
	}
	buffer := must(gpu.Alloc[byte](p.device, len(v.bytes)))
	return v, errors.Join(fill(buffer.Pointer(), c.N), buffer.CopyTo(v.bytes), buffer.Close())
}

func randomSetUp(r *rand.Rand, typ curand.Type) setUp {
	s := setUp{typ: typ, seed: r.Uint64() >> (r.IntN(3) * 32), dims: 1, offset: r.Uint64() >> (2 + r.IntN(70))}
	orderings := []curand.Ordering{curand.Default, curand.Legacy, curand.Best, curand.Seeded}
	s.ordering = orderings[r.IntN(map[curand.Type]int{curand.XORWOW: 3, curand.MRG32k3a: 2, curand.Philox: 2, curand.MTGP32: 2, curand.MT19937: 1}[typ]+1)]
	if typ >= curand.Sobol32 {
		s.dims = 1 + r.IntN(curand.MaxDimensions>>r.IntN(14))
	}
	return s
}

// randomCalls mixes lengths that end within a cell, a row and an epoch.
func randomCalls(r *rand.Rand, s setUp) (calls []call) {
	outputs := slices.Sorted(maps.Keys(peersNames))
	for len(calls) < 12 {
		c := call{Output: outputs[r.IntN(len(outputs))], N: s.dims * (1 + r.IntN(max(1, (3<<20>>r.IntN(22))/s.dims))), a: float64(r.IntN(3)) / 2, b: float64(1+r.IntN(2)) / 2}
		if strings.HasPrefix(c.Output, "poisson") {
			c.a = []float64{0.5, 30, 1999, 2000, 3e5}[r.IntN(5)]
		}
		if wrongWords := map[bool]string{true: "u32", false: "u64"}[s.typ >= curand.Sobol64]; c.Output != wrongWords {
			calls = append(calls, c)
		}
	}
	return calls
}

func compareWithPeer(t *testing.T, d *gpu.Device, typ curand.Type, error32, error64 float64) {
	t.Helper()
	library, r := needPeer(t), rand.New(rand.NewPCG(*seed, uint64(typ)))
	options, n := peersTables(t, typ), *rounds
	if typ == curand.MT19937 || typ == curand.MRG32k3a { // cuRAND takes seconds to start these
		n = (n + 2) / 3
	}
	for range n {
		s, g, p := randomSetUp(r, typ), newOurs(d, typ, options...), peer{must(library.New(int(typ), d != nil)), d}
		switch typ {
		case curand.MTGP32, curand.MT19937:
			s.offset = 0
		case curand.ScrambledSobol64:
			s.offset %= 1 << 31 // cuRAND drops the high half
		}
		check(t, errors.Join(s.apply(g), s.apply(p)))
		calls := randomCalls(r, s)
		for number, c := range calls {
			if strings.Contains(c.Output, "normal") && typ <= curand.MRG32k3a {
				c.N += c.N % 2
			} else if typ <= curand.MRG32k3a {
				c.a = min(c.a, 1999) // from there cuRAND's Poisson draws pairs of normals
			}
			got, want := must(g.generate(c)), must(p.generate(c))
			for i := 0; i < c.N && !strings.HasPrefix(c.Output, "poisson"); i++ {
				if !s.matches(c, got.bits(i), want.bits(i), error32, error64) {
					t.Fatalf("%+v, after %v: value %d is %x (%v), want %x (%v)", s, calls[:number+1], i, got.bits(i), c.float(got.bits(i)), want.bits(i), c.float(want.bits(i)))
				}
			}
		}
		check(t, errors.Join(g.Close(), p.Close()))
	}
}

func TestAgainstCuRANDOnTheHost(t *testing.T) {
	for _, typ := range allTypes {
		t.Run(typ.String(), func(t *testing.T) {
			t.Parallel()
			compareWithPeer(t, nil, typ, 2e-6, 1e-14)
		})
	}
}

// On a GPU cuRAND takes float32 sines, cosines and exponentials from coarse hardware.
func TestAgainstCuRANDOnAGPU(t *testing.T) {
	d := gputest.Card(t)
	for _, typ := range allTypes {
		t.Run(typ.String(), func(t *testing.T) { compareWithPeer(t, d, typ, 1e-5, 1e-14) })
	}
}

func TestDirectionVectors(t *testing.T) {
	if !slices.Equal(curand.DirectionVectors32(false), peersTable[[32]uint32](t, "curandGetDirectionVectors32", 101)) ||
		!slices.Equal(curand.DirectionVectors64(false), peersTable[[64]uint64](t, "curandGetDirectionVectors64", 103)) {
		t.Error("the vectors differ from cuRAND's")
	}
}
