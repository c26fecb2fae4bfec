package sobol

import (
	"github.com/parand-go/parand/internal/numeric/simd"
)

// owenPlanes has keys in the form that simd.Owen takes: laid out as the words of points are, over and over.
type owenPlanes struct {
	planes [6][]uint32
	width  int // words in a point
}

// owenRun is the least number of words that the planes cover from any place in a point.
const owenRun = 256

// newOwenPlanes returns nil for a layout that has no vector routine.
func (t *Tables) newOwenPlanes(keys []OwenKey, l Layout) *owenPlanes {
	if !t.Owen || l.Words > 2 {
		return nil
	}
	o := &owenPlanes{width: len(keys) * l.Words}
	for part := range o.planes {
		plane := make([]uint32, o.width+owenRun)
		for dim, key := range keys {
			x := [...]uint64{key[0], key[1] << 1, key[2], key[3] << 1, key[4] | 1, key[5]}[part]
			plane[(dim+1)*l.Words-1], plane[dim*l.Words] = uint32(x), uint32(x)
			if t.isWide(l) {
				plane[2*dim+1] = uint32(x >> 32)
			}
		}
		for done := o.width; done < len(plane); {
			done += copy(plane[done:], plane[:done])
		}
		o.planes[part] = plane
	}
	return o
}

func (t *Tables) isWide(l Layout) bool { return l.Words == 2 && uint32(t.Mask) != 0 }

// scramble applies Owen's scramble to coordinates whose keys come in turn, from word at of a point on.
func (t *Tables) scramble(words []uint32, l Layout, keys []OwenKey, o *owenPlanes, at int) {
	keep, half := t.Mask, t.Half(l.Midpoint)
	set := half
	if l.Words == 1 {
		keep, set = ^uint64(0), 0
	}
	for o != nil {
		done := simd.Owen(words[:min(len(words), len(o.planes[0])-at)], &o.planes, at, t.isWide(l), keep, set)
		if words, at = words[done:], (at+done)%o.width; done == 0 {
			break
		}
	}
	for dim := at / l.Words; len(words) > 0; words = words[l.Words:] {
		l.put(words, keys[dim].Apply(l.get(words))&t.Mask|half)
		if dim++; dim == len(keys) {
			dim = 0
		}
	}
}
