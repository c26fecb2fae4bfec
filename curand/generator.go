package curand

import (
	"cmp"

	"github.com/parand-go/parand/curand/internal/lanelayout"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/qmc"
)

// A Generator fills slices, on all cores when they are large. It is not safe for concurrent use. To
// duplicate one, save and load it; a copy of the struct refuses to work.
//
// Consecutive calls for one kind of value continue exactly, whatever their lengths: after an odd
// number of normals, the spare one becomes the first value of the next call. On an error nothing
// changes.
type Generator struct {
	sequence
	states   lanelayout.Host
	statesOf uint64 // the restart
}

// New returns a generator for host memory.
func New(t Type, options ...Option) (*Generator, error) {
	g := new(Generator)
	if err := g.init(t, options); err != nil {
		return nil, err
	}
	return g, nil
}

// Prepare does the set-up that the next call would otherwise do. It changes no value.
func (g *Generator) Prepare() (err error) {
	switch err = g.checkOpen(); {
	case err != nil:
	case g.typ.isQuasi():
		_, err = g.sobol()
	case g.statesOf != g.restarts:
		g.states, g.statesOf = g.layout.OnHost(&g.position), g.restarts
	}
	return err
}

// Close releases the generator's memory.
func (g *Generator) Close() error {
	if g != nil {
		*g = Generator{sequence: sequence{isClosed: true}}
	}
	return nil
}

func fill[T dist.Number](g *Generator, dst []T, o output[T]) error {
	if err := cmp.Or(g.checkOpen(), o.err); err != nil || len(dst) == 0 {
		return err
	}
	if g.typ.isQuasi() {
		return g.fillPoints(len(dst), func(points *qmc.Sobol) error { return qmc.FillByDimension(points, dst, o.quantile) })
	}
	err := g.Prepare()
	if err == nil {
		lanelayout.Fill(&g.layout, &g.position, g.states, dst, o.Map)
	}
	return err
}

// Uint32 sets dst to random 32-bit words. The 64-bit Sobol types refuse it.
func (g *Generator) Uint32(dst []uint32) error { return fill(g, dst, g.words32()) }

// Uint64 sets dst to the words of a 64-bit Sobol type.
func (g *Generator) Uint64(dst []uint64) error { return fill(g, dst, g.words64()) }

// Uniform32 sets dst to uniforms in (0, 1].
func (g *Generator) Uniform32(dst []float32) error { return fill(g, dst, g.uniform32()) }

// Uniform64 sets dst to uniforms in (0, 1].
func (g *Generator) Uniform64(dst []float64) error { return fill(g, dst, g.uniform64()) }

// Normal32 sets dst to normals with a mean and a standard deviation.
func (g *Generator) Normal32(dst []float32, mean, sd float32) error {
	return fill(g, dst, g.normal32(mean, sd, false))
}

// Normal64 sets dst to normals with a mean and a standard deviation.
func (g *Generator) Normal64(dst []float64, mean, sd float64) error {
	return fill(g, dst, g.normal64(mean, sd, false))
}

// LogNormal32 sets dst to the exponentials of [Generator.Normal32], kept positive and finite.
func (g *Generator) LogNormal32(dst []float32, mu, sigma float32) error {
	return fill(g, dst, g.normal32(mu, sigma, true))
}

// LogNormal64 sets dst to the exponentials of [Generator.Normal64], kept positive and finite.
func (g *Generator) LogNormal64(dst []float64, mu, sigma float64) error {
	return fill(g, dst, g.normal64(mu, sigma, true))
}

// Poisson sets dst to counts with mean lambda, from 0 to about 4.29e9. Each count takes one output
// of the engine, so probabilities are multiples of 2^-32. There is no other approximation. The
// values of later calls are still cuRAND's, unless the type is XORWOW or MRG32k3a and lambda ≥
// 2000.
func (g *Generator) Poisson(dst []uint32, lambda float64) error {
	return fill(g, dst, g.poissonOfMean(lambda))
}

// PoissonOf is [Generator.Poisson] for a distribution that was built once.
func (g *Generator) PoissonOf(dst []uint32, d *dist.Poisson[uint32]) error {
	return fill(g, dst, g.poissonOf(d))
}
