package main

import (
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/pmath"
)

// A lattice is a square of spins, +1 or −1, that wraps around. Its side is even.
type lattice struct {
	side        int
	temperature float64
}

// neighbours returns the sum of the four spins around a site.
func (l lattice) neighbours(spins []int8, row, column int) int {
	n := l.side
	return int(spins[(row+1)%n*n+column] + spins[(row+n-1)%n*n+column] + spins[row*n+(column+1)%n] + spins[row*n+(column+n-1)%n])
}

// flip tries Metropolis's step on each site of one colour of a chessboard. Those read only the other colour.
//
//parand:kernel
func flip(t *kernel.Thread, spins []int8, l lattice, colour int) {
	row := int(t.Index) / (l.side / 2)
	column := 2*(int(t.Index)%(l.side/2)) + (row+colour)%2
	spin := &spins[row*l.side+column]
	if cost := 2 * int(*spin) * l.neighbours(spins, row, column); cost <= 0 || t.Rand.Float64() < pmath.Exp(-float64(cost)/l.temperature) {
		*spin = -*spin
	}
}

// A reading has the totals of one sweep. Each bond counts twice.
type reading struct{ magnetisation, bonds int64 }

//parand:kernel
func measure(t *kernel.Thread, spins []int8, l lattice, readings []reading, sweep int) {
	spin := int(spins[t.Index])
	kernel.AtomicAdd(&readings[sweep].magnetisation, int64(spin))
	kernel.AtomicAdd(&readings[sweep].bonds, int64(spin*l.neighbours(spins, int(t.Index)/l.side, int(t.Index)%l.side)))
}
