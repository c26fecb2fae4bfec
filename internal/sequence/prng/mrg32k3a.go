package prng

import (
	"math"
	"sync"

	"github.com/parand-go/parand/internal/numeric/simd"
)

// MRG32k3a is L'Ecuyer's generator ("Good parameters and implementations for
// combined multiple recursive random number generators", 1999), seeded as
// curand_init does.
type MRG32k3a struct{ mrg }

const (
	k3aM1 = 1<<32 - 209
	k3aM2 = 1<<32 - 22853
)

func mrg32k3a() mrgKind {
	return mrgKind{recurrence{k3aM1, triple{k3aM1 - 810728, 1403580, 0}}, recurrence{k3aM2, triple{k3aM2 - 1370589, 0, 527612}}}
}

// Name implements State.
func (*MRG32k3a) Name() string { return "mrg32k3a" }

// Seed moves to the start of a subsequence. They lie 2^76 outputs apart.
func (e *MRG32k3a) Seed(seed, subsequence uint64) error {
	err := e.seed(mrg32k3a(), seed, 12345)
	if seed == 0 {
		e.x, e.y = triple{12345, 12345, 12345}, triple{12345, 12345, 12345}
	}
	e.jump(mrg32k3a(), subsequence, 76)
	return err
}

// fold returns high·2^32 + low modulo 2^32 − gap, if gap·high is below 2^31.
func fold(high, low, gap uint32) uint32 {
	// Adding gap once more carries just when the sum reaches the modulus.
	sum := low + (high+1)*gap
	if sum >= low {
		sum -= gap
	}
	return sum
}

func k3aNextX(x *triple) uint32 {
	sum := 1403580*uint64(x[1]) + 810728*uint64(k3aM1-x[0])
	return fold(uint32(sum>>32), uint32(sum), 209)
}

// Step returns the next z, from 1 to m1.
func (e *MRG32k3a) Step() uint32 {
	y := 527612*uint64(e.y[2]) + 1370589*uint64(k3aM2-e.y[0])
	// y needs a first fold: its high half, times the gap, takes that half's place.
	high := uint32(y >> 32)
	y += uint64(high) * 22853
	return e.push(k3aNextX(&e.x), fold(uint32(y>>32)-high, uint32(y), 22853), k3aM1)
}

// Next returns z scaled to 32 bits as cuRAND does on a GPU, where m1 saturates to
// the word of m1−1.
func (e *MRG32k3a) Next() uint32 { return scaled(e.Step()) }

func scaled(z uint32) uint32 { return uint32(float64(min(z, k3aM1-1)) * 1.000000048662) }

// A k3aRun is an MRG32k3a for a GPU thread that only reads on. It keeps y in floats, between
// −m2/2 and m2/2, where the products are exact. That takes half the work off the integer units.
type k3aRun struct {
	x triple
	y [3]float64
}

// Run is for the kernels of segments.h.
func (e *MRG32k3a) Run() k3aRun {
	return k3aRun{e.x, [3]float64{centred(e.y[0]), centred(e.y[1]), centred(e.y[2])}}
}

func centred(y uint32) float64 { return float64(int32(y + 22853&uint32(int32(y)>>31))) }

// Next gives the words of [MRG32k3a.Next].
func (r *k3aRun) Next() uint32 {
	const rounder = 0x1.8p52
	product := math.FMA(527612, r.y[2], -1370589*r.y[0])
	residue := math.FMA(math.FMA(product, 1.0/k3aM2, rounder)-rounder, -k3aM2, product)
	x, y := k3aNextX(&r.x), uint32(math.Float64bits(residue+rounder))
	r.x[0], r.x[1], r.x[2], r.y[0], r.y[1], r.y[2] = r.x[1], r.x[2], x, r.y[1], r.y[2], residue
	if y -= 22853 & uint32(int32(y)>>31); x <= y {
		x += k3aM1
	}
	return scaled(x - y)
}

var k3aLaneLeap = sync.OnceValue(func() mrgLeap { return new(MRG32k3a).leapOf(simd.MRGLaneWords) })

// Fill implements State. Vector lanes each jump to a part of a batch.
func (e *MRG32k3a) Fill(dst []uint32) {
	const batch = simd.MRGLanes * simd.MRGLaneWords
	for ; len(dst) >= batch && simd.Active() != simd.None; dst = dst[batch:] {
		var lanes simd.MRGState
		leap := k3aLaneLeap()
		for lane := range simd.MRGLanes {
			for i := range 3 {
				lanes[i][lane], lanes[3+i][lane] = float64(e.x[i]), float64(e.y[i])
			}
			e.leap(&leap)
		}
		simd.MRG32k3a((*[batch]uint32)(dst), &lanes)
	}
	for i := range dst {
		dst[i] = e.Next()
	}
}

func (*MRG32k3a) leapOf(n uint64) mrgLeap { return mrg32k3a().steps(n, 0) }
func (e *MRG32k3a) leap(l *mrgLeap)       { e.apply(mrg32k3a(), l) }

// Skip implements State.
func (e *MRG32k3a) Skip(n uint64) { e.jump(mrg32k3a(), n, 0) }

// Load implements State.
func (e *MRG32k3a) Load(fields []uint64) error { return e.load(mrg32k3a(), fields) }

// MRG32k3aSegments is the argument of its GPU kernels.
//
//parand:engine mrg32k3a fused
type MRG32k3aSegments = Segments[MRG32k3a, mrgLeap, *MRG32k3a]

var k3aLeaps = lazyLeaps[MRG32k3a, mrgLeap]()

func (e *MRG32k3a) nextWords() [4]uint32       { return [4]uint32{e.Next(), e.Next(), e.Next(), e.Next()} }
func (e *MRG32k3a) launch(words uint64) Launch { return segmentLaunch(e, k3aLeaps(), words) }

// Jump passes over n·2^doublings outputs.
func (e *MRG32k3a) Jump(n uint64, doublings int) { e.jump(mrg32k3a(), n, doublings) }
