package subject

import (
	"log"
	"math"
	"sync"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu/internal/subject/helper"
	"github.com/parand-go/parand/kernel"
)

// Tallies has one of each atomic operation.
type Tallies[T kernel.AtomicInteger] struct{ Sum, Least, Most, All, Any, Parity T }

func (a *Tallies[T]) add(x T) {
	kernel.AtomicAdd(&a.Sum, x)
	kernel.AtomicMin(&a.Least, x)
	kernel.AtomicMax(&a.Most, x)
	kernel.AtomicAnd(&a.All, x|0x5a5a)
	kernel.AtomicOr(&a.Any, x&0x5a5a)
	kernel.AtomicXor(&a.Parity, x)
}

// Totals is all that threads can share.
type Totals struct {
	Int32   Tallies[int32]
	Uint32  Tallies[uint32]
	Int     Tallies[int]
	Uint64  Tallies[uint64]
	Moments kernel.Moments
}

// Accumulate adds numbers of every size.
//
//parand:kernel
func Accumulate(t *kernel.Thread, totals *Totals, sums []kernel.Sum) {
	w := t.Rand.Uint64()
	var own Tallies[int32]
	own.add(int32(w))
	totals.Int32.add(own.Parity)
	totals.Uint32.add(uint32(w))
	totals.Int.add(int(w))
	totals.Uint64.add(w)
	totals.Moments.Add(float64(int64(w) >> (w % 64)))
	if w%3 == 0 { // by a part of a warp
		sums[0].Add(float64(int64(w)))
	}
	sums[w%2].Add(math.Ldexp(t.Rand.Float64()-0.5, t.Rand.IntN(2080)-1080))
}

// Count counts the threads, and sums their indices and first words.
//
//parand:kernel
func Count(t *kernel.Thread, shards *[256][3]uint64) {
	own := &shards[t.Index%256]
	kernel.AtomicAdd(&own[0], 1)
	kernel.AtomicAdd(&own[1], t.Index)
	kernel.AtomicAdd(&own[2], t.Rand.Uint64())
}

// Scatter only adds to its buffers.
//
//parand:kernel
func Scatter(t *kernel.Thread, narrow []int32, wide []uint64) {
	addToAny(t, narrow)
	addToAny(t, wide[1:])
	kernel.AtomicAdd(&wide[0], 1)
}

func addToAny[T kernel.AtomicInteger](t *kernel.Thread, sums []T) {
	kernel.AtomicAdd(&sums[t.Rand.IntN(len(sums))], T(t.Rand.Uint64()))
}

// AddThenTriple may get one buffer twice.
//
//parand:kernel
func AddThenTriple(t *kernel.Thread, added, tripled []uint64) {
	kernel.AtomicAdd(&added[t.Index], 5)
	tripled[t.Index] *= 3
}

// Words is copied, as is every slice type with a name.
type Words = []uint64

// AddThenTripleCopied may get a pointer into its slice.
//
//parand:kernel
func AddThenTripleCopied(_ *kernel.Thread, added Words, tripled *uint64) {
	kernel.AtomicAdd(&added[0], 5)
	*tripled *= 3
}

// Settings has fields that a kernel cannot use beside those that it does.
type Settings struct {
	Title  string
	Scale  int16
	Lock   sync.Mutex
	Levels [][]int16
	Logger *log.Logger
	Next   *Settings
	Spare  *int16
	Hits   *uint32
}

// Reach writes through one view of memory, and reads through another.
//
//parand:kernel
func Reach(t *kernel.Thread, s *Settings, all *[64]int16, _ struct{}, absent []uint8) {
	if s.Spare != nil || absent == nil || len(absent) != 0 {
		panic("nil and empty are mixed up")
	}
	level, piece := s.Levels[t.Index], helper.Pieces[t.Index%2*2]
	level[0] = s.Scale * (int16(piece.Weight) + int16(helper.Largest(piece.Knots)))
	level[1] = helper.Largest(all[2*t.Index:][:1]) + 1
	kernel.AtomicAdd(s.Hits, 1)
}

// Floats are copied to the device and back.
type Floats struct{ Values []float32 }

// Reciprocals needs float32 division, and no float64.
//
//parand:kernel
func Reciprocals(t *kernel.Thread, f *Floats) { f.Values[t.Index] = 1 / f.Values[t.Index] }

// Compare counts the places where two arrays differ.
//
//parand:kernel
func Compare(t *kernel.Thread, a, b []uint32, differences *uint64) {
	if a[t.Index] != b[t.Index] {
		kernel.AtomicAdd(differences, 1)
	}
}

// Step mixes a draw into each thread's state. Threads from firstToFail on panic.
//
//parand:kernel
func Step(t *kernel.Thread, state []uint64, d *dist.Poisson[uint64], firstToFail uint64) {
	if t.Index >= firstToFail {
		panic("too far")
	}
	state[t.Index] = 3*state[t.Index] + dist.Draw(&t.Rand, d)
}

// Counters are neighbours in memory.
type Counters struct {
	Narrow, Next int32
	Wide, Rare   int64
}

// Crowd has many threads add to the same addresses, with carries in both directions.
//
//parand:kernel
func Crowd(t *kernel.Thread, counts []Counters, dose []kernel.FixedSum) {
	for range 1 + t.Index%3 {
		c, w := &counts[t.Rand.IntN(len(counts))], t.Rand.Uint64()
		kernel.AtomicAdd(&c.Narrow, int32(w))
		kernel.AtomicAdd(&c.Next, -1)
		kernel.AtomicAdd(&c.Wide, int64(w)>>(w%64))
		if w%16 == 0 {
			kernel.AtomicAdd(&c.Rare, -1)
		}
		dose[t.Rand.IntN(len(dose))].Add(math.FMA(t.Rand.Float64(), 15, -7))
	}
}
