package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"strings"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/numeric/tables"
	"github.com/parand-go/parand/internal/sequence/prng"
)

// Fill queues setting dst to the next values of d, and moves g past their words. Values and
// position are exactly those of [parand.Fill]. d must come from package dist. On an error g does
// not move.
//
// Fill does not wait for the device. So fills on several devices run at the same time, each with
// the next part of g's sequence.
//
// The first fill with each kind of distribution has the driver compile a kernel. Engines other than
// Philox may keep up to 512 MiB for their words on each queue.
func Fill[T dist.Number](g *parand.Generator, dst *Buffer[T], d dist.Distribution[T]) error {
	return fill(g, dst.region(), d, 1)
}

// FillVectors does what [parand.FillVectors] does, on a device. The rules of [Fill] apply.
func FillVectors[T dist.Number](g *parand.Generator, dst *Buffer[T], d dist.Vector[T]) error {
	if _, err := samplerOf(d, sizeOf[T]()); err != nil {
		return err
	}
	if dst.Len()%d.Dims() != 0 {
		return fmt.Errorf("gpu: fill: the buffer has length %d, want a multiple of the %d values in a point", dst.Len(), d.Dims())
	}
	return fill(g, dst.region(), d, d.Dims())
}

func fill(g *parand.Generator, dst device.Region, d interface{ Words() int }, dims int) error {
	if dst.Memory == nil {
		return dst.Do("fill", nil) // says why
	}
	s, err := samplerOf(d, dst.Size)
	if err != nil {
		return err
	}
	out := fillcode.Output{Address: uint64(dst.Start), N: uint64(dst.Length / dims), Size: uint64(dst.Size), Dims: uint64(dims)}
	err = dst.Do("fill", func(q device.Session) error {
		if err := checkWordsLeft(g, out.N, s.Words); err != nil || out.N == 0 {
			return err
		}
		return s.fill(q, sequenceOf(g), g.Position(), out)
	})
	if err != nil {
		return err
	}
	return g.Skip(out.N * uint64(s.Words))
}

func checkWordsLeft(g *parand.Generator, n uint64, perValue int) error {
	if g == nil {
		return errors.New("the generator is nil")
	}
	spec, _ := prng.Find(string(g.Engine()))
	overflow, words := bits.Mul64(n, uint64(perValue))
	if left := spec.WordsFrom(g.Position()); overflow != 0 || words > left {
		return fmt.Errorf("%w: only %d words are left", parand.ErrExhausted, left)
	}
	return nil
}

// A sampler is the GPU's view of a built-in distribution.
type sampler struct {
	*fillcode.Fill
	*distinfo.Info
	value reflect.Value
}

func samplerOf(d interface{ Words() int }, size int) (sampler, error) {
	h := distinfo.Of(d)
	if h == nil {
		return sampler{}, fmt.Errorf("gpu: fill: %T has no GPU code; use a distribution as a constructor of package dist returns it", d)
	}
	value := reflect.ValueOf(cmp.Or(h.Faster, h.Sampler)).Elem()
	fill, err := kernelFor(value.Type(), size)
	return sampler{fill, h, value}, err
}

func kernelFor(t reflect.Type, size int) (*fillcode.Fill, error) {
	name, _, _ := strings.Cut(t.Name(), "[")
	fill := fillcode.Find(name, size)
	if fill == nil {
		return nil, fmt.Errorf("gpu: fill: no kernel for %s; run go generate", t)
	}
	return fill, nil
}

// allTables is the last argument of a kernel that is not tuned.
func allTables() reflect.Value { return reflect.ValueOf(&tables.All).Elem() }

// A sequence is a generator's words. The source is nil for Philox.
type sequence struct {
	seed, stream uint64
	source       prng.Source
	engine       fillcode.Engine
}

func sequenceOf(g *parand.Generator) sequence {
	s := sequence{seed: g.Seed(), stream: g.Stream()}
	if spec, _ := prng.Find(string(g.Engine())); spec != prng.PhiloxSpec {
		s.source, s.engine = hidden.Of(g).Source(spec, s.seed, s.stream), fillcode.FindEngine(spec.Name)
	}
	return s
}

// batchWords bounds the words that an engine stores for a sampler to read.
const batchWords = 1 << 27

// fill has an engine store a batch of words for the sampler to map, unless the two are fused.
func (s sampler) fill(q device.Session, from sequence, position uint64, out fillcode.Output) error {
	perValue := uint64(s.Words)
	batch := q.Part(out.N, out.Dims)
	switch {
	case from.source == nil:
	case from.engine.Fuses(s.Fill):
		batch = min(batch, 1<<32) // threads can jump further than this
	default:
		batch = min(batch, batchWords/perValue)
	}
	for left := out.N; left > 0; left -= out.N {
		out.N = min(left, batch)
		if err := s.fillBatch(q, from, position, out); err != nil {
			return err
		}
		position, out.Address = position+out.N*perValue, out.Address+out.N*out.Dims*out.Size
	}
	return nil
}

func (s sampler) fillBatch(q device.Session, from sequence, position uint64, out fillcode.Output) error {
	switch {
	case from.source == nil && s.Kind == fillcode.Tuned:
		l := s.Philox(out.Address, out.N, from.seed, from.stream, position)
		s.Stage(&l, q.Stagers())
		return s.run(q, l, out.Size)
	case from.source == nil:
		return s.run(q, s.General(out, from.seed, from.stream, position, 0), out.Size, allTables())
	case from.engine.Fuses(s.Fill):
		work := from.source.Launch(position, out.N*uint64(s.Words))
		return s.run(q, from.engine.Segments(s.Fill, out.Address, out.N, work.ThreadWords), out.Size, reflect.ValueOf(work.Argument).Elem())
	}
	words, err := from.store(q, position, out.N*uint64(s.Words))
	if err != nil {
		return err
	}
	if s.Kind == fillcode.Tuned {
		return s.run(q, s.Map(out.Address, out.N, words), out.Size)
	}
	return s.run(q, s.General(out, 0, 0, 0, words), out.Size, allTables())
}

// store returns the address of n words in the queue's scratch memory.
func (from sequence) store(q device.Session, position, n uint64) (uint64, error) {
	if from.source == nil {
		raw, err1 := samplerOf(dist.NewBits[uint32](), 4)
		words, err2 := q.Scratch(4 * n)
		if err := cmp.Or(err1, err2); err != nil {
			return 0, err
		}
		return uint64(words), raw.fill(q, from, position, fillcode.Output{Address: uint64(words), N: n, Size: 4, Dims: 1})
	}
	work := from.source.Launch(position, n)
	words, err := q.Scratch(4 * work.Threads * work.ThreadWords)
	if err != nil {
		return 0, err
	}
	return uint64(words) + 4*work.Skip, q.Run(from.engine.Words(uint64(words), work.Threads, work.ThreadWords), reflect.ValueOf(work.Argument).Elem())
}
