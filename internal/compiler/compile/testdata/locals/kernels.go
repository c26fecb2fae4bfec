package main

import "github.com/parand-go/parand/kernel"

func scatter(t *kernel.Thread, cells []uint64) (sum uint64) {
	for range 64 {
		w := t.Rand.Uint64()
		cells[w%uint64(len(cells))] += w
	}
	for i, cell := range cells {
		sum += cell >> (i % 7)
	}
	return sum
}

//parand:kernel
func most(t *kernel.Thread, out []uint64) {
	var cells [32768]uint64
	out[t.Index] = scatter(t, cells[:])
}

func some(t *kernel.Thread) uint64 {
	var cells [2048]uint64
	scatter(t, cells[:])
	copied := cells
	return scatter(t, copied[:]) + cells[t.Index]
}

// Together its calls have more than the limit, but not at once.
//
//parand:kernel
func often(t *kernel.Thread, out []uint64) {
	out[t.Index] += some(t) + some(t) + some(t) + some(t) + some(t) + some(t) + some(t) + some(t) + some(t)
}
