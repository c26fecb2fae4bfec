// Package addends has functions that only add to a slice, whose names say so, and some that do more or less.
package addends

import "github.com/parand-go/parand/kernel"

func bump[T kernel.AtomicInteger](p *T) { kernel.AtomicAdd(p, 1) }

func bumpAndPeek(bumped, peeked []int) int {
	bump(&bumped[0])
	return peeked[0]
}

func Adds(s []int)                  { kernel.AtomicAdd(&s[len(s)-1], 1) }
func AddsToPart(s []uint32)         { bump(&s[3:][1]) }
func AddsInHelper(s, other []int)   { bumpAndPeek(s, other) }
func ReadsInHelper(s []int)         { bumpAndPeek(s, s) }
func Reads(s []int)                 { kernel.AtomicAdd(&s[0], s[1]) }
func Writes(s []int)                { bump(&s[0]); s[1] = 2 }
func Clears(s []int)                { bump(&s[0]); clear(s) }
func TakesMaximum(s []int)          { bump(&s[0]); kernel.AtomicMax(&s[0], 9) }
func Returns(s []int) *int          { bump(&s[0]); return &s[0] }
func Stores(s []int, p *[]int)      { bump(&s[0]); *p = s }
func Compares(s []int, p *int) bool { bump(&s[0]); return p == &s[0] }
func Measures(s []int) int          { return len(s) }
