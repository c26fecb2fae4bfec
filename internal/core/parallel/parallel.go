// Package parallel shares a range of work out among goroutines.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Threads returns how many goroutines to use. useful is how many the work could keep busy. A limit
// below 1 means GOMAXPROCS.
func Threads(limit int, useful uint64) int {
	if useful < 2 {
		return 1
	}
	cores := runtime.GOMAXPROCS(0)
	if limit < 1 {
		limit = cores
	}
	// Goroutines beyond the cores only cost time. A few are granted, to try a larger machine's cuts on a small one.
	return int(min(uint64(min(limit, max(cores, 8))), useful))
}

// For covers 0 up to n with pieces whose length is a multiple of grain. Each goroutine gets its own
// function from newWorker. There are many more pieces than goroutines, if grain allows, so that a
// slow core does not hold up the rest. A panic in any piece stops the work, and is raised again in
// the caller.
func For(n, grain, threads int, newWorker func() func(start, end int)) {
	if threads == 1 {
		newWorker()(0, n)
		return
	}
	const piecesPerThread = 32
	piece := max(1, n/grain/(threads*piecesPerThread)) * grain
	var next atomic.Int64
	work := func() {
		defer next.Store(int64(n)) // so that the others stop after a panic
		for run := newWorker(); ; {
			start := next.Add(int64(piece)) - int64(piece)
			if start >= int64(n) {
				return
			}
			run(int(start), int(start)+min(piece, n-int(start)))
		}
	}
	ends := make(chan func(), threads)
	var helpers sync.WaitGroup
	defer helpers.Wait()
	for range threads - 1 {
		helpers.Go(func() { relay(work, ends) })
	}
	work()
	helpers.Wait()
	if len(ends) > 0 {
		(<-ends)()
	}
}

// relay runs work. If that panics or exits its goroutine, relay sends a function that does the same.
func relay(work func(), ends chan<- func()) {
	returned := false
	defer func() {
		if value := recover(); value != nil {
			ends <- func() { panic(value) }
		} else if !returned {
			ends <- runtime.Goexit
		}
	}()
	work()
	returned = true
}
