package prng

import (
	"errors"
	"fmt"

	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/internal/numeric/gf2"
)

// Xorshift64Star is Vigna's xorshift64* ("An experimental exploration of
// Marsaglia's xorshift generators, scrambled", 2016), seeded as ILGPU does.
type Xorshift64Star struct{ x uint64 }

// ILGPU has no subsequences. Ours cut the period of 2^64−1 into runs of 2^48.
const (
	xorshiftSpacingBits    = 48
	xorshiftMaxSubsequence = 1<<(64-xorshiftSpacingBits) - 2
)

func xorshiftModulus() gf2.SmallModulus {
	return gf2.SmallModulus{Degree: 64, Rest: gf2.Small{Low: 0x0018b73aa7cc9b71}}
}

func checkXorshiftSeed(seed uint64) error {
	if seed == 0 {
		return errors.New("seed = 0 would give constant output, want any other")
	}
	return nil
}

// Name implements State.
func (*Xorshift64Star) Name() string { return "xorshift64star" }

// Seed moves to the start of a subsequence.
func (e *Xorshift64Star) Seed(seed, subsequence uint64) error {
	if subsequence > xorshiftMaxSubsequence {
		return fmt.Errorf("subsequence = %d, want 0 to %d", subsequence, xorshiftMaxSubsequence)
	}
	e.x = seed
	e.Skip(subsequence << xorshiftSpacingBits)
	return checkXorshiftSeed(seed)
}

func (e *Xorshift64Star) step() {
	x := e.x ^ e.x>>12
	x ^= x << 25
	e.x = x ^ x>>27
}

func (e *Xorshift64Star) add(o *Xorshift64Star) { e.x ^= o.x }

// Next returns the next output.
func (e *Xorshift64Star) Next() uint64 {
	e.step()
	return e.x * 0x2545F4914F6CDD1D
}

// Fill implements State.
func (e *Xorshift64Star) Fill(dst []uint32) {
	for ; len(dst) >= 2; dst = dst[2:] {
		out := e.Next()
		dst[0], dst[1] = uint32(out), uint32(out>>32)
	}
}

func (*Xorshift64Star) leapOf(words uint64) gf2.Small { return xorshiftModulus().PowerOfX(words/2, 0) }
func (e *Xorshift64Star) leap(g *gf2.Small)           { applyPolynomial(e, *g) }

// Skip implements State.
func (e *Xorshift64Star) Skip(n uint64) { applyPolynomial(e, xorshiftModulus().PowerOfX(n, 0)) }

// Save implements State.
func (e *Xorshift64Star) Save() []uint64 { return []uint64{e.x} }

// Load implements State.
func (e *Xorshift64Star) Load(fields []uint64) error {
	if len(fields) != 1 {
		return saved.ErrDamaged
	}
	if fields[0] == 0 {
		return errConstant
	}
	e.x = fields[0]
	return nil
}

// Xorshift64StarSegments is the argument of its GPU kernel.
//
//parand:engine xorshift64star
type Xorshift64StarSegments = Segments[Xorshift64Star, gf2.Small, *Xorshift64Star]

var xorshiftLeaps = lazyLeaps[Xorshift64Star, gf2.Small]()

func (e *Xorshift64Star) nextWords() [4]uint32 {
	a, b := e.Next(), e.Next()
	return [4]uint32{uint32(a), uint32(a >> 32), uint32(b), uint32(b >> 32)}
}

func (e *Xorshift64Star) launch(words uint64) Launch { return segmentLaunch(e, xorshiftLeaps(), words) }
