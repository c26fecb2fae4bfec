// Package tables holds the large constant tables of the samplers. A user's kernel
// gets them from the running program, so that its device code needs no copy.
package tables

//go:generate go run ../../tools/quantiletables quantiles.go

import (
	"math"
	"reflect"
)

// NormalTable64 is the type of Normal64.
type NormalTable64 = [4097][6]float64

// ExponentialTable32 is the type of Exponential32.
type ExponentialTable32 = [1026][4]float32

// Normal returns the standard normal quantile for a tail's probability times 2^64,
// from ½ to 2^63. The top bit of upper says which tail.
func Normal(table *NormalTable64, tail float64, upper uint64) float64 {
	c := &table[NormalRow(tail)] // read here, where a GPU's compiler knows that the row is aligned
	return NormalFromRow(c[0], c[1], c[2], c[3], c[4], c[5], tail, upper)
}

// NormalRow returns the index of the row that Normal reads.
func NormalRow(tail float64) uint32 { return uint32(math.Float64bits(tail)>>46) - 1022<<6 }

// NormalFromRow is Normal, given that row.
func NormalFromRow(c0, c1, c2, c3, c4, c5, tail float64, upper uint64) float64 {
	t := math.Float64frombits(math.Float64bits(tail)&(1<<46-1)|1023<<52) - 1
	lower := math.FMA(t, math.FMA(t, c5, c4), c3)
	lower = math.FMA(t, math.FMA(t, math.FMA(t, lower, c2), c1), c0)
	return math.Float64frombits(math.Float64bits(lower) ^ upper&(1<<63))
}

// All points to every table, for the library's kernels.
var All = struct {
	Normal32      *[513][4]float32
	Normal64      *NormalTable64
	Exponential32 *ExponentialTable32
}{&Normal32, &Normal64, &Exponential32}

// ByName returns a pointer to a table, or the zero Value.
func ByName(name string) reflect.Value { return reflect.ValueOf(All).FieldByName(name) }
