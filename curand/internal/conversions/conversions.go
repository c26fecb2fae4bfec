// Package conversions turns an engine's outputs into values as cuRAND does.
package conversions

import (
	"reflect"
	"slices"
	"sync"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/numeric/tables"
)

// A Map converts an engine's outputs to values. Each group of Words outputs gives Values values,
// which is 1 or 2.
type Map[T dist.Number] struct {
	Words, Values int
	// Unscaled says that MRG32k3a must give its z, rather than a word.
	Unscaled bool
	// Sampler points to the struct that a kernel takes.
	Sampler any
	Fill    func(dst []T, words []uint32)
}

func wordPair(words []uint32, i int) uint64 { return uint64(words[2*i+1])<<32 | uint64(words[2*i]) }

func each[T dist.Number](sampler any, sample func(uint32) T) Map[T] {
	return Map[T]{Words: 1, Values: 1, Sampler: sampler, Fill: func(dst []T, words []uint32) {
		for i := range dst {
			dst[i] = sample(words[i])
		}
	}}
}

func eachPair(sampler any, sample func(uint64) float64) Map[float64] {
	return Map[float64]{Words: 2, Values: 1, Sampler: sampler, Fill: func(dst []float64, words []uint32) {
		for i := range dst {
			dst[i] = sample(wordPair(words, i))
		}
	}}
}

// Words gives the words themselves.
func Words() Map[uint32] {
	return Map[uint32]{Words: 1, Values: 1, Sampler: new(word), Fill: func(dst, words []uint32) { copy(dst, words) }}
}

// A Family is a group of engines whose outputs cuRAND converts in one way.
type Family int

// The families. Plain is XORWOW and Philox, and Single is MTGP32 and Sobol32.
const (
	Plain Family = iota
	MRG
	Single
	MT
	Sobol64
)

// Uniform32 gives values in (0, 1].
func Uniform32(f Family) Map[float32] {
	if f != MRG && f != MT {
		return Map[float32]{Words: 1, Values: 1, Sampler: new(rounded32), Fill: func(dst []float32, words []uint32) {
			for i := range dst {
				dst[i] = fraction32(words[i])
			}
		}}
	}
	s := &scaled32{scaleOf(f)}
	m := each(s, s.sample)
	m.Unscaled = f == MRG
	return m
}

func scaleOf(f Family) scaled64 {
	switch f {
	case MRG:
		return scaled64{mrgScale, 0}
	case MT:
		return scaled64{0x1p-32, 0x1p-33}
	}
	return scaled64{0x1p-32, 0x1p-32}
}

// Uniform64 gives values in (0, 1].
func Uniform64(f Family) Map[float64] {
	switch f {
	case Plain:
		return eachPair(new(overlapped53), overlapped)
	case Sobol64:
		return eachPair(new(top53), new(top53).sample)
	}
	s := new(scaleOf(f))
	m := each(s, s.sample)
	m.Unscaled = f == MRG
	return m
}

// Normal32 gives normal or log-normal values, as law says. d has law's parameters, or is nil if package dist refuses those.
func Normal32(f Family, law Law[float32], d dist.Distribution[float32]) Map[float32] {
	switch f {
	case Plain:
		s := &boxMuller32{law}
		return Map[float32]{Words: 2, Values: 2, Sampler: s, Fill: fillPairs32(law, polarOfWords, s.pair)}
	case MRG:
		s := &mrgBoxMuller32{law}
		return Map[float32]{Words: 2, Values: 2, Unscaled: true, Sampler: s, Fill: fillPairs32(law, polarOfZ, s.pair)}
	}
	if d == nil {
		s := &narrowInverse{inverse32{&tables.Normal64, NewLaw(float64(law.mean), float64(law.sd), law.log)}}
		return each(s, s.sample)
	}
	return Map[float32]{Words: 1, Values: 1, Sampler: distinfo.Of(d).Sampler, Fill: d.Map}
}

func fillPairs32(law Law[float32], polar, pair func(uint64) (x, y float32)) func([]float32, []uint32) {
	return func(dst []float32, words []uint32) {
		for i := range len(dst) / 2 {
			dst[2*i], dst[2*i+1] = polar(wordPair(words, i))
		}
		for i := simd.BoxMuller32(dst, law.mean, law.sd, law.log, law.scale) / 2; i < len(dst)/2; i++ {
			dst[2*i], dst[2*i+1] = pair(wordPair(words, i))
		}
	}
}

// Normal64 is like Normal32, for float64.
func Normal64(f Family, law Law[float64]) Map[float64] {
	switch f {
	case Plain:
		s := &boxMuller64{law}
		return Map[float64]{Words: 4, Values: 2, Sampler: s, Fill: func(dst []float64, words []uint32) {
			for i := 0; i < len(dst); i += 2 {
				dst[i], dst[i+1] = s.pair(wordPair(words, i), wordPair(words, i+1))
			}
		}}
	case MRG:
		s := &mrgBoxMuller64{law}
		return Map[float64]{Words: 2, Values: 2, Unscaled: true, Sampler: s, Fill: func(dst []float64, words []uint32) {
			for i := range len(dst) / 2 {
				dst[2*i], dst[2*i+1] = s.pair(wordPair(words, i))
			}
		}}
	case Sobol64:
		s := &inverse53{&tables.Normal64, law}
		return eachPair(s, s.sample)
	}
	s := &inverse32{&tables.Normal64, law}
	return each(s, s.sample)
}

// Poisson takes one word a value, as cuRAND mostly does, so that later calls stay in step with it.
// An alias table gets two copies of the word. A quantile function gets the word plus half of its
// last bit.
func Poisson(d *dist.Poisson[uint32]) Map[uint32] {
	var wide dist.Distribution[uint32] = d
	keep, half := ^uint32(0), uint32(0)
	if d.Words() > 2 {
		wide, keep, half = d.Inverse(), 0, 1<<31
	}
	return Map[uint32]{Words: 1, Values: 1, Sampler: distinfo.Of(wide).Sampler, Fill: func(dst, words []uint32) {
		pairs := pairBuffers.Get().(*[512]uint32)
		defer pairBuffers.Put(pairs)
		for part := range slices.Chunk(dst, len(pairs)/2) {
			for i, w := range words[:len(part)] {
				pairs[2*i], pairs[2*i+1] = w&keep|half, w
			}
			wide.Map(part, pairs[:2*len(part)])
			words = words[len(part):]
		}
	}}
}

var pairBuffers = sync.Pool{New: func() any { return new([512]uint32) }}

// Value returns the sampler's struct.
func (m Map[T]) Value() reflect.Value { return reflect.ValueOf(m.Sampler).Elem() }

// Quantile returns a Map of single values as a distribution for Sobol points, on any device.
func (m Map[T]) Quantile() dist.Invertible[T] {
	q := &quantile[T]{m: m}
	q.Part = hidden.New(distinfo.Info{Owner: q, Sampler: m.Sampler})
	return q
}

type quantile[T dist.Number] struct {
	hidden.Part[distinfo.Info]
	m Map[T]
}

func (q *quantile[T]) Words() int                    { return q.m.Words }
func (q *quantile[T]) Map(dst []T, words []uint32)   { q.m.Fill(dst, words) }
func (q *quantile[T]) Inverse() dist.Distribution[T] { return q }
