//nolint:unused // genheader translates them
package conversions

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/sequence/philox"
	"github.com/parand-go/parand/internal/sequence/prng"
)

// These are the states of cuRAND's device API. They run only in the C header, whose curand.h.tmpl calls their methods by name.

type threadXORWOW struct{ e prng.XORWOW }

func (t *threadXORWOW) start(seed, subsequence uint64) { t.e.Seed(seed, subsequence) }
func (t *threadXORWOW) skip(n uint64)                  { t.e.Skip(n) }
func (t *threadXORWOW) skipSequences(n uint64)         { t.e.SkipSubsequences(n) }
func (t *threadXORWOW) word() uint32                   { return t.e.Next() }
func (t *threadXORWOW) uniform32() float32             { return fraction32(t.word()) }
func (t *threadXORWOW) uniform64() float64             { return overlapped(t.pair()) }
func (t *threadXORWOW) normals32() (x, y float32)      { return approx.BoxMuller32(polarOfWords(t.pair())) }

func (t *threadXORWOW) pair() uint64 {
	low := t.word()
	return uint64(t.word())<<32 | uint64(low)
}

func (t *threadXORWOW) normals64() (x, y float64) {
	u := t.uniform64()
	return approx.BoxMuller(u, t.uniform64())
}

type threadPhilox struct{ e philox.Stream }

func (t *threadPhilox) start(seed, subsequence uint64) { t.e.Restart(seed, subsequence) }
func (t *threadPhilox) skip(n uint64)                  { t.e.Skip(n) }
func (t *threadPhilox) skipSequences(n uint64)         { t.e.SkipStreams(n) }
func (t *threadPhilox) word() uint32                   { return t.e.Uint32() }
func (t *threadPhilox) uniform32() float32             { return fraction32(t.word()) }
func (t *threadPhilox) uniform64() float64             { return math.FMA(float64(t.word()), 0x1p-32, 0x1p-32) }
func (t *threadPhilox) uniform53() float64             { return overlapped(t.e.Uint64()) }
func (t *threadPhilox) normals32() (x, y float32) {
	return approx.BoxMuller32(polarOfWords(t.e.Uint64()))
}

func (t *threadPhilox) normals64() (x, y float64) {
	u := t.uniform53()
	return approx.BoxMuller(u, t.uniform53())
}

type threadMRG32k3a struct{ e prng.MRG32k3a }

func (t *threadMRG32k3a) start(seed, subsequence uint64) { _ = t.e.Seed(seed, subsequence) } // curand_init cannot fail
func (t *threadMRG32k3a) skip(n uint64)                  { t.e.Skip(n) }
func (t *threadMRG32k3a) skipSubsequences(n uint64)      { t.e.Jump(n, 76) }
func (t *threadMRG32k3a) skipSequences(n uint64)         { t.e.Jump(n, 127) }
func (t *threadMRG32k3a) word() uint32                   { return t.e.Next() }
func (t *threadMRG32k3a) uniform32() float32             { return float32(t.uniform64()) }
func (t *threadMRG32k3a) uniform64() float64             { return float64(float64(t.e.Step()) * mrgScale) }

func (t *threadMRG32k3a) normals32() (x, y float32) {
	low := t.e.Step()
	return approx.BoxMuller32(polarOfZ(uint64(t.e.Step())<<32 | uint64(low)))
}

func (t *threadMRG32k3a) normals64() (x, y float64) {
	u := t.uniform64()
	return approx.BoxMuller(u, t.uniform64())
}
