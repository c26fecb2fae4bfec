package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"strings"
	"unsafe"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/core/distinfo"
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
	return fill(g, dst.region(), d, 1, func() error { return parand.Fill(g, dst.values(), d) })
}

// FillVectors does what [parand.FillVectors] does, on a device. The rules of [Fill] apply.
func FillVectors[T dist.Number](g *parand.Generator, dst *Buffer[T], d dist.Vector[T]) error {
	if _, err := samplerOf(d, sizeOf[T]()); err != nil {
		return err
	}
	if dst.Len()%d.Dims() != 0 {
		return fmt.Errorf("gpu: fill: the buffer has length %d, want a multiple of the %d values in a point", dst.Len(), d.Dims())
	}
	return fill(g, dst.region(), d, d.Dims(), func() error { return parand.FillVectors(g, dst.values(), d) })
}

func fill(g *parand.Generator, dst device.Region, d interface{ Words() int }, dims int, onCPU func() error) error {
	if dst.Memory == nil {
		return dst.Do("fill", nil) // says why
	}
	s, err := samplerOf(d, dst.Size)
	if err != nil {
		return err
	}
	out := fillcode.Output{Address: uint64(dst.Start), N: uint64(dst.Length / dims), Size: uint64(dst.Size), Dims: uint64(dims)}
	return dst.Do("fill", func(q device.Session) error {
		if err := checkWordsLeft(g, out.N, s.Words); err != nil || out.N == 0 {
			return err
		}
		if q.IsHost() {
			return onCPU()
		}
		if err := s.fill(q, sequenceOf(g), g.Position(), out); err != nil {
			return err
		}
		return g.Skip(out.N * uint64(s.Words))
	})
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

// tablesFor returns the last argument of most kernels.
func tablesFor(f *fillcode.Fill) reflect.Value {
	if f.Context {
		return reflect.ValueOf(&tables.All).Elem()
	}
	return noTables
}

var noTables = argumentOf([unsafe.Sizeof(tables.All)]byte{})

// general returns the sampler with its kernel for every case.
func (s sampler) general() sampler {
	if s.Kind == fillcode.Fused {
		s.Fill = fillcode.Find(s.Fill.Sampler, 0)
	}
	return s
}

// fill has an engine store a batch of words for the sampler to map, unless the two are fused.
func (s sampler) fill(q device.Session, from sequence, position uint64, out fillcode.Output) error {
	perValue := uint64(s.Words)
	batch := q.Part(out.N, out.Dims)
	switch {
	case from.source == nil:
	case from.engine.Fuses(s.Fill):
		batch = min(batch, 1<<32) // threads can jump further than this
	case from.engine.Twister && s.Raw:
		batch = min(batch, 1<<32/perValue)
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
	words := out.N * uint64(s.Words)
	switch {
	case from.source == nil && s.Fuses(out.Address, position):
		l := s.Philox(out.Address, out.N, from.seed, from.stream, position)
		s.Stage(&l, q.Stagers())
		return s.run(q, l, out.Size, tablesFor(s.Fill))
	case from.engine.Fuses(s.Fill):
		work := from.source.Launch(position, words)
		return s.run(q, from.engine.Segments(s.Fill, out.Address, out.N, work.ThreadWords), out.Size, reflect.ValueOf(work.Argument).Elem())
	case from.engine.Twister && s.Raw:
		return from.storeAt(q, from.source.Launch(position, words), out.Address, words)
	}
	w, err := from.words(q, position, words)
	if err != nil {
		return err
	}
	return s.mapWords(q, w, out)
}

// mapWords needs stored words if the sampler is tuned.
func (s sampler) mapWords(q device.Session, w fillcode.Words, out fillcode.Output) error {
	if s.Kind == fillcode.Tuned {
		return s.run(q, s.Map(out.Address, out.N, w.Stored), out.Size)
	}
	s = s.general()
	return s.run(q, s.General(out, w), out.Size, tablesFor(s.Fill))
}
