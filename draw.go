package parand

import (
	"unsafe"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// Draw returns the next value of d, as a [Fill] of one value would. It panics where Fill returns an error.
//
// For up to four distributions of package dist that it is called with again and again, Draw works
// ahead as a [Sampler] does.
func Draw[T dist.Number](g *Generator, d dist.Distribution[T]) T {
	if g == nil {
		panic(errNilGenerator)
	}
	if c := g.cache; c != nil && c.owner == g {
		r := c.regulars.find(*(*identity)(unsafe.Pointer(&d)))
		if s, ok := r.sampler.(*Sampler[T]); ok && r.owner.value == r.value {
			if s.isAhead() {
				return s.take()
			}
			return s.Next()
		}
		if r.draws++; r.draws == drawsBeforeSampler && paysToWorkAhead(d) {
			r.sampler, r.owner = NewSampler(g, d), (*identity)(unsafe.Pointer(&distinfo.Of(d).Owner))
		}
	}
	return drawAlone(g, d)
}

// An identity is the two words of an interface: its type, and its value or that value's address.
type identity struct{ methods, value uintptr }

func drawAlone[T dist.Number](g *Generator, d dist.Distribution[T]) T {
	value := unsafe.Slice((*T)(unsafe.Pointer(&g.drawn)), 1)
	if (*identity)(unsafe.Pointer(&d)).value != 0 { // Fill explains nil
		if n := d.Words(); n > 0 && n <= maxCached {
			d.Map(value, g.peek(uint64(n))[:n:n])
			g.position += uint64(n)
			return value[0]
		}
	}
	if err := Fill(g, value, d); err != nil {
		panic(err)
	}
	return value[0]
}

// paysToWorkAhead leaves out users' distributions, which may change. It also leaves out those with tables of
// their own: they are quick anyway, and the generator would keep their memory alive.
func paysToWorkAhead(d interface{ Words() int }) bool {
	h := distinfo.Of(d)
	return h != nil && !h.HasTable && simd.Active() != simd.None
}

const drawsBeforeSampler = 32

// regulars are the distributions that Draw has seen last.
type regulars struct {
	all    [4]regular
	oldest uint8
}

type regular struct {
	identity
	draws   uint64
	sampler interface{ find() bool } // a *Sampler, or nil
	owner   *identity                // that the distribution names, which changes if another is assigned to it
}

func (r *regulars) find(d identity) *regular {
	for i := range r.all {
		if r.all[i].identity == d {
			return &r.all[i]
		}
	}
	r.oldest++
	r.all[r.oldest%4] = regular{identity: d}
	return &r.all[r.oldest%4]
}
