package parand_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/sequence/philox"
	"github.com/parand-go/parand/internal/sequence/prng"
)

// A model is a generator that computes nothing ahead.
type model struct {
	engine         parand.Engine
	seed, position uint64
	spare          []byte
}

func (m *model) words(n int) []uint32 {
	words := make([]uint32, n)
	if m.engine == parand.Philox {
		philox.Words(words, m.seed, 0, m.position)
	} else if n > 0 { // one fill from the start, which package engine tests
		all := fill(must(m.engine.New(m.seed, parand.WithThreads(1))), int(m.position)+n, dist.NewBits[uint32]())
		copy(words, all[m.position:])
	}
	m.position += uint64(n)
	return words
}

func modelValues[T dist.Number](m *model, n int, d dist.Distribution[T]) []T {
	values := make([]T, n)
	d.Map(values, m.words(n*d.Words()))
	return values
}

func (m *model) read(n int) []byte {
	for _, w := range m.words((max(0, n-len(m.spare)) + 3) / 4) {
		m.spare = binary.LittleEndian.AppendUint32(m.spare, w)
	}
	read := m.spare[:n]
	m.spare = m.spare[n:]
	return read
}

func repeated[T any](n int, next func() T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = next()
	}
	return values
}

func TestAnyMixOfCallsEqualsTheModel(t *testing.T) {
	normal, zipf := must(dist.NewNormal[float32](0, 1)), must(dist.NewZipf[int64](1e12, 0.99, 0))
	rapid.Check(t, func(t *rapid.T) {
		engine := rapid.Map(rapid.SampledFrom(prng.Specs), func(s *prng.Spec) parand.Engine { return parand.Engine(s.Name) })
		m := &model{engine: engine.Draw(t, "engine"), seed: 1}
		g := must(m.engine.New(m.seed))
		normals, ranks := parand.NewSampler(g, normal), parand.NewSampler(g, zipf)
		source, reader := g.Source(), g.Reader()
		count := rapid.OneOf(rapid.IntRange(0, 5), rapid.IntRange(0, 300), rapid.IntRange(0, 14000))
		drawing := func(same func(n int) bool) func(*rapid.T) {
			return func(t *rapid.T) {
				if !same(count.Draw(t, "n")) || g.Position() != m.position {
					t.Fatalf("values or position %d differ from the model's at %d", g.Position(), m.position)
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"fill": drawing(func(n int) bool { return slices.Equal(fill(g, n, normal), modelValues(m, n, normal)) }),
			"draw": drawing(func(n int) bool {
				return slices.Equal(repeated(n%500, func() int64 { return parand.Draw(g, zipf) }), modelValues(m, n%500, zipf))
			}),
			"normals": drawing(func(n int) bool { return slices.Equal(repeated(n, normals.Next), modelValues(m, n, normal)) }),
			"ranks":   drawing(func(n int) bool { return slices.Equal(repeated(n, ranks.Next), modelValues(m, n, zipf)) }),
			"source": drawing(func(n int) bool {
				return slices.Equal(repeated(n, source.Uint64), modelValues(m, n, dist.NewBits[uint64]()))
			}),
			"read": drawing(func(n int) bool {
				got := make([]byte, n)
				return must(io.ReadFull(reader, got)) == n && bytes.Equal(got, m.read(n))
			}),
			"skip": drawing(func(n int) bool { m.position += uint64(n); return g.Skip(uint64(n)) == nil }),
			"seek": func(t *rapid.T) {
				m.position, m.spare = uint64(count.Draw(t, "position")), nil
				g.Seek(m.position)
			},
			"load another sequence at the same position": func(t *rapid.T) {
				m.engine, m.seed, m.spare = engine.Draw(t, "engine"), rapid.Uint64Range(1, 2).Draw(t, "seed"), nil
				other := must(m.engine.New(m.seed))
				other.Seek(m.position)
				check(g.UnmarshalBinary(must(other.MarshalBinary())))
			},
		})
	})
}

// A wordSum is a user's distribution that takes any number of words.
type wordSum int

func (s wordSum) Words() int { return int(s) }

func (s wordSum) Map(dst []uint64, words []uint32) {
	for i := range dst {
		dst[i] = 0
		for _, w := range words[i*int(s) : (i+1)*int(s)] {
			dst[i] += uint64(w)
		}
	}
}

// A flipped embeds Bits, and must not be taken for it.
type flipped struct{ *dist.Bits[uint64] }

func (f flipped) Map(dst []uint64, words []uint32) {
	f.Bits.Map(dst, words)
	for i := range dst {
		dst[i] = ^dst[i]
	}
}

func TestUsersDistributions(t *testing.T) {
	for _, d := range []dist.Distribution[uint64]{
		wordSum(3), wordSum(189), wordSum(190), wordSum(3072), wordSum(5001), flipped{dist.NewBits[uint64]()},
	} {
		g, m := parand.New(1, parand.WithThreads(3)), &model{engine: parand.Philox, seed: 1, position: 3}
		g.Seek(3)
		n := 400_000 / d.Words()
		got := append(fill(g, n, d), parand.Draw(g, d), parand.NewSampler(g, d).Next())
		if !slices.Equal(got, modelValues(m, n+2, d)) {
			t.Errorf("%#v: values differ from the model's", d)
		}
	}
}

func TestLongFillsAtEveryPlaceInACacheLine(t *testing.T) {
	for threads := 1; threads <= 2; threads++ {
		checkEveryPlace(t, threads, dist.NewBits[uint32]())
		checkEveryPlace(t, threads, must(dist.NewUniform[float64](0, 1)))
		checkEveryPlace(t, threads, must(dist.NewNormal[float32](0, 1)))
		checkEveryPlace(t, threads, wordSum(50_000))
	}
}

func checkEveryPlace[T dist.Number](t *testing.T, threads int, d dist.Distribution[T]) {
	t.Helper()
	n := 300_000 / d.Words()
	want := modelValues(&model{engine: parand.Philox, seed: 1}, n+1, d)
	for start := range 16 {
		g, memory := parand.New(1, parand.WithThreads(threads)), make([]T, start+n+1)
		if err := parand.Fill(g, memory[start:start+n], d); err != nil || memory[start+n] != 0 {
			t.Fatalf("%v from %d: error %v, and %v after the end", d, start, err, memory[start+n])
		}
		if memory[start+n] = parand.Draw(g, d); !slices.Equal(memory[start:], want) {
			t.Errorf("%v from %d: values differ from the model's", d, start)
		}
	}
}

func TestUnusableDistributions(t *testing.T) {
	for _, d := range []dist.Distribution[uint64]{nil, (*dist.Zipf[uint64])(nil), wordSum(0), wordSum(-1), new(dist.Poisson[uint64])} {
		g := parand.New(1)
		if err := parand.Fill(g, make([]uint64, 3), d); err == nil || g.Position() != 0 {
			t.Errorf("Fill with %#v: error %v at position %d", d, err, g.Position())
		}
		if panicOf(func() { parand.NewSampler(g, d) }) == nil {
			t.Errorf("NewSampler with %#v did not panic with an error", d)
		}
	}
}
