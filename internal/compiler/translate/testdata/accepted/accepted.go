// Package accepted has functions that come close to what is refused.
package accepted

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
)

func square(x float64) float64 { return x * x }

func ProductsThatMeetNoAddition(out []float64, x, y float64) {
	var local [2]float64
	p := x * y
	p *= square(y)
	out[0], out[1] = p, float64(p)+local[int(x)]
	out[2] = x*y/3 + 1
}

type walk struct{ place, speed float64 }

func (w *walk) move(r *kernel.Rand) float64 {
	w.place += dist.DrawNormal(r, w.speed, 1)
	return w.place
}

func ReadsThatNoCallChanges(t *kernel.Thread, w *walk, out []uint32) float64 {
	var counts [2]uint32
	out[t.Index] = counts[0] + out[1] + t.Rand.Uint32()
	if w.place > 0 && w.move(&t.Rand) > 0 {
		return square(w.place) / w.move(&t.Rand) / 3
	}
	return w.speed + w.move(&t.Rand)
}

var steps = []int{1, 5, 9}

func report() { fmt.Println(len(steps), steps[0], slices.Max(steps)) }

func TableThatOthersRead(x int) int {
	i, _ := slices.BinarySearch(steps, x)
	return cmp.Compare(i, slices.Index(steps[1:], x))
}

func PlainStandardStruct(pixel *struct{ tint color.RGBA }, x, n float64) float64 {
	return x/n + float64(pixel.tint.R)
}

func NilOrLocal(x int) int {
	var p *int
	if x > 0 {
		p = &x
	}
	return *p
}
