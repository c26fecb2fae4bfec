package prng

import (
	"math/bits"

	"github.com/parand-go/parand/internal/numeric/simd"
)

// MT19937 is the Mersenne twister of Matsumoto and Nishimura (1998), seeded as
// std::mt19937 is.
type MT19937 struct{ twister[mtTwist] }

// MT19937Job is the argument of its GPU kernel.
//
//parand:engine mt19937
type MT19937Job = TwisterJob[mtTwist]

// mtTwist has a field because a struct inside a kernel's argument cannot be empty.
type mtTwist struct{ _ uint32 }

const mtSize, mtMiddle = 624, 397

func (mtTwist) Size() uint32        { return mtSize }
func (mtTwist) Middle() uint32      { return mtMiddle }
func (mtTwist) usedOfFirst() uint32 { return 1 << 31 }

func (mtTwist) Next(first, second, middle uint32) uint32 {
	return middle ^ (first&(1<<31)|second&(1<<31-1))>>1 ^ -(second&1)&0x9908B0DF
}

func (mtTwist) Temper(word, _ uint32) uint32 {
	word ^= word >> 11
	word ^= word << 7 & 0x9D2C5680
	word ^= word << 15 & 0xEFC60000
	return word ^ word>>18
}

func (t mtTwist) run(x, outputs []uint32) {
	for i := simd.MT19937(outputs, x); i < len(outputs); i++ {
		x[i+mtSize] = t.Next(x[i], x[i+1], x[i+mtMiddle])
		outputs[i] = t.Temper(x[i+mtSize], 0)
	}
}

// Name implements State.
func (*MT19937) Name() string { return "mt19937" }

// Seed moves to the start of a subsequence. They lie 2^2048 outputs apart, as
// cuRAND's lanes do.
func (e *MT19937) Seed(seed uint32, subsequence uint64) {
	*e = MT19937{}
	x := e.window()
	x[0] = seed
	for i := 1; i < len(x); i++ {
		x[i] = 1812433253*(x[i-1]^x[i-1]>>30) + uint32(i)
	}
	for ; subsequence != 0; subsequence &= subsequence - 1 {
		e.apply(mtSpacing(bits.TrailingZeros64(subsequence)))
	}
}

// Next returns the next output.
func (e *MT19937) Next() uint32 {
	x := e.slide(mtSize)
	x[mtSize] = e.twist.Next(x[0], x[1], x[mtMiddle])
	return e.twist.Temper(x[mtSize], 0)
}

// Save implements State.
func (e *MT19937) Save() []uint64 { return e.saveWindow() }

// Load implements State.
func (e *MT19937) Load(fields []uint64) error { return e.loadWindow(mtTwist{}, fields) }
