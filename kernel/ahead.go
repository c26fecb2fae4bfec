package kernel

import (
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// A desk has the Thread of one goroutine of Run, and the blocks that vector code has computed ahead for it.
//
// A Rand may be copied, saved and put in a GPU's memory, so it cannot point to those blocks. Instead
// the desks lie in one array, and a Rand's address shows whether it is part of one.
type desk struct {
	Thread
	usual  uint64               // the blocks that the thread before has used
	along  lookAhead            // one stream
	across [fewBlocks]lookAhead // the streams of the next threads, for each of their first blocks
	taken  atomic.Bool
	_      cpu.CacheLinePad
}

// A lookAhead has blocks whose numbers, or else whose streams, count up from first.
type lookAhead struct {
	seed, fixed  uint64 // the stream, or else the number
	first, count uint64
	blocks       [mostAhead][4]uint32
}

const fewBlocks, leastAhead, mostAhead = 4, 16, 48

var desks [512]desk

// takeDesk returns a desk outside the array, on which nothing works ahead, if all are taken.
func takeDesk() *desk {
	for i := range desks {
		if d := &desks[i]; !d.taken.Load() && d.taken.CompareAndSwap(false, true) {
			return d
		}
	}
	return new(desk)
}

func (d *desk) startNext(seed, index uint64) {
	_, _, d.usual = d.Rand.stream.Upcoming()
	d.start(seed, index)
}

// supply gives r its next block.
func (r *Rand) supply() {
	seed, stream, block := r.stream.Upcoming()
	at := (uintptr(unsafe.Pointer(r)) - uintptr(unsafe.Pointer(&desks))) / unsafe.Sizeof(desk{})
	if at >= uintptr(len(desks)) || block >= 1<<61 || simd.Active() == simd.None {
		r.stream.Refill()
		return
	}
	d := &desks[at]
	if a := &d.along; block >= fewBlocks || d.usual > fewBlocks {
		if !a.has(seed, stream, block) {
			count := uint64(mostAhead)
			if block != a.first+a.count && d.usual <= leastAhead {
				count = leastAhead
			}
			a.seed, a.fixed, a.first, a.count = seed, stream, block, count
			philox.Words(unsafe.Slice(&a.blocks[0][0], 4*count), seed, stream, 4*block)
		}
		r.stream.Supply(&a.blocks[block-a.first])
		return
	}
	a := &d.across[block]
	if !a.has(seed, block, stream) {
		a.seed, a.fixed, a.first, a.count = seed, block, stream, 2*leastAhead
		philox.Across(a.blocks[:a.count], seed, stream, block)
	}
	r.stream.Supply(&a.blocks[stream-a.first])
}

func (a *lookAhead) has(seed, fixed, counted uint64) bool {
	return counted-a.first < a.count && fixed == a.fixed && seed == a.seed
}
