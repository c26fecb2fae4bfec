package gpu

import (
	"fmt"
	"math/bits"
	"reflect"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/cuda"
	"github.com/parand-go/parand/internal/device"
	"github.com/parand-go/parand/internal/engines"
	"github.com/parand-go/parand/internal/handle"
	"github.com/parand-go/parand/internal/kernels"
)

// Fill queues setting dst to the next values of d, and moves g past their words.
// Values and position are exactly those of [parand.Fill]. d must come from package
// dist. On an error g does not move. Since it does not wait, fills of buffers on
// several devices run at the same time, each with its part of one sequence.
//
// The first fill with each kind of distribution has the driver compile a kernel.
// Engines other than Philox may keep up to 512 MiB for their words on each queue.
func Fill[T dist.Number](g *parand.Generator, dst *Buffer[T], d dist.Distribution[T]) error {
	s, err := samplerOf(d)
	if err != nil {
		return err
	}
	spec, _ := engines.Find(string(g.Engine()))
	var words uint64
	region := dst.region()
	err = region.Do("fill", func(q device.Session) error {
		var overflow uint64
		address, n := uint64(region.Start), uint64(region.Length)
		overflow, words = bits.Mul64(n, uint64(s.Words))
		if left := spec.WordsFrom(g.Position()); overflow != 0 || words > left {
			return fmt.Errorf("%w: only %d words are left", parand.ErrExhausted, left)
		}
		switch {
		case n == 0:
			return nil
		case spec == engines.PhiloxSpec:
			return q.Run(s.Philox(address, n, g.Seed(), g.Stream(), g.Position()), s.value)
		}
		return fillFrom(q, engines.SourceOf(g, spec, g.Seed(), g.Stream()), kernels.FindEngine(spec.Name), g.Position(), s, address, n)
	})
	if err != nil {
		return err
	}
	return g.Skip(words)
}

// A sampler is the GPU's view of a built-in distribution.
type sampler struct {
	kernels.Fill
	*handle.Handle
	value reflect.Value
}

func samplerOf[T dist.Number](d dist.Distribution[T]) (sampler, error) {
	h := handle.Of(d)
	if h == nil {
		return sampler{}, fmt.Errorf("gpu: fill: %T has no GPU code; use a distribution as a constructor of package dist returns it", d)
	}
	value := reflect.ValueOf(h.Sampler).Elem()
	fill, ok := kernels.Find(value.Type().Name(), sizeOf[T]())
	if !ok {
		return sampler{}, fmt.Errorf("gpu: fill: no kernel for %s; run go generate", value.Type())
	}
	return sampler{fill, h, value}, nil
}

// batchWords bounds the words that an engine stores for a sampler to read.
const batchWords = 1 << 27

// fillFrom fills from an engine other than Philox. Unless the two are fused, the
// engine stores a batch of words and the sampler then maps them.
func fillFrom(q device.Session, source engines.Source, engine kernels.Engine, position uint64, s sampler, address, n uint64) error {
	perValue := uint64(s.Words)
	batch := batchWords / perValue
	if engine.Fuses(s.Fill) {
		batch = 1 << 32 // threads can jump further than this
	}
	for n > 0 {
		count := min(n, batch)
		work := source.Launch(position, count*perValue)
		argument := reflect.ValueOf(work.Argument).Elem()
		if engine.Fuses(s.Fill) {
			if err := q.Run(engine.Segments(s.Fill, address, count, work.ThreadWords), s.value, argument); err != nil {
				return err
			}
		} else if err := storeAndMap(q, engine, work, argument, s, address, count); err != nil {
			return err
		}
		position, address, n = position+count*perValue, address+count*uint64(s.Size), n-count
	}
	return nil
}

func storeAndMap(q device.Session, engine kernels.Engine, work engines.Launch, argument reflect.Value, s sampler, address, n uint64) error {
	words, err := q.Scratch(4 * work.Threads * work.ThreadWords)
	if err != nil {
		return err
	}
	if err := q.Run(engine.Words(uint64(words), work.Threads, work.ThreadWords), argument); err != nil {
		return err
	}
	return q.Run(s.Map(address, n, uint64(words+cuda.Pointer(4*work.Skip))), s.value)
}
