// Package refused has one fault in each exported function. The comment on its
// line is part of the message.
package refused

import "math"

var table = [2]int{1, 2}

type node struct{ next *node }

func helper(x float64) float64 {
	return x * x // fuse
}

func Fused(x, y float64) float64 {
	return x*y + 1 // fuse
}

func FusedThroughVariable(x, y float32) float32 {
	p := -(x * y) // fuse
	return p + 1
}

func FusedThroughCall(x float64) float64 { return helper(x) + 1 }

func FusedPastDivision(x, y, d float64) float64 {
	return x * y / d // fuse
}

func FusedHalf(x float64) float64 {
	return x/2 + 1 // fuse
}

func FusedAssignment(x float64) float64 {
	x *= 3 // fuse
	return x + 1
}

func Logarithm(x float64) float64 {
	return math.Log(x) // use package pmath
}

func Minimum(x, y float64) float64 {
	return min(x, y) // compare with an if
}

func Recursive(n int) int { // use a loop
	if n == 0 {
		return 0
	}
	return Recursive(n-1) + 1
}

func Global(i int) int {
	return table[i] // pass it as an argument
}

func Map(i int) int {
	return map[int]int{}[i] // a map
}

func Append(xs []int) int {
	return len(append(xs, xs...)) // append
}

func Closure(f func() int) int { // type func() int
	return f()
}

func Escape() *int {
	x := 1
	return &x // pointer to a local
}

func Cyclic(n node) bool { // refers to itself
	return n.next == nil
}

func Compare(a, b [2]int) bool {
	return a == b // can be compared
}
