package conversions

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/tables"
)

// These are samplers as in package dist. One that makes two values has the method pair.

//parand:sampler fullwidth
//parand:curand xorwow philox4x32-10 mrg32k3a mtgp32 mt19937
type word struct{}

func (*word) sample(w uint32) uint32 { return w } //nolint:unused // genkernels translates it

// rounded32 rounds twice, and so reaches 1.
//
//parand:curand xorwow philox4x32-10 mtgp32 sobol
type rounded32 struct{}

func (*rounded32) sample(w uint32) float32 { return fraction32(w) } //nolint:unused // genkernels translates it

func fraction32(w uint32) float32 { return float32((float32(w) + 0.5) * 0x1p-32) }

//parand:sampler unscaled
//parand:curand mrg32k3a sobol mtgp32 mt19937
type scaled64 struct{ scale, offset float64 }

func (s *scaled64) sample(w uint32) float64 { return math.FMA(float64(w), s.scale, s.offset) }

//parand:sampler unscaled
//parand:curand mrg32k3a mt19937
type scaled32 struct{ wide scaled64 }

func (s *scaled32) sample(w uint32) float32 { return float32(s.wide.sample(w)) }

// mrgScale takes MRG32k3a's z into (0, 1].
const mrgScale = 0x1.000000d10000bp-32

// overlapped53 makes 53 bits of two words that overlap by 11.
//
//parand:curand xorwow philox4x32-10
type overlapped53 struct{}

func (*overlapped53) sample(w uint64) float64 { return overlapped(w) } //nolint:unused // genkernels translates it

func overlapped(w uint64) float64 { return fraction53(uint64(uint32(w)) ^ w>>32<<21) }

func fraction53(k uint64) float64 { return math.FMA(float64(int64(k)), 0x1p-53, 0x1p-54) }

//parand:curand sobol
type top53 struct{}

func (*top53) sample(w uint64) float64 { return fraction53(w >> 11) }

// A Law shifts and scales a standard normal. For a log-normal, it then takes the exponential.
type Law[T float32 | float64] struct {
	mean, sd T
	log      bool
	scale    approx.Scale[T] // of the exponential
}

// NewLaw returns the normal law, or the log-normal one.
func NewLaw[T float32 | float64](mean, sd T, log bool) Law[T] {
	law := Law[T]{mean: mean, sd: sd, log: log}
	if log {
		law.scale, law.mean = approx.SplitLogNormal(mean, sd)
	}
	return law
}

func finish32(l *Law[float32], z float32) float32 {
	x := approx.FMA32(z, l.sd, l.mean)
	if l.log {
		return approx.TimesExp32(l.scale, x)
	}
	return x
}

func finish64(l *Law[float64], z float64) float64 {
	x := math.FMA(z, l.sd, l.mean)
	if l.log {
		return approx.TimesExp(l.scale, x)
	}
	return x
}

const twoPi32 = 2 * approx.PiHi32

//parand:curand xorwow philox4x32-10
type boxMuller32 struct{ law Law[float32] }

func polarOfWords(w uint64) (u, theta float32) {
	return fraction32(uint32(w)), float32(float32(uint32(w>>32))*(twoPi32*0x1p-32)) + twoPi32*0x1p-33
}

func (s *boxMuller32) pair(w uint64) (x, y float32) {
	x, y = approx.BoxMuller32(polarOfWords(w))
	return finish32(&s.law, x), finish32(&s.law, y)
}

//parand:sampler unscaled
//parand:curand mrg32k3a
type mrgBoxMuller32 struct{ law Law[float32] }

func polarOfZ(w uint64) (u, theta float32) {
	return float32(float64(uint32(w)) * mrgScale), float32(twoPi32 * float32(float64(uint32(w>>32))*mrgScale))
}

func (s *mrgBoxMuller32) pair(w uint64) (x, y float32) {
	x, y = approx.BoxMuller32(polarOfZ(w))
	return finish32(&s.law, x), finish32(&s.law, y)
}

//parand:curand xorwow philox4x32-10
type boxMuller64 struct{ law Law[float64] }

func (s *boxMuller64) pair(a, b uint64) (x, y float64) {
	x, y = approx.BoxMuller(overlapped(a), overlapped(b))
	return finish64(&s.law, x), finish64(&s.law, y)
}

//parand:sampler unscaled
//parand:curand mrg32k3a
type mrgBoxMuller64 struct{ law Law[float64] }

func (s *mrgBoxMuller64) pair(w uint64) (x, y float64) {
	x, y = approx.BoxMuller(float64(float64(uint32(w))*mrgScale), float64(float64(uint32(w>>32))*mrgScale))
	return finish64(&s.law, x), finish64(&s.law, y)
}

// inverse32 inverts the normal law at the middle of one of 2^32 cells.
//
//parand:curand mtgp32 mt19937 sobol
type inverse32 struct {
	table *tables.NormalTable64
	law   Law[float64]
}

func (s *inverse32) sample(w uint32) float64 {
	tail := math.FMA(float64(int32(w)^int32(w)>>31), 0x1p32, 0x1p31)
	return finish64(&s.law, tables.Normal(s.table, tail, uint64(w)<<32))
}

// narrowInverse takes any parameters.
//
//parand:curand mtgp32 mt19937 sobol
type narrowInverse struct{ wide inverse32 }

func (s *narrowInverse) sample(w uint32) float32 { return float32(s.wide.sample(w)) }

// inverse53 is inverse32 for 2^53 cells.
//
//parand:curand sobol
type inverse53 struct {
	table *tables.NormalTable64
	law   Law[float64]
}

func (s *inverse53) sample(w uint64) float64 {
	tail := math.FMA(float64((int64(w)^int64(w)>>63)>>11), 0x1p11, 0x1p10)
	return finish64(&s.law, tables.Normal(s.table, tail, w))
}
