// Package parallel shares a range of work out among goroutines.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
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
	const piecesPerThread = 64
	piece := max(1, n/grain/(threads*piecesPerThread)) * grain
	var next atomic.Int64
	work := func() {
		defer next.Store(int64(n)) // so that the others stop after a panic
		var run func(start, end int)
		for {
			start := next.Add(int64(piece)) - int64(piece)
			if start >= int64(n) {
				return
			}
			if run == nil {
				run = newWorker()
			}
			run(int(start), int(start)+min(piece, n-int(start)))
		}
	}
	// Go wakes idle threads one after the other. So the last helpers may start when all is done, and nobody waits for those.
	ends := make(chan func(), threads)
	var working sync.RWMutex
	for range threads - 1 {
		go func() {
			working.RLock()
			defer working.RUnlock()
			relay(work, ends)
		}()
	}
	func() {
		defer awaitReaders(&working)
		work()
	}()
	if len(ends) > 0 {
		(<-ends)()
	}
}

// awaitReaders spins for a moment first: the last pieces end sooner than a sleeping thread wakes.
func awaitReaders(mu *sync.RWMutex) {
	const patience = 50 * time.Microsecond
	for start := time.Now(); !mu.TryLock(); {
		if time.Since(start) > patience {
			mu.Lock()
			break
		}
	}
	mu.Unlock()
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
