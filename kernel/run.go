package kernel

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/core/parallel"
	"github.com/parand-go/parand/internal/job/kernelrun"
)

// Run calls body for each of the threads, on as many goroutines as g allows. A
// closure gives a kernel its other arguments:
//
//	err := kernel.Run(g, kernel.Threads(1e6), func(t *kernel.Thread) { Histogram(t, bins) })
//
// It takes four words from g, however many threads there are. A panic becomes an
// [*Error]; then g does not move, and only some of the threads have run.
func Run(g *parand.Generator, threads Range, body func(*Thread)) error {
	if body == nil {
		return errors.New("kernel: the function is nil")
	}
	return kernelrun.Seeded(g, threads.Start, threads.End, func(seed uint64) error {
		const piecesPerWorker, longestPiece = 64, 1 << 14
		n := threads.End - threads.Start
		workers := parallel.Threads(hidden.Of(g).Threads, n)
		r := run{threads: threads, seed: seed, body: body, piece: min(n/uint64(workers*piecesPerWorker)+1, longestPiece)}
		var group sync.WaitGroup
		for range workers {
			group.Go(r.work)
		}
		if group.Wait(); r.failure.Load() != nil {
			return r.failure.Load()
		}
		return nil
	})
}

// A run hands out pieces in order, and workers finish those they have. So the
// first thread that fails is always found.
type run struct {
	threads     Range
	seed, piece uint64
	body        func(*Thread)

	taken   atomic.Uint64 // pieces
	failure atomic.Pointer[Error]
}

func (r *run) work() {
	own := takeDesk()
	defer own.taken.Store(false)
	var index uint64
	finished := false
	defer func() {
		if !finished {
			r.fail(explain(recover(), index))
		}
	}()
	for n := r.threads.End - r.threads.Start; r.failure.Load() == nil; {
		piece := r.taken.Add(1) - 1
		if piece > n/r.piece {
			break
		}
		index = r.threads.Start + piece*r.piece
		for end := index + min(r.piece, r.threads.End-index); index < end; index++ {
			own.startNext(r.seed, index)
			r.body(&own.Thread)
		}
	}
	finished = true
}

func (r *run) fail(e *Error) {
	for {
		first := r.failure.Load()
		if first != nil && first.Thread < e.Thread || r.failure.CompareAndSwap(first, e) {
			return
		}
	}
}
