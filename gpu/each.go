package gpu

import (
	"cmp"
	"fmt"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fillcode"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/core/anyarray"
	"github.com/parand-go/parand/internal/job/perelement"
)

// FillNormal does what [parand.FillNormal] does, on a device. All the buffers must be on one queue.
// It waits for the queue while it checks the parameters, and then queues the fill.
func FillNormal[T dist.Float](g *parand.Generator, dst, mean, sd *Buffer[T]) error {
	return fillEach(g, perelement.Normal[T](), dst.region(), mean.region(), sd.region(),
		func() error { return parand.FillNormal(g, dst.values(), mean.values(), sd.values()) })
}

// FillGamma does what [parand.FillGamma] does, on a device. The rules of [FillNormal] apply.
func FillGamma[T dist.Float](g *parand.Generator, dst, shape, scale *Buffer[T]) error {
	return fillEach(g, perelement.Gamma[T](), dst.region(), shape.region(), scale.region(),
		func() error { return parand.FillGamma(g, dst.values(), shape.values(), scale.values()) })
}

// FillPoisson does what [parand.FillPoisson] does, on a device. The rules of [FillNormal] apply.
func FillPoisson[T dist.Integer, P dist.Float](g *parand.Generator, dst *Buffer[T], lambda *Buffer[P]) error {
	return fillEach(g, perelement.Poisson[T](), dst.region(), lambda.region(), lambda.region(),
		func() error { return parand.FillPoisson(g, dst.values(), lambda.values()) })
}

// FillBinomial does what [parand.FillBinomial] does, on a device. The rules of [FillNormal] apply.
func FillBinomial[T dist.Integer, P dist.Float](g *parand.Generator, dst, n *Buffer[T], p *Buffer[P]) error {
	return fillEach(g, perelement.Binomial[T](), dst.region(), n.region(), p.region(),
		func() error { return parand.FillBinomial(g, dst.values(), n.values(), p.values()) })
}

// FillBernoulli does what [parand.FillBernoulli] does, on a device. The rules of [FillNormal]
// apply.
func FillBernoulli[T dist.Number, P dist.Float](g *parand.Generator, dst *Buffer[T], p *Buffer[P]) error {
	return fillEach(g, perelement.Bernoulli[T](), dst.region(), p.region(), p.region(),
		func() error { return parand.FillBernoulli(g, dst.values(), p.values()) })
}

// fillEach takes a family's only parameter twice.
func fillEach(g *parand.Generator, f perelement.Family, dst, a, b device.Region, onCPU func() error) error {
	return doWith("fill", dst, []device.Region{a, b}, func(q device.Session) error {
		if err := f.CheckArrays(extentOf(dst), extentOf(a), extentOf(b)); err != nil {
			return err
		}
		if err := checkWordsLeft(g, uint64(dst.Length), f.Words()); err != nil {
			return err
		}
		if q.IsHost() {
			return onCPU()
		}
		bad, err := fillUnlessBad(q, g, f, dst, a, b)
		if err != nil {
			return err
		}
		if bad >= 0 {
			return explain(q, f, a, b, bad)
		}
		return g.Skip(uint64(dst.Length) * uint64(f.Words()))
	})
}

func extentOf(r device.Region) anyarray.Extent {
	return anyarray.Extent{Address: uint64(r.Start), Length: r.Length, Size: r.Size}
}

// fillUnlessBad returns the lowest index whose parameters are bad, or −1. The fill is queued before that is known.
func fillUnlessBad(q device.Session, g *parand.Generator, f perelement.Family, dst, a, b device.Region) (int, error) {
	n, size, family := uint64(dst.Length), uint64(dst.Size), argumentOf(f.Family)
	kernel, err1 := kernelFor(family.Type(), 0)
	failure, err2 := q.ClearFlag()
	if err := cmp.Or(err1, err2); err != nil {
		return 0, err
	}
	run := func(l fillcode.Launch, start uint64) error {
		l.Subnormals = driver.Possible // among the parameters
		operands := fillcode.Operands{A: operandOf(a, start), B: operandOf(b, start), Failure: uint64(failure)}
		return q.Run(l, family, argumentOf(operands), tablesFor(kernel))
	}
	for start, batch := uint64(0), q.Part(fillcode.MostElements, 1); start < n; start += batch {
		if err := run(kernel.Check(start, min(n-start, batch)), start); err != nil {
			return 0, err
		}
	}
	complement, err := q.ReadFlag(func() error {
		return sequenceOf(g).inBatches(q, g.Position(), n, uint64(f.Words()), func(start, count uint64, w fillcode.Words) error {
			return run(kernel.Each(fillcode.Output{Address: uint64(dst.Start) + start*size, N: count, Size: size}, w), start)
		})
	})
	return int(^complement), err
}

// explain has the host say what is wrong with element i.
func explain(q device.Session, f perelement.Family, a, b device.Region, i int) error {
	first, err1 := elementOf(q, a, i)
	second, err2 := elementOf(q, b, i)
	_, why := f.Check(&anyarray.Set{A: first, B: second}, 1)
	return cmp.Or(err1, err2, fmt.Errorf("element %d: %w", i, why))
}
