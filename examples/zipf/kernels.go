package main

import (
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
)

// CountRanks draws one rank.
//
//parand:kernel
func CountRanks(t *kernel.Thread, zipf *dist.Zipf[int], counts []uint64) {
	kernel.AtomicAdd(&counts[dist.Draw(&t.Rand, zipf)-1], 1)
}
