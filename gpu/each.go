package gpu

import (
	"cmp"
	"fmt"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/core/anyarray"
	"github.com/parand-go/parand/internal/job/perelement"
)

// FillNormal does what [parand.FillNormal] does, on a device. All the buffers must be on one queue.
// It waits for the queue while it checks the parameters, and then queues the fill. The queue keeps
// up to 512 MiB of scratch memory for random words.
func FillNormal[T dist.Float](g *parand.Generator, dst, mean, sd *Buffer[T]) error {
	return fillEach(g, perelement.Normal[T](), dst.region(), mean.region(), sd.region())
}

// FillGamma does what [parand.FillGamma] does, on a device. The rules of [FillNormal] apply.
func FillGamma[T dist.Float](g *parand.Generator, dst, shape, scale *Buffer[T]) error {
	return fillEach(g, perelement.Gamma[T](), dst.region(), shape.region(), scale.region())
}

// FillPoisson does what [parand.FillPoisson] does, on a device. The rules of [FillNormal] apply.
func FillPoisson[T dist.Integer, P dist.Float](g *parand.Generator, dst *Buffer[T], lambda *Buffer[P]) error {
	return fillEach(g, perelement.Poisson[T](), dst.region(), lambda.region(), lambda.region())
}

// FillBinomial does what [parand.FillBinomial] does, on a device. The rules of [FillNormal] apply.
func FillBinomial[T dist.Integer, P dist.Float](g *parand.Generator, dst, n *Buffer[T], p *Buffer[P]) error {
	return fillEach(g, perelement.Binomial[T](), dst.region(), n.region(), p.region())
}

// FillBernoulli does what [parand.FillBernoulli] does, on a device. The rules of [FillNormal]
// apply.
func FillBernoulli[T dist.Integer, P dist.Float](g *parand.Generator, dst *Buffer[T], p *Buffer[P]) error {
	return fillEach(g, perelement.Bernoulli[T](), dst.region(), p.region(), p.region())
}

// fillEach takes a family's only parameter twice.
func fillEach(g *parand.Generator, f perelement.Family, dst, a, b device.Region) error {
	err := doWith("fill", dst, []device.Region{a, b}, func(q device.Session) error {
		if err := f.CheckArrays(extentOf(dst), extentOf(a), extentOf(b)); err != nil {
			return err
		}
		n, perValue := uint64(dst.Length), uint64(f.Words())
		if err := checkWordsLeft(g, n, f.Words()); err != nil {
			return err
		}
		if err := checkEach(q, f, dst, a, b); err != nil {
			return err
		}
		batch := q.Part(batchWords/perValue, 1)
		for from, at := sequenceOf(g), uint64(0); at < n; at += batch {
			count := min(n-at, batch)
			words, err := from.store(q, g.Position()+at*perValue, count*perValue)
			if err != nil {
				return err
			}
			operands := anyarray.DeviceSet{Out: arrayOf(dst).From(at), A: arrayOf(a).From(at), B: arrayOf(b).From(at)}
			operands.Words = anyarray.DeviceSlice{Address: words, Length: count * perValue}
			if err := runTask(q, f.Family, dst.Size, operands, count, 0); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return g.Skip(uint64(dst.Length) * uint64(f.Words()))
}

func extentOf(r device.Region) anyarray.Extent {
	return anyarray.Extent{Address: uint64(r.Start), Length: r.Length, Size: r.Size}
}

// checkEach has the device find a bad element, and the host say what is wrong with it.
func checkEach(q device.Session, f perelement.Family, dst, a, b device.Region) error {
	i, err := firstFailure(q, f.Family, dst.Size, anyarray.DeviceSet{A: arrayOf(a), B: arrayOf(b)}, uint64(dst.Length))
	if err != nil || i < 0 {
		return err
	}
	first, err1 := elementOf(q, a, i)
	second, err2 := elementOf(q, b, i)
	_, why := f.Check(&anyarray.Set{A: first, B: second}, 1)
	return cmp.Or(err1, err2, fmt.Errorf("element %d: %w", i, why))
}
