// Package tables holds the large constant tables of the samplers. A user's kernel
// gets them from the running program, so that its device code needs no copy.
package tables

//go:generate go run ../tools/normaltable normal.go

import (
	"math"
	"reflect"
)

// NormalTable64 is the type of Normal64.
type NormalTable64 = [4097][6]float64

// Normal returns the standard normal quantile for a tail's probability times 2^64,
// from ½ to 2^63. The top bit of upper says which tail.
func Normal(table *NormalTable64, tail float64, upper uint64) float64 {
	pattern := math.Float64bits(tail)
	c := &table[uint32(pattern>>46)-1022<<6]
	t := math.Float64frombits(pattern&(1<<46-1)|1023<<52) - 1
	lower := math.FMA(t, math.FMA(t, c[5], c[4]), c[3])
	lower = math.FMA(t, math.FMA(t, math.FMA(t, lower, c[2]), c[1]), c[0])
	return math.Float64frombits(math.Float64bits(lower) ^ upper&(1<<63))
}

// ByName returns a pointer to a table, or the zero Value.
func ByName(name string) reflect.Value {
	switch name {
	case "Normal32":
		return reflect.ValueOf(&Normal32)
	case "Normal64":
		return reflect.ValueOf(&Normal64)
	}
	return reflect.Value{}
}
