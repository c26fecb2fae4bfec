package main

import "github.com/parand-go/parand/kernel"

// Histogram adds one to a random bin.
//
//parand:kernel
func Histogram(t *kernel.Thread, bins []uint64) {
	kernel.AtomicAdd(&bins[t.Rand.IntN(len(bins))], 1)
}
