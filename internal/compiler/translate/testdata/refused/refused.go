// Package refused has one fault in each exported function. The comment on its
// line is part of the message.
package refused

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/pmath"
)

func square(x float64) float64 {
	return x * x // fuse
}

func squares(x float64) (float64, float64) {
	return x, x * x // fuse
}

func Fused(x, y float64) float64 {
	return x*y + 1 // fuse
}

func FusedThroughVariable(x, y float32) float32 {
	p := -(x * y) // fuse
	return p + 1
}

func FusedThroughResult(x float64) float64 { return square(x) + 1 }

func FusedThroughSecondResult(x float64) float64 {
	_, y := squares(x)
	return y - 1
}

func FusedThroughArgument(x float64) float64 {
	return pmath.Log1p(x * x) // fuse
}

func FusedThroughMemory(xs []float64) {
	xs[0] = xs[1] * xs[2] // fuse
	xs[0]++
}

func FusedThroughField(x float64) float64 {
	a := struct{ y float64 }{x * x} // fuse
	b := a
	return b.y + 1
}

type point struct{ x, y float64 }

func FusedThroughCopy(points []point, s float64) {
	points[0] = point{s * s, s} // fuse
	points[0].y += points[0].x
}

func FusedKnownDivisor(x, y float64) float64 {
	n := 2.0
	return x/n + y // fuse
}

func FusedThroughMax(x float64) float64 {
	return max(x*x) + x // fuse
}

func FusedPastDivision(x, y, d float64) float64 {
	return x*y/d + 1 // fuse
}

func FusedHalf(x float64) float64 {
	return x/2 + 1 // fuse
}

func FusedAssignment(x float64) float64 {
	x *= 3 // fuse
	return x + 1
}

func Logarithm(x float64) float64 {
	return math.Log(x) // use pmath.Log
}

func Bessel(x float64) float64 {
	return math.J1(x) // functions of package pmath
}

func Recursive(n int) int {
	if n == 0 {
		return 0
	}
	return Recursive(n-1) + 1 // use a loop
}

var (
	written  = [2]int{1, 2}
	sorted   = []int{2, 1}
	escaped  = [2]int{1, 2}
	alias    = &escaped
	nested   = [][]int{{1}}
	yielded  [2]int
	computed = [1]float64{math.Sqrt(2)}
)

func init() {
	written[0]++
	slices.Sort(sorted)
	for i := range slices.Values([]int{0, 1}) {
		yielded[i] = i
	}
	for _, row := range nested {
		row[0] = 2
	}
}

func WrittenTable(i int) int {
	return written[i] // may change it; pass it as an argument
}

func SortedTable(i int) int {
	return sorted[i] // may change it
}

func EscapedTable(i int) int {
	return escaped[i] // may change it
}

func NestedTable(i int) int {
	return nested[0][i] // may change it
}

func YieldedTable(i int) int {
	return yielded[i] // may change it
}

func ComputedTable(i int) float64 {
	return computed[i] // math.Sqrt(2) is no constant
}

func Map(i int) int {
	return map[int]int{}[i] // use an array or a slice
}

func Append(xs []int) int {
	return len(append(xs, 1)) // array of fixed size
}

func Make(n int) int {
	return len(make([]int, n)) // array of fixed size
}

func FunctionValue(f func() int) int { // call a named function
	return f()
}

func Closure(x int) int {
	f := func() int { return x } // call a named function
	return f()
}

func PlainClosure(x int) int {
	return func(y int) int { return y }(x) // call a named function
}

type counter struct {
	n    int
	name string
	next *counter
	at   *int
}

func (c *counter) step() int { c.n++; return c.n }

func Interface() int {
	var s interface{ step() int } = new(counter)
	return s.step() // a type parameter
}

func Assertion(x int) int {
	return any(x).(int) // a type parameter
}

func OpenOrder(c *counter) int {
	return c.n + c.step() // a statement of its own
}

func OpenOrderOfIndex(xs []int) {
	var c counter
	xs[c.n] = c.step() // a statement of its own
}

func (c counter) plus(x int) int { return c.n + x }

func OpenOrderOfReceiver(c *counter) int {
	return c.plus(c.step()) // a statement of its own
}

func OwnText(d time.Duration) {
	panic(fmt.Errorf("after %v", d)) // a plain number
}

func Sprintf(x int) {
	panic(fmt.Sprintf("%d", x)) // use fmt.Errorf
}

func ReadSum(s *kernel.Sum) float64 {
	return s.Value() // on the host
}

func Text(c *counter) int {
	return len(c.name) // only messages can be strings
}

func Linked(c *counter) int {
	return c.next.n // link by index
}

func Escape() *int {
	x := 1
	return &x // return the value
}

func StoredPointer(c *counter, x int) {
	c.at = &x // pass it as an argument
}

func MovedSlice(rows [][]int) {
	rows[0] = rows[1] // keep an index
}

func MixedPlaces(xs []int) int {
	if len(xs) == 0 {
		xs = []int{1} // use two variables
	}
	return xs[0]
}

func EarlierIteration() (sum int) {
	last := new(int)
	for i := range 3 {
		own := i // before the loop
		sum, last = sum+*last, &own
	}
	return sum
}

func Deferred(c *counter) {
	defer c.step() // before each return
}

func Goroutine(c *counter) {
	go c.step() // launch more threads
}

func Complex(z complex128) float64 { // a struct of two floats
	return real(z)
}

func Print(x int) {
	fmt.Println(x) // write to a buffer
}

func StandardRandom() float64 {
	return rand.Float64() // t.Rand
}

func FloatAtomic(p *uint64, x float64) {
	atomic.CompareAndSwapUint64(p, 0, math.Float64bits(x)) // kernel.Sum for floats
}

func Sort(xs []int) {
	slices.Sort(xs) // slices.Sort cannot be used in a kernel: in it,
}

func Constructor() {
	dist.NewPoisson[int](1) // build it on the host
}

func Twister() {
	engine.NewMT19937(1, 2, 3) // does not fit a thread
}

func ManyFaults(xs []float64, x float64) float64 {
	y := math.Exp(math.Sqrt(x)) // pmath.Exp
	seen := map[int]bool{}      // maps
	seen[1] = true
	for range seen {
		y = math.Log(y) // pmath.Log
	}
	xs = append(xs, y) // append
	if x > 0 {
		fmt.Println(x) // write to a buffer
		y = alsoFaulty(x)
	}
	y += float64(time.Now().Unix()) // cannot be used
	y += float64(time.Now().Unix()) // cannot be used
	return y*x + xs[0]              // fuse
}

func alsoFaulty(x float64) float64 {
	defer square(1)   // defer
	return math.J0(x) // build it from
}
